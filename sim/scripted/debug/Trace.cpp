#include "sim/scripted/debug/Trace.h"

#include "sim/scripted/ScriptedSimulation.h"

namespace walkerscope::sim::scripted {

LineTrace traceLines(const ScriptedScenario& scenario, Tick lastTick, const TickListener& listener)
{
    LineTrace trace;
    ScriptedSimulation simulation(scenario, [&trace](const Machine& machine) {
        const enforce::Site site = machine.interpreter().stack().frames().back().site();
        const Tick now = machine.run().now;
        std::vector<LineRun>& runs = trace[site.script][site.line()];
        const auto recent = std::span(runs).last(std::min(runs.size(), 4 * sim::limits::clients));
        const auto own = std::find_if(recent.rbegin(), recent.rend(),
                                      [&](const LineRun& run) { return run.machine == machine.name(); });
        LineRun& run = own != recent.rend() && own->ticks.last >= now - 1
                           ? *own
                           : runs.emplace_back(LineRun{machine.name(), {now, now}});
        run.ticks.last = now;
        ++run.count;
    });
    for (; simulation.tick() < lastTick && !simulation.finished(); simulation.step()) {
        if (listener)
            listener(simulation.tick());
    }
    return trace;
}

std::optional<Tick> nextBusyTick(const LineTrace& trace, const std::string& machine, Tick from, int direction,
                                 TickRange ticks)
{
    std::optional<Tick> best;
    for (const auto& [script, lines] : trace) {
        for (const auto& [line, runs] : lines) {
            for (const LineRun& run : runs) {
                const Tick tick = run.ticks.clamp(from + direction);
                if (run.machine == machine && (tick - from) * direction > 0 && ticks.contains(tick) &&
                    (!best || (tick - *best) * direction < 0))
                    best = tick;
            }
        }
    }
    return best;
}

} // namespace walkerscope::sim::scripted
