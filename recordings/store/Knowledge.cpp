#include "recordings/store/Knowledge.h"

#include <cmath>

namespace walkerscope {
namespace {

/// Returns the last tick at which a machine's last frame holds. The machine has not stopped if the recording ends
/// before its next frame was due.
Tick lastFrameHoldsUntil(const Recording& recording, const Node& lastChunk)
{
    const std::vector<Tick>& ticks = lastChunk.ticks();
    Tick due = allowedLagOf(recording.header());
    if (recording.index().finished) {
        Tick longestStep = ticks.front() - lastChunk.directory().previousTick.value_or(ticks.front());
        for (std::size_t row = 1; row < ticks.size(); ++row)
            longestStep = std::max(longestStep, ticks[row] - ticks[row - 1]);
        due = std::min(due, longestStep - 1);
    }
    const Tick end = recording.ticks().last;
    return end - ticks.back() <= due ? maxTick : ticks.back();
}

Tick nextFrameAfter(const Recording& recording, MachineId machine, Tick tick)
{
    Tick next = maxTick;
    recording.walk(machine, {.ticks = {tick + 1, maxTick}, .visit = [&](const Recording::ChunkPtr& chunk) {
                                 next = chunk->ticks().front();
                                 return false;
                             }});
    return next;
}

Unknown::Reason reasonOf(const Gap& gap)
{
    switch (gap.reason) {
    case Gap::Reason::Stopped: return Unknown::Reason::Stopped;
    case Gap::Reason::Damaged: return Unknown::Reason::Damaged;
    case Gap::Reason::NotReceived: break;
    }
    return Unknown::Reason::Lost;
}

} // namespace

Tick holdsUntil(const Recording& recording, MachineId machine, const Node& chunk, int row, Tick limit)
{
    const MachineInfo& info = recording.machines()[machine];
    const Tick tick = chunk.ticks()[row];
    Tick until = limit;
    if (row + 1 < std::ssize(chunk.ticks()))
        until = std::min(until, chunk.ticks()[row + 1] - 1);
    else if (limit > tick && tick < info.ticks().last)
        until = std::min(until, nextFrameAfter(recording, machine, tick) - 1);
    else if (limit > tick)
        until = std::min(until, lastFrameHoldsUntil(recording, chunk));
    for (const std::vector<Gap>* gaps : {&info.gaps, &info.stops}) {
        if (const auto later = gapsFrom(*gaps, tick); !later.empty())
            until = std::min(until, later.front().ticks.first - 1);
    }
    return until;
}

TickRange knownSpan(const Recording& recording, MachineId machine)
{
    TickRange span = recording.machines()[machine].ticks();
    if (const auto chunk = span.empty() ? nullptr : recording.chunkAt(machine, span.last))
        span.last = holdsUntil(recording, machine, *chunk, chunk->rowAt(span.last), recording.ticks().last);
    return span;
}

bool covers(const Recording& recording, MachineId machine, TickRange range)
{
    const MachineInfo& info = recording.machines()[machine];
    return info.ticks().contains(range.first) && info.ticks().contains(range.last) && !info.hasGap(range);
}

bool hasLoss(const Recording& recording, MachineId machine, TickRange range)
{
    return overlapsAny(recording.machines()[machine].gaps, range);
}

std::vector<Unknown> unknownStretches(const Recording& recording, MachineId machine, TickRange range)
{
    const MachineInfo& info = recording.machines()[machine];
    const TickRange span = knownSpan(recording, machine);
    TickRange described = span;
    std::vector<Unknown> stretches;
    for (const std::vector<Gap>* gaps : {&info.gaps, &info.stops}) {
        if (!gaps->empty())
            described = described.united({gaps->front().ticks.first, gaps->back().ticks.last});
        for (const Gap& gap : gapsFrom(*gaps, range.first)) {
            if (gap.ticks.first > range.last)
                break;
            // A log's lines from before its first record form a separate first frame.
            const bool isStartUp = gap.reason == Gap::Reason::Stopped && gap.ticks.first == span.first + 1;
            stretches.push_back({gap.ticks, isStartUp ? Unknown::Reason::NotStarted : reasonOf(gap)});
        }
    }
    const TickRange all = recording.ticks();
    const TickRange before{all.first, described.empty() ? all.last : described.first - 1};
    const TickRange after{described.empty() ? maxTick : described.last + 1, all.last};
    for (const Unknown edge :
         {Unknown{before, Unknown::Reason::NotStarted}, Unknown{after, Unknown::Reason::Stopped}}) {
        if (edge.ticks.overlaps(range))
            stretches.push_back(edge);
    }
    std::ranges::sort(stretches, {}, [](const Unknown& stretch) { return stretch.ticks.first; });
    return stretches;
}

std::optional<Unknown::Reason> whyUnknown(const Recording& recording, MachineId machine, Tick tick)
{
    if (recording.chunkAt(machine, tick))
        return std::nullopt;
    if (const auto stretches = unknownStretches(recording, machine, {tick, tick}); !stretches.empty())
        return stretches.front().reason;
    const TickRange ticks = recording.machines()[machine].ticks();
    if (tick < ticks.first)
        return Unknown::Reason::NotStarted;
    return tick > ticks.last ? Unknown::Reason::Stopped : Unknown::Reason::Lost;
}

} // namespace walkerscope
