#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/scene/Scene.h"

namespace walkerscope::ui {

/// Beams, projectiles, charges and explosions. `recent` has the last seconds' events of the machine and the server.
void addShots(Scene& scene, const Session& session, const Frame& frame, const std::vector<Event>& recent);

} // namespace walkerscope::ui
