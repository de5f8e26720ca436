#pragma once

#include <cstdint>

namespace walkerscope {

/// Entity ids start at 1 and are the same on every machine.
using EntityId = std::uint32_t;
/// Stands for no entity, or for the machine itself.
inline constexpr EntityId noEntity = 0;

} // namespace walkerscope
