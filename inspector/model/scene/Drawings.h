#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/scene/Scene.h"

namespace walkerscope::ui {

// What a game has drawn itself, and where its events happened.

void addShapes(Scene& scene, const Session& session, MachineId machine);
/// Those of another machine or run that `viewed` does not show too, all in one colour.
void addGhostShapes(Scene& scene, const Session& session, MachineId viewed, MachineId other, Session::When when,
                    const QColor& colour);
/// For the machine's latest events that have a position, and that no registered kind draws.
void addEventMarks(Scene& scene, const Session& session, MachineId machine);

} // namespace walkerscope::ui
