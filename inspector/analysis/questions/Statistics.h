#pragma once

#include "inspector/analysis/questions/Search.h"
#include "recordings/store/Queries.h"

namespace walkerscope::analysis {

/// Statistics of a number over the ticks in which it is known and finite. A flag counts as 0 or 1.
struct Statistics {
    Subject subject;
    Tick ticks = 0;     ///< The number of such ticks. If it is 0, only `nonFinite` is meaningful.
    Tick nonFinite = 0; ///< The ticks that are left out for NaN or an infinity.
    Value min{};
    Value max{};
    Tick minTick = 0; ///< The first tick with the value `min`.
    Tick maxTick = 0; ///< The first tick with the value `max`.
    double mean = 0;  ///< Weighted by time: a value counts for as long as it holds.
    Value first{};
    Value last{};
};

/// Returns statistics for each subject that knows the number at some tick, sorted by machine and entity.
std::vector<Statistics> statisticsOf(Evaluator& evaluator, const Expression& number, const Scope& scope,
                                     const Progress& progress = {});

/// Returns an expression's stretches as readHeldStretches() does for a field, with reals in the summaries.
std::vector<Stretch> stretchesOf(Evaluator& evaluator, const Expression& number, Subject subject, TickRange ticks,
                                 Tick resolution, const Progress& progress = {});

inline Scope scopeOf(Subject subject, TickRange ticks)
{
    return {{subject.machine}, [subject](EntityId entity) { return entity == subject.entity; }, ticks};
}

/// Converts any value except text to a double.
inline double numberOf(const Value& value)
{
    return toAxis(bitsOf(value), typeOf(value));
}

} // namespace walkerscope::analysis
