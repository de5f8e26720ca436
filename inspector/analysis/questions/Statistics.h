#pragma once

#include "inspector/analysis/questions/Search.h"
#include "recordings/store/Queries.h"

namespace walkerscope::analysis {

/// What a number does over the ticks in which it is known and finite. A flag counts as 0 or 1.
struct Statistics {
    Subject subject;
    Tick ticks = 0;     ///< If there are none, only the next means anything.
    Tick nonFinite = 0; ///< The ticks that are left out for NaN or an infinity.
    Value min{};
    Value max{};
    Tick minTick = 0; ///< The first with that value, like the next.
    Tick maxTick = 0;
    double mean = 0; ///< Over time: a value counts for as long as it holds.
    Value first{};
    Value last{};
};

/// For each subject that knows it at some tick, by machine and entity.
std::vector<Statistics> statisticsOf(Evaluator& evaluator, const Expression& number, const Scope& scope,
                                     const Progress& progress = {});

/// As readHeldStretches() gives a field, with reals in the summaries.
std::vector<Stretch> stretchesOf(Evaluator& evaluator, const Expression& number, Subject subject, TickRange ticks,
                                 Tick resolution, const Progress& progress = {});

inline Scope scopeOf(Subject subject, TickRange ticks)
{
    return {{subject.machine}, [subject](EntityId entity) { return entity == subject.entity; }, ticks};
}

/// For any value but text.
inline double numberOf(const Value& value)
{
    return toAxis(bitsOf(value), typeOf(value));
}

} // namespace walkerscope::analysis
