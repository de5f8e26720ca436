#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/scene/Scene.h"

namespace walkerscope::ui {

// How the focused finding shows in the viewport, for an entity of any kind.

/// Returns the focused finding from its tick until a few seconds later, which is how long it is marked; else null.
const analysis::Finding* markedFinding(const Session& session);
/// Whether the marked finding is on this machine.
bool isFaulty(const Session& session, MachineId machine);
/// Whether the marked finding is about this machine's copy of the entity.
bool isFaulty(const Session& session, MachineId machine, const std::string& entity);
/// Returns the camera that shows the focused finding.
Camera cameraForFinding(const Session& session);
/// Points at the entity of the marked finding and names a wrong value, unless its kind has marked the fault already.
void addPlainFaultMark(Scene& scene, const Session& session, MachineId machine);

} // namespace walkerscope::ui
