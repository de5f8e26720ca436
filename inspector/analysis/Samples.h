#pragma once

#include "inspector/analysis/Evidence.h"

namespace walkerscope::analysis {

/// The frames that vouch for one field over some ticks, with one at or beyond each end: a value that is sampled may
/// have been anywhere between two samples.
struct Samples {
    struct Sample {
        const Sheet* sheet;
        int row;

        Tick tick() const { return sheet->tick(row); }
    };

    std::vector<Sample> all; ///< By rising tick.
    bool hasStart = false;
    bool hasEnd = false;
    bool unbroken = true; ///< No gap, and no frame that does not know the field, lies between them.

    bool whole() const { return hasStart && hasEnd && unbroken; }
    Tick longestStep() const;
};

/// They stay valid as long as the evidence's sheets.
Samples samplesOf(const Evidence& evidence, const Series& series, TickRange range);

/// The value that the field is known to have had throughout the range.
template <typename T>
std::optional<T> steadyValue(const Evidence& evidence, MachineId machine, WalkerId walker, Field<T> field,
                             TickRange range)
{
    const Samples samples = samplesOf(evidence, {machine, walker, field.id}, range);
    if (!samples.whole())
        return std::nullopt;
    const auto valueOf = [field](const Samples::Sample& at) { return at.sheet->get(field, at.row); };
    const auto first = valueOf(samples.all.front());
    return std::ranges::count(samples.all, first, valueOf) == std::ssize(samples.all) ? first : std::nullopt;
}

/// For a counter: the first value that the server is known to have had at or after the tick.
template <typename T>
std::optional<T> onServerFrom(const Evidence& evidence, WalkerId walker, Field<T> field, Tick tick)
{
    const auto server = evidence.recording().server();
    const Samples samples = server ? samplesOf(evidence, {*server, walker, field.id}, {tick, tick}) : Samples{};
    return samples.hasEnd ? samples.all.back().sheet->get(field, samples.all.back().row) : std::nullopt;
}

} // namespace walkerscope::analysis
