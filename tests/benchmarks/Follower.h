#pragma once

#include "app/runs/Runs.h"
#include "protocol/transport/Publisher.h"
#include "sim/walker/WalkerSimulation.h"
#include "tests/benchmarks/Battle.h"
#include "tests/benchmarks/Measuring.h"

#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <thread>

namespace walkerscope::bench {

/// Publishes a battle at 40 times its speed to the real program, over TCP, and gives that program's peak memory in MiB.
/// The address follows `arguments`. One that does not end by itself gets Ctrl+C once `isDone`.
inline double peakOfFollower(int seconds, std::vector<std::string> arguments, const std::function<bool()>& isDone = {})
{
    sim::WalkerSimulation simulation(battle(seconds));
    Publisher publisher({"tcp://127.0.0.1:*"});
    publisher.beginRun(newRunHeader(simulation));

    const Path program = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../bin/walkerscope";
    arguments.insert(arguments.begin(), program.string());
    arguments.push_back(publisher.address());
    std::vector<char*> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
    pid_t follower = 0;
    require(posix_spawn(&follower, program.c_str(), nullptr, nullptr, words.data(), environ) == 0,
            "walkerscope has been built");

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

    // The peak that wait4() gives would count this process's memory from before the exec.
    double peakKib = 0;
    int status = 0;
    bool interrupted = false;
    for (; waitpid(follower, &status, WNOHANG) == 0; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        std::ifstream facts(fmt::format("/proc/{}/status", follower));
        for (std::string word; facts >> word;) {
            if (word == "VmHWM:")
                facts >> peakKib;
        }
        if (!interrupted && isDone && isDone())
            interrupted = kill(follower, SIGINT) == 0;
    }
    require(status == 0 && peakKib > 0, "the follower ends well");
    return peakKib / 1024;
}

inline void reportPeaks(benchmark::State& state, double ofAnHour, double ofSixMinutes)
{
    state.counters["MiB_60min"] = ofAnHour;
    state.counters["MiB_6min"] = ofSixMinutes;
    state.counters["ratio"] = ofAnHour / ofSixMinutes;
}

} // namespace walkerscope::bench
