#pragma once

#include "inspector/analysis/text/NumberText.h"

#include <cmath>
#include <vector>

namespace walkerscope::ui {

/// Round numbers along a range.
struct Axis {
    std::vector<double> ticks;
    int decimals = 0;

    /// At most about `most`, which is from 2.
    static Axis over(double low, double high, double most)
    {
        const double rough = (high / 2 - low / 2) / (most - 1) * 2;
        if (!std::isfinite(rough) || rough <= std::max(1e-12, 1e-12 * std::abs(low)))
            return {{low}, 4};
        const double power = std::pow(10, std::floor(std::log10(rough)));
        const double step = power * (rough <= 1.4 * power ? 1 : rough <= 2.8 * power ? 2 : rough <= 7 * power ? 5 : 10);
        Axis axis{{}, std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)))};
        for (auto count = std::llround(std::ceil(low / step - 1e-9)); static_cast<double>(count) <= high / step + 1e-9;
             ++count)
            axis.ticks.push_back(static_cast<double>(count) * step);
        return axis;
    }

    std::string textOf(double tick, const std::string& unit) const
    {
        return analysis::formatNumber(tick, decimals) + (unit.empty() ? "" : ' ' + unit);
    }
};

} // namespace walkerscope::ui
