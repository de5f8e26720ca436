#pragma once

#include "app/runs/Runs.h"
#include "protocol/transport/Publisher.h"
#include "sim/walker/WalkerSimulation.h"
#include "tests/benchmarks/Battle.h"
#include "tests/benchmarks/Child.h"

namespace walkerscope::bench {

/// Publishes a battle at 40 times its speed to the real program, over TCP, and gives that program's peak memory in MiB.
/// The address follows `arguments`. One that does not end by itself gets Ctrl+C once `isDone`.
inline double peakOfFollower(int seconds, std::vector<std::string> arguments, const std::function<bool()>& isDone = {})
{
    sim::WalkerSimulation simulation(battle(seconds));
    Publisher publisher({"tcp://127.0.0.1:*"});
    publisher.beginRun(newRunHeader(simulation));

    arguments.insert(arguments.begin(), "walkerscope");
    arguments.push_back(publisher.address());
    const Child follower(arguments);

    // The simulation never waits, and at full speed it would outrun the follower and the backlog.
    constexpr std::chrono::microseconds tickTime(1'000'000 / (40 * sim::tickRate));
    for (const auto start = std::chrono::steady_clock::now();; simulation.step()) {
        std::this_thread::sleep_until(start + simulation.tick() * tickTime);
        for (const Frame& frame : simulation.frames())
            publisher.publish(frame);
        if (simulation.finished())
            break;
    }
    publisher.setState(RunState::Ended);
    return follower.finish(isDone).peakMib;
}

inline void reportPeaks(benchmark::State& state, double ofAnHour, double ofSixMinutes)
{
    state.counters["MiB_60min"] = ofAnHour;
    state.counters["MiB_6min"] = ofSixMinutes;
    state.counters["ratio"] = ofAnHour / ofSixMinutes;
}

} // namespace walkerscope::bench
