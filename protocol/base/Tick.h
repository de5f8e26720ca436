#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace walkerscope {

using Tick = std::int64_t;

/// The largest tick. Ticks start at 0, and this limit leaves room to add and subtract them without overflow.
inline constexpr Tick maxTick = Tick{1} << 52;

/// A range of ticks, with both ends included.
struct TickRange {
    Tick first = 0;
    Tick last = -1;

    bool empty() const { return last < first; }
    Tick length() const { return empty() ? 0 : last - first + 1; }
    bool contains(Tick tick) const { return first <= tick && tick <= last; }
    bool overlaps(TickRange other) const { return !intersected(other).empty(); }
    Tick clamp(Tick tick) const { return std::max(first, std::min(tick, last)); }
    TickRange intersected(TickRange other) const { return {std::max(first, other.first), std::min(last, other.last)}; }
    TickRange united(TickRange other) const
    {
        if (empty() || other.empty())
            return empty() ? other : *this;
        return {std::min(first, other.first), std::max(last, other.last)};
    }
    bool operator==(const TickRange&) const = default;
};

inline constexpr TickRange allTicks{0, maxTick};

/// Formats a tick as "0:21.550", or as "1:02:03.000" from one hour on. `decimals` is 0 to 3 digits after the point.
std::string formatTime(Tick tick, int tickRate, int decimals = 3);

/// Reads a tick ("1293") or a time ("41:07.5", "1:02:03", "21.5s"). Throws Error.
Tick parseTick(std::string_view text, int tickRate);

} // namespace walkerscope
