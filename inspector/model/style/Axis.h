#pragma once

#include "inspector/analysis/text/NumberText.h"

#include <cmath>
#include <vector>

namespace walkerscope::ui {

/// The tick marks of a plot's axis: round numbers within a range.
struct Axis {
    std::vector<double> ticks;
    int decimals = 0;

    /// Returns an axis with at most about `most` tick marks. `most` must be at least 2.
    static Axis over(double low, double high, double most)
    {
        const double rough = (high / 2 - low / 2) / (most - 1) * 2;
        if (!std::isfinite(rough) || rough <= std::max(1e-12, 1e-12 * std::abs(low)))
            return {{low}, 4};
        const double power = std::pow(10, std::floor(std::log10(rough)));
        const double step = power * roundFactor(rough, power);
        Axis axis{{}, std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)))};
        for (auto count = std::llround(std::ceil(low / step - 1e-9)); static_cast<double>(count) <= high / step + 1e-9;
             ++count)
            axis.ticks.push_back(static_cast<double>(count) * step);
        return axis;
    }

    /// Returns the factor 1, 2, 5 or 10 that brings `power`, a power of ten, close to `step`.
    static int roundFactor(double step, double power)
    {
        if (step <= 1.4 * power)
            return 1;
        if (step <= 2.8 * power)
            return 2;
        return step <= 7 * power ? 5 : 10;
    }

    /// Returns where a value lies, from 0 at `low` to 1 at `high`; 0.5 if the range is a single value.
    static double shareOf(double value, double low, double high)
    {
        // Halve the values first, since the difference of two finite doubles can overflow.
        return high > low ? (value / 2 - low / 2) / (high / 2 - low / 2) : 0.5;
    }

    std::string textOf(double tick, const std::string& unit) const
    {
        return analysis::formatNumber(tick, decimals) + (unit.empty() ? "" : ' ' + unit);
    }
};

} // namespace walkerscope::ui
