#pragma once

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// How far the ground is lifted under a walker. A game's map lies at any height, and a recording without a terrain
/// does not have it, so there the walker itself must tell. Otherwise 0.
float groundLevelUnder(const Session& session, MachineId machine, const Walker& walker);

} // namespace walkerscope::ui
