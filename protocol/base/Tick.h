#pragma once

#include <algorithm>
#include <cstdint>

namespace walkerscope {

/// One step of the server's time: 1/60 s, unless Header::tickRate says otherwise.
using Tick = std::int64_t;

/// The largest tick. Ticks start at 0, and this limit leaves room to add and subtract them without overflow.
inline constexpr Tick maxTick = Tick{1} << 52;

/// A range of ticks, with both ends included.
struct TickRange {
    Tick first = 0;
    Tick last = -1;

    /// A default range is empty.
    bool empty() const { return last < first; }
    Tick length() const { return empty() ? 0 : last - first + 1; }
    bool contains(Tick tick) const { return first <= tick && tick <= last; }
    bool overlaps(TickRange other) const { return !intersected(other).empty(); }
    /// Returns the tick of the range that is nearest to `tick`.
    Tick clamp(Tick tick) const { return std::max(first, std::min(tick, last)); }
    /// Returns the ticks that are in both ranges.
    TickRange intersected(TickRange other) const { return {std::max(first, other.first), std::min(last, other.last)}; }
    /// Returns the smallest range that contains both.
    TickRange united(TickRange other) const
    {
        if (empty() || other.empty())
            return empty() ? other : *this;
        return {std::min(first, other.first), std::max(last, other.last)};
    }
    bool operator==(const TickRange&) const = default;
};

/// Every valid tick.
inline constexpr TickRange allTicks{0, maxTick};

} // namespace walkerscope
