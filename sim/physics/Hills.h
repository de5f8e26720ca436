#pragma once

#include "protocol/model/Terrain.h"

namespace walkerscope::sim {

/// Rolling hills, 0 high at the origin, that repeat every 1,024 m, gentle enough to walk down at full speed.
Terrain makeHills(std::uint64_t seed);

} // namespace walkerscope::sim
