#pragma once

#include "protocol/base/Tick.h"

namespace walkerscope::ui {

/// Maps ticks to the pixels of a horizontal strip. A tick has a width: it runs from its own x to the next tick's.
struct TimeScale {
    static constexpr double fewestTicks = 12;

    double first = 0; ///< The tick at the left edge.
    double span = 600;
    double left = 0;
    double width = 1;

    double xOf(Tick tick) const { return left + (static_cast<double>(tick) - first) * width / span; }
    /// Returns the x of the tick's middle, where its marks are drawn.
    double middleOf(Tick tick) const { return xOf(tick) + width / span / 2; }
    Tick tickAt(double x) const;
    TickRange visible() const { return {std::max<Tick>(0, tickAt(left)), tickAt(left + width)}; }
    /// Returns the ticks per pixel, rounded down to a power of two so that stretches stay the same as the view pans.
    Tick resolution() const;
    /// Returns the ticks of a round length of time that is at least `pixels` wide.
    Tick stepFor(double pixels, int tickRate) const;
    /// Returns 1, 2 or 5 times a power of ten ticks, at least `pixels` wide.
    Tick decimalStepFor(double pixels) const;

    /// Multiplies the span by `factor`, keeping the tick at `x` in place.
    void zoom(double factor, double x);
    void pan(double pixels) { first += pixels * span / width; }
    /// Limits the zoom and the position so that no tick outside `all` is shown.
    void keepWithin(TickRange all);
    /// Pans by pages until the tick is in view.
    void reveal(Tick tick);

    bool operator==(const TimeScale&) const = default;
};

} // namespace walkerscope::ui
