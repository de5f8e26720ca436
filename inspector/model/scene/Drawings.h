#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/scene/Scene.h"

namespace walkerscope::ui {

// Adds a game's own debug shapes, and marks for its events, to a scene.

void addShapes(Scene& scene, const Session& session, MachineId machine);
/// Adds the debug shapes of another machine or run that `viewed` does not also show, all in one colour.
void addGhostShapes(Scene& scene, const Session& session, MachineId viewed, MachineId other, Session::When when,
                    const QColor& colour);
/// Adds marks for the machine's latest events that have a position and that no registered kind draws.
void addEventMarks(Scene& scene, const Session& session, MachineId machine);

} // namespace walkerscope::ui
