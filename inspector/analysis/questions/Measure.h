#pragma once

#include "inspector/analysis/questions/Statistics.h"

namespace walkerscope::analysis {

/// What a measure covers. It uses names, so that it applies to any run.
struct MeasureScope {
    std::vector<std::string> machines{}; ///< Empty means the server.
    std::vector<std::string> entities{}; ///< Empty means all entities.
    std::vector<std::string> kinds{};    ///< Empty means all kinds.
    TickRange ticks = allTicks;
};

struct Measured {
    std::optional<Value> value; ///< Empty if the value is never known.
    std::string unit;
    bool hasNonFinite = false; ///< Some ticks were NaN or infinite, and are left out of the value.
};

/// Reduces an expression to one number for a whole run.
struct Measure {
    enum Kind { Min, Max, Mean, First, Last };
    static constexpr std::array kindNames{"min", "max", "mean", "first", "last"};

    std::string name;
    Kind kind = Max;
    std::string expression;

    /// Parses a text such as "apex=max:body.height". Throws Error.
    static Measure parse(const std::string& text);
    /// Computes the measure. Min and Max may span several copies; the other kinds need exactly one. Throws Error.
    Measured take(const Recording& recording, const MeasureScope& scope, const Progress& progress = {}) const;
};

} // namespace walkerscope::analysis
