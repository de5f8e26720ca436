#pragma once

#include "protocol/base/Tick.h"

namespace walkerscope::ui {

/// Which ticks a strip of pixels shows. A tick is a span: it runs from its own position to the next one's.
struct TimeScale {
    static constexpr double fewestTicks = 12;

    double first = 0; ///< The tick at the left edge.
    double span = 600;
    double left = 0;
    double width = 1;

    double xOf(Tick tick) const { return left + (static_cast<double>(tick) - first) * width / span; }
    /// Where a mark for the tick stands.
    double middleOf(Tick tick) const { return xOf(tick) + width / span / 2; }
    Tick tickAt(double x) const;
    TickRange visible() const { return {std::max<Tick>(0, tickAt(left)), tickAt(left + width)}; }
    /// A power of two that is at most a pixel's worth, so that stretches stay the same as the view pans.
    Tick resolution() const;
    /// A round number of ticks that is at least so many pixels wide.
    Tick stepFor(double pixels, int tickRate) const;

    /// Keeps the tick at `x` where it is.
    void zoom(double factor, double x);
    void pan(double pixels) { first += pixels * span / width; }
    /// Shows no more than `all`, and nothing beyond it.
    void keepWithin(TickRange all);
    /// Pans by pages until the tick is in view.
    void reveal(Tick tick);

    bool operator==(const TimeScale&) const = default;
};

} // namespace walkerscope::ui
