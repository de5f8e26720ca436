#pragma once

#include "inspector/analysis/questions/Statistics.h"

namespace walkerscope::analysis {

/// By names, so that it carries over from run to run.
struct MeasureScope {
    std::vector<std::string> machines{}; ///< None for the server.
    std::vector<std::string> entities{}; ///< None for all, like the next.
    std::vector<std::string> kinds{};
    TickRange ticks = allTicks;
};

struct Measured {
    std::optional<Value> value; ///< None if it is known nowhere.
    std::string unit;
    bool hasNonFinite = false; ///< Such ticks are left out of the value.
};

/// One number for a whole run.
struct Measure {
    enum Kind { Min, Max, Mean, First, Last };
    static constexpr std::array kindNames{"min", "max", "mean", "first", "last"};

    std::string name;
    Kind kind = Max;
    std::string expression;

    /// "apex=max:body.height". Throws Error.
    static Measure parse(const std::string& text);
    /// The least and the greatest may be of several copies; the others need one. Throws Error.
    Measured take(const Recording& recording, const MeasureScope& scope, const Progress& progress = {}) const;
};

} // namespace walkerscope::analysis
