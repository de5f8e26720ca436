#include "inspector/analysis/evidence/Samples.h"

namespace walkerscope::analysis {
namespace {

/// In seconds. A sample that is further than this from the ticks says nothing about them.
constexpr double furthestSample = 120;

using Sample = Samples::Sample;

/// Returns the nearest frame from the tick in that direction; its slice is null if there is none.
Sample frameFrom(const Evidence& evidence, const Series& series, Tick tick, Direction direction)
{
    const EntitySlice* slice = evidence.nearestSlice(series.machine, series.entity, tick, direction);
    if (!slice)
        return {};
    return {slice, direction == Direction::Backward ? slice->chunk().rowAt(tick) : slice->chunk().rowAt(tick - 1) + 1};
}

Sample neighbourOf(const Evidence& evidence, const Series& series, Sample at, Direction direction)
{
    const int step = direction == Direction::Forward ? 1 : -1;
    if (at.row + step >= 0 && at.row + step < at.slice->chunk().directory().rows())
        return {at.slice, at.row + step};
    return frameFrom(evidence, series, at.tick() + step, direction);
}

} // namespace

Tick Samples::longestStep() const
{
    Tick longest = 0;
    for (std::size_t i = 1; i < all.size(); ++i)
        longest = std::max(longest, all[i].tick() - all[i - 1].tick());
    return longest;
}

Samples samplesOf(const Evidence& evidence, const Series& series, TickRange range)
{
    const std::vector<FieldId>& otherTypes = evidence.recording().fields()[series.field].otherTypes;
    const auto isKnown = [&](Sample at) {
        const auto knows = [at](FieldId field) { return hasRow(at.slice->known(field), at.row); };
        return knows(series.field) || std::ranges::any_of(otherTypes, knows);
    };
    const auto isBacked = [&](Sample at) { return hasRow(evidence.backedInAnyType(*at.slice, series.field), at.row); };
    const Tick reach = evidence.ticksOf(furthestSample);
    range.first = std::max<Tick>(range.first, 0);

    Sample at = frameFrom(evidence, series, range.first, Direction::Backward);
    while (at.slice && isKnown(at) && !isBacked(at) && at.tick() > range.first - reach)
        at = neighbourOf(evidence, series, at, Direction::Backward);
    Samples samples{.hasStart = at.slice && isBacked(at)};
    if (!samples.hasStart)
        at = frameFrom(evidence, series, range.first, Direction::Forward);

    for (; at.slice; at = neighbourOf(evidence, series, at, Direction::Forward)) {
        if (isBacked(at)) {
            samples.all.push_back(at);
            if (at.tick() >= range.last) {
                samples.hasEnd = true;
                break;
            }
        } else if (!isKnown(at) || at.tick() > range.last + reach) {
            samples.unbroken = samples.unbroken && samples.all.empty();
            if (at.tick() >= range.last)
                break;
        }
    }
    if (!samples.all.empty() &&
        evidence.recording().hasGap(series.machine, {samples.all.front().tick(), samples.all.back().tick()}))
        samples.unbroken = false;
    return samples;
}

} // namespace walkerscope::analysis
