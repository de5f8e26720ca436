#pragma once

#include "protocol/base/Tick.h"

#include <cmath>

namespace walkerscope::sim {

inline constexpr int tickRate = 60;
inline constexpr float tickSeconds = 1.0F / tickRate;

/// The start tick of a timer that has never run. Any timer started at this tick has expired.
inline constexpr Tick longAgo = -(Tick{1} << 40);

/// Converts seconds to ticks. Timers count whole ticks. Counting 1.6 s down in floats would take 97 ticks, not 96.
inline Tick ticksOf(double seconds)
{
    return std::llround(seconds * tickRate);
}

constexpr float secondsOf(Tick ticks)
{
    return static_cast<float>(ticks) / tickRate;
}

/// Returns the seconds left at `now` of a timer that ends at `end`.
constexpr float secondsLeft(Tick end, Tick now)
{
    return secondsOf(std::max<Tick>(end - now, 0));
}

} // namespace walkerscope::sim
