#pragma once

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// How far the ground is lifted under an entity. A game's map lies at any height, and a recording without a terrain
/// does not have it, so there the entity itself must tell. Otherwise 0.
float groundLevelUnder(const Session& session, MachineId machine, const Entity& entity);

} // namespace walkerscope::ui
