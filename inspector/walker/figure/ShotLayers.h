#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/scene/Scene.h"

namespace walkerscope::ui {

/// Adds beams, projectiles, charges and explosions. `recent` has the machine's and the server's events of the last few
/// seconds.
void addShots(Scene& scene, const Session& session, const Frame& frame, const std::vector<Event>& recent);

} // namespace walkerscope::ui
