#pragma once

#include <algorithm>
#include <thread>

namespace walkerscope {

/// At least one.
inline int coreCount()
{
    return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

} // namespace walkerscope
