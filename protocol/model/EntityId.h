#pragma once

#include <cstdint>

namespace walkerscope {

/// From 1, and the same on every machine.
using EntityId = std::uint32_t;
inline constexpr EntityId noEntity = 0;

} // namespace walkerscope
