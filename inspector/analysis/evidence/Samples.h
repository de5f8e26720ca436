#pragma once

#include "inspector/analysis/evidence/Evidence.h"

namespace walkerscope::analysis {

/// The frames that back one field over a range of ticks, including one at or beyond each end. A sampled value may have
/// been anywhere between two samples.
struct Samples {
    struct Sample {
        const EntitySlice* slice;
        int row;

        Tick tick() const { return slice->tick(row); }
        std::optional<Value> value(const FieldInfo& field) const { return slice->value(field, row); }
    };

    std::vector<Sample> all; ///< Sorted by tick.
    bool hasStart = false;
    bool hasEnd = false;
    bool unbroken = true; ///< There is no gap between the samples, and no frame in which the field is unknown.

    bool whole() const { return hasStart && hasEnd && unbroken; }
    Tick longestStep() const;
};

/// Returns the samples of the series over the range. They stay valid as long as the evidence's slices do.
Samples samplesOf(const Evidence& evidence, const Series& series, TickRange range);

/// Returns the value that the field is known to have had throughout the range, if there is one.
template <typename T>
std::optional<T> steadyValue(const Evidence& evidence, MachineId machine, EntityId entity, Field<T> field,
                             TickRange range)
{
    const Samples samples = samplesOf(evidence, {machine, entity, field.id}, range);
    if (!samples.whole())
        return std::nullopt;
    const auto valueOf = [field](const Samples::Sample& at) { return at.slice->get(field, at.row); };
    const auto first = valueOf(samples.all.front());
    return std::ranges::count(samples.all, first, valueOf) == std::ssize(samples.all) ? first : std::nullopt;
}

/// Returns the first value that the server is known to have had at or after the tick. Meant for counters.
template <typename T>
std::optional<T> onServerFrom(const Evidence& evidence, EntityId entity, Field<T> field, Tick tick)
{
    const auto server = evidence.recording().server();
    const Samples samples = server ? samplesOf(evidence, {*server, entity, field.id}, {tick, tick}) : Samples{};
    return samples.hasEnd ? samples.all.back().slice->get(field, samples.all.back().row) : std::nullopt;
}

} // namespace walkerscope::analysis
