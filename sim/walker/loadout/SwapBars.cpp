#include "sim/walker/loadout/SwapBars.h"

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
                         context.note(walkerEvents.swapBarStarted, cause,
                                      Values()
                                          .add("hardpoint", hardpoint)
                                          .add("counter", values.swapCounter[hardpoint])
                                          .add("module", pending->id)
                                          .add("elapsed", secondsOf(elapsed)))};
}

void SwapBars::runTimers(const Replicated& values, const Context& context)
{
    std::erase_if(m_bars, [&](const auto& entry) {
        const auto& [hardpoint, bar] = entry;
        const char* reason = nullptr;
        if (values.wreckState != WreckState::Intact)
            reason = "wrecked";
        else if (!values.parkWish)
            reason = "not-parked";
        else if (context.now() > bar.ticks.last || (!context.has(Flaw::SwapReplayed) && !values.swapStart[hardpoint]))
            reason = "over";
        if (reason)
            context.note(walkerEvents.swapBarEnded, bar.start,
                         Values().add("hardpoint", hardpoint).add("reason", reason));
        return reason != nullptr;
    });
}

void SwapBars::record(State& state, Tick now) const
{
    for (const auto& field : fields::loadout::swapProgress)
        state.set(field, 0);
    for (const auto& [hardpoint, bar] : m_bars) {
        // The current tick counts as done, so that a running bar is never 0.
        const float progress = static_cast<float>(now - bar.ticks.first + 1) / static_cast<float>(bar.ticks.length());
        state.set(fields::loadout::swapProgress[hardpoint], progress);
    }
}

} // namespace walkerscope::sim
