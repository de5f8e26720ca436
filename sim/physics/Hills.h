#pragma once

#include "protocol/model/Terrain.h"

namespace walkerscope::sim {

/// Generates rolling hills with height 0 at the origin. They repeat every 1,024 m, and are gentle enough to walk down
/// at full speed.
Terrain makeHills(std::uint64_t seed);

} // namespace walkerscope::sim
