#pragma once

#include "inspector/analysis/evidence/Evidence.h"

namespace walkerscope::analysis {

/// The frames that vouch for one field over some ticks, with one at or beyond each end: a value that is sampled may
/// have been anywhere between two samples.
struct Samples {
    struct Sample {
        const EntitySlice* slice;
        int row;

        Tick tick() const { return slice->tick(row); }
        std::optional<Value> value(const FieldInfo& field) const { return slice->value(field, row); }
    };

    std::vector<Sample> all; ///< By rising tick.
    bool hasStart = false;
    bool hasEnd = false;
    bool unbroken = true; ///< No gap, and no frame that does not know the field, lies between them.

    bool whole() const { return hasStart && hasEnd && unbroken; }
    Tick longestStep() const;
};

/// They stay valid as long as the evidence's slices.
Samples samplesOf(const Evidence& evidence, const Series& series, TickRange range);

/// The value that the field is known to have had throughout the range.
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

/// For a counter: the first value that the server is known to have had at or after the tick.
template <typename T>
std::optional<T> onServerFrom(const Evidence& evidence, EntityId entity, Field<T> field, Tick tick)
{
    const auto server = evidence.recording().server();
    const Samples samples = server ? samplesOf(evidence, {*server, entity, field.id}, {tick, tick}) : Samples{};
    return samples.hasEnd ? samples.all.back().slice->get(field, samples.all.back().row) : std::nullopt;
}

} // namespace walkerscope::analysis
