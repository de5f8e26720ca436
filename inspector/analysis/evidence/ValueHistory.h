#pragma once

#include "inspector/analysis/evidence/Samples.h"

namespace walkerscope::analysis {

/// The values that a machine had for one field over a range of ticks, each with the time for which it had it.
class ValueHistory {
public:
    struct Run {
        TickRange ticks; ///< From the first to the last sample with this value.
        Value value;
    };

    /// A number within `tolerance` of a value counts as that value.
    ValueHistory(const Evidence& evidence, const Series& series, TickRange range, double tolerance = 0);

    const std::vector<Run>& runs() const { return m_runs; }
    /// Returns whether the range reaches back to before the first run, so that a longer one would show no more.
    bool reachesStart() const { return m_reachesStart; }
    /// Returns whether the machine had the value in that run or, if it changes from sample to sample, on the way from
    /// the run before.
    bool fits(std::size_t run, const Value& value) const;
    /// Returns the last run before the run `end` that fits the value.
    std::optional<std::size_t> lastFit(const Value& value, std::size_t end) const;
    /// Returns the last run that fits the value, and begins at or before the tick.
    std::optional<std::size_t> lastFitBy(const Value& value, Tick tick) const;

    /// Returns the first tick after the machine last had the value by that tick, if it has had it and left it.
    std::optional<Tick> leftAt(const Value& value, Tick tick) const;

private:
    const FieldInfo* m_field;
    double m_tolerance;
    std::vector<Run> m_runs;
    bool m_reachesStart;
};

/// Calls `isEnough` with the history of ever longer ranges that end as `range` does, until it returns true or has seen
/// all of `range`. Most questions are answered by the last second, and a minute is slow to read.
void searchBack(const Evidence& evidence, const Series& series, TickRange range, double tolerance,
                const std::function<bool(const ValueHistory&)>& isEnough);

/// Returns the tick since which the machine has had the value that it has at the end of the range; at the earliest, the
/// start of the range.
Tick heldSince(const Evidence& evidence, const Series& series, TickRange range);
/// Returns the first tick after the machine last had the value, if it had it within the range and has left it.
std::optional<Tick> leftAt(const Evidence& evidence, const Series& series, TickRange range, const Value& value,
                           double tolerance);

} // namespace walkerscope::analysis
