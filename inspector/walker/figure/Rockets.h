#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/scene/Scene.h"

namespace walkerscope::ui {

/// Adds the smoke along the recorded path of each recent rocket, and the burst of each that has hit something.
void addRocketTrails(Scene& scene, const Session& session, MachineId machine);

} // namespace walkerscope::ui
