#pragma once

#include "sim/walker/Context.h"
#include "sim/walker/replication/Replicated.h"

#include <map>

namespace walkerscope::sim {

/// One machine's own progress bars for one walker's swaps.
class SwapBars {
public:
    /// Handles a change of a swap counter. `serverTick` is when the server had these values.
    void start(int hardpoint, const Replicated& values, Tick serverTick, const EventId& cause, const Context& context);
    void runTimers(const Replicated& values, const Context& context);
    void record(State& state, Tick now) const;

private:
    struct Bar {
        TickRange ticks;
        EventId start;
    };

    std::map<int, Bar> m_bars; ///< By hardpoint.
};

} // namespace walkerscope::sim
