#pragma once

// Which lines ran when. Runs repeat exactly, so this is found by running the scenario again.

#include "sim/scripted/scenario/ScriptedScenario.h"

namespace walkerscope::sim::scripted {

/// A callback after each tick. It may throw to cancel the trace.
using TickListener = std::function<void(Tick)>;

/// A line ran on one machine in each of these ticks.
struct LineRun {
    std::string machine;
    TickRange ticks;
    std::uint64_t count = 0;
};

/// The runs of each line of each script, sorted by their first tick.
using LineTrace = std::map<const enforce::Script*, std::map<int, std::vector<LineRun>>>;

LineTrace traceLines(const ScriptedScenario& scenario, Tick lastTick, const TickListener& listener = {});

/// The nearest tick after or before `from`, within `ticks`, in which the machine ran anything. `direction` is 1 or -1.
std::optional<Tick> nextBusyTick(const LineTrace& trace, const std::string& machine, Tick from, int direction,
                                 TickRange ticks);

} // namespace walkerscope::sim::scripted
