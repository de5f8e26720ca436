#pragma once

#include <cstddef>

namespace walkerscope {

/// Where a publisher listens, and a subscriber connects, unless told otherwise.
inline constexpr const char* defaultAddress = "tcp://127.0.0.1:7450";
/// How much history a publisher keeps for subscribers that are late or slow.
inline constexpr std::size_t defaultBacklogBytes = std::size_t{256} << 20;

} // namespace walkerscope
