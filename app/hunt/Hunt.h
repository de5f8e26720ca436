#pragma once

#include "app/reports/page/Replay.h"
#include "app/runs/Runs.h"
#include "inspector/analysis/checks/Finding.h"

namespace walkerscope {

/// The settings of a hunt, which searches random runs for bugs and shrinks each to a small scenario.
struct HuntPlan {
    std::optional<ScenarioSource> source; ///< The scenario to vary; none to generate random ones..
    std::vector<std::string> overrides;   ///< KEY=VALUE, as for --set. What they set is not varied.
    std::uint64_t firstSeed = 1;          ///< A run depends on its seed alone, and not on which others are run.
    std::uint64_t runs = 1000;
    int threads = 1;
    Path folder;              ///< The output folder. It is created if needed.
    bool force = false;       ///< Passed to the OutputGuard.
    ReplayMaker makeReplay{}; ///< For the bundles' pages. The hunt's threads call it at the same time.
};

/// The first case that one check found. In a run of scripts, there is one for each member, method or class.
struct FoundBug {
    analysis::Finding finding; ///< The finding in the shrunk scenario.
    std::uint64_t seed = 0;
    std::uint64_t runs = 0; ///< The number of runs in which the check found something.
    std::size_t actions = 0;
    bool minimal = false; ///< False if the hunt was stopped before the shrinking was done.
    Path scenario;
    Path bundle;
};

struct HuntResult {
    std::uint64_t runs = 0;                         ///< Finished runs, counted from the first seed.
    double simulatedSeconds = 0;                    ///< Total of those runs; shrinking is not counted.
    std::vector<FoundBug> found;                    ///< Sorted by seed, then by check.
    std::optional<analysis::ScriptedRun> scripts{}; ///< The script coverage of all runs together.
    std::uint64_t stoppedRuns = 0;
    std::uint64_t firstStoppedSeed = 0;
    std::set<std::string> blindSpots{}; ///< Messages about what some run should have checked, and could not.
};

/// Receives the result so far, about ten times a second, on the caller's thread. Returns false to stop the hunt.
using HuntListener = std::function<bool(const HuntResult& soFar)>;

/// Runs a hunt. Each bug is written to the folder as soon as it is shrunk. A hunt that is stopped writes the remaining
/// bugs as they are. The result is the same for any number of threads. Throws Error.
HuntResult hunt(const HuntPlan& plan, const HuntListener& listener = {});

} // namespace walkerscope
