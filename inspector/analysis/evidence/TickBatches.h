#pragma once

#include "recordings/store/Recording.h"

namespace walkerscope::analysis {

/// Visits the ticks in batches that are short enough to keep all machines' slices in memory. Skips ticks in which no
/// machine has a frame.
inline void forEachTickBatch(const Recording& recording, TickRange range, const std::function<void(TickRange)>& visit)
{
    constexpr Tick batch = 512;
    while (!range.empty()) {
        Tick first = range.last;
        for (const MachineId machine : recording.machineOrder()) {
            recording.walk(machine, {.ticks = range, .visit = [&](const Recording::ChunkPtr& chunk) {
                                         const int row = chunk->rowAt(range.first - 1) + 1;
                                         first = std::min(first, chunk->ticks()[row]);
                                         return false;
                                     }});
        }
        const TickRange ticks{first, std::min(range.last, first / batch * batch + batch - 1)};
        visit(ticks);
        range.first = ticks.last + 1;
    }
}

} // namespace walkerscope::analysis
