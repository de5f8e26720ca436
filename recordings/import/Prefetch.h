#pragma once

#include <cstddef>

namespace walkerscope::logs {

/// Starts loading the memory into the cache.
inline void prefetch(const void* start, std::size_t bytes)
{
    constexpr std::size_t cacheLine = 64;
    for (std::size_t offset = 0; offset < bytes; offset += cacheLine)
        __builtin_prefetch(static_cast<const char*>(start) + offset);
}

} // namespace walkerscope::logs
