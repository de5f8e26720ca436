#pragma once

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// Returns the height to add to the ground under an entity. A game's map can be at any height, so if the recording has
/// no terrain, the height is estimated from the entity. Otherwise returns 0.
float groundLevelUnder(const Session& session, MachineId machine, const Entity& entity);

} // namespace walkerscope::ui
