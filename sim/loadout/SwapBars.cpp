#include "sim/loadout/SwapBars.h"

namespace walkerscope::sim {

void SwapBars::start(int hardpoint, const Replicated& values, Tick serverTick, const EventId& cause,
                     const Context& context)
{
    const ModuleDefinition* pending = context.catalogue().find(hardpoint, values.pending[hardpoint]);
    if (!pending)
        return;
    Tick elapsed = 0;
    if (!context.has(Flaw::SwapReplayed)) {
        if (!values.swapStart[hardpoint])
            return;
        elapsed = serverTick - *values.swapStart[hardpoint];
    }
    const Tick first = context.now() - elapsed;
    m_bars[hardpoint] = {{first, first + ticksOf(pending->swapTime) - 1},
                         context.note("swap.barStarted", cause,
                                      Values()
                                          .add("hardpoint", hardpoint)
                                          .add("counter", values.swapCounter[hardpoint])
                                          .add("module", pending->id)
                                          .add("elapsed", secondsOf(elapsed)))};
}

void SwapBars::runTimers(const Replicated& values, const Context& context)
{
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
        std::optional<Bar>& bar = m_bars[hardpoint];
        if (!bar)
            continue;
        const char* reason = nullptr;
        if (values.wreckState != WreckState::Intact)
            reason = "wrecked";
        else if (!values.parkWish)
            reason = "not-parked";
        else if (context.now() > bar->ticks.last || (!context.has(Flaw::SwapReplayed) && !values.swapStart[hardpoint]))
            reason = "over";
        if (reason) {
            context.note("swap.barEnded", bar->start, Values().add("hardpoint", hardpoint).add("reason", reason));
            bar.reset();
        }
    }
}

void SwapBars::record(State& state, Tick now) const
{
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
        const auto& bar = m_bars[hardpoint];
        // The present tick counts as done, so that a running bar is never 0.
        const float progress =
            bar ? static_cast<float>(now - bar->ticks.first + 1) / static_cast<float>(bar->ticks.length()) : 0;
        state.set(fields::loadout::swapProgress[hardpoint], progress);
    }
}

} // namespace walkerscope::sim
