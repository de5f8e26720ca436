#include "inspector/views/timeline/TimeScale.h"

#include <array>
#include <bit>
#include <cmath>

namespace walkerscope::ui {

Tick TimeScale::tickAt(double x) const
{
    return static_cast<Tick>(std::floor(first + (x - left) * span / width));
}

Tick TimeScale::resolution() const
{
    return static_cast<Tick>(std::bit_floor(static_cast<std::uint64_t>(std::max(1.0, span / width))));
}

Tick TimeScale::stepFor(double pixels, int tickRate) const
{
    const double least = pixels * span / width;
    for (Tick ticks = 1; ticks < tickRate; ++ticks) {
        if (tickRate % ticks == 0 && static_cast<double>(ticks) >= least)
            return ticks;
    }
    for (const Tick seconds : std::array{1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800}) {
        if (static_cast<double>(seconds * tickRate) >= least)
            return seconds * tickRate;
    }
    const Tick hour = Tick{3600} * tickRate;
    return hour *
           static_cast<Tick>(std::bit_ceil(static_cast<std::uint64_t>(std::ceil(least / static_cast<double>(hour)))));
}

Tick TimeScale::decimalStepFor(double pixels) const
{
    const double least = pixels * span / width;
    for (Tick power = 1;; power *= 10) {
        for (const Tick factor : {1, 2, 5}) {
            if (static_cast<double>(factor * power) >= least)
                return factor * power;
        }
    }
}

void TimeScale::zoom(double factor, double x)
{
    const double share = (x - left) / width;
    const double wanted = std::max(span * factor, fewestTicks);
    first += (span - wanted) * share;
    span = wanted;
}

void TimeScale::keepWithin(TickRange all)
{
    const auto length = static_cast<double>(all.length());
    span = std::clamp(span, fewestTicks, std::max(length, fewestTicks));
    first = std::clamp(first, static_cast<double>(all.first),
                       static_cast<double>(all.first) + std::max(0.0, length - span));
}

void TimeScale::reveal(Tick tick)
{
    const auto at = static_cast<double>(tick);
    if (at < first)
        first = at - (at < first - span / 2 ? 0.5 : 0.85) * span;
    else if (at + 1 > first + span)
        first = at - (at > first + 1.5 * span ? 0.5 : 0.15) * span;
}

} // namespace walkerscope::ui
