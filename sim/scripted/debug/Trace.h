#pragma once

// What ran, statement by statement. Runs repeat exactly, so it is found by running the scenario again.

#include "sim/scripted/scenario/ScriptedScenario.h"

namespace walkerscope::sim::scripted {

/// Is called after each tick, and may throw to end the work.
using TickListener = std::function<void(Tick)>;

/// A line ran on one machine in each of these ticks.
struct LineRun {
    std::string machine;
    TickRange ticks;
    std::uint64_t count = 0;
};

/// By script and line, and then by first tick.
using LineTrace = std::map<const enforce::Script*, std::map<int, std::vector<LineRun>>>;

LineTrace traceLines(const ScriptedScenario& scenario, Tick lastTick, const TickListener& listener = {});

/// One statement, as things stood just before it ran.
struct Step {
    using Variables = std::vector<std::pair<std::string, std::string>>;

    enforce::Site site;
    std::string function;
    int depth = 0;
    int caller = -1; ///< The step from which its function was called; -1 where the engine called it.
    EntityId entity = noEntity;
    std::uint64_t eventCount = 0; ///< Of its machine, so far.
    Variables locals{};
    std::shared_ptr<const Variables> members{}; ///< Of its object.
};

struct TickTrace {
    static constexpr std::size_t mostSteps = 50'000;

    std::vector<Step> steps;
    bool isCut = false; ///< More ran than those.
};

TickTrace traceTick(const ScriptedScenario& scenario, const std::string& machine, Tick tick,
                    const TickListener& listener = {});

} // namespace walkerscope::sim::scripted
