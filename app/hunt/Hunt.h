#pragma once

#include "app/runs/Runs.h"
#include "inspector/analysis/checks/Finding.h"

namespace walkerscope {

struct HuntPlan {
    std::optional<ScenarioSource> source; ///< The scenario to vary; none for whole random ones.
    std::vector<std::string> overrides;   ///< KEY=VALUE, as for --set. What they set is not varied.
    std::uint64_t firstSeed = 1;          ///< A run depends on its seed alone, and not on which others are run.
    std::uint64_t runs = 1000;
    int threads = 1;
    Path folder;        ///< Is made if it is not there.
    bool force = false; ///< As for an OutputGuard.
};

/// The first case of one check, and in a run of scripts, of one member, method or class.
struct FoundBug {
    analysis::Finding finding; ///< In the shrunk scenario.
    std::uint64_t seed = 0;
    std::uint64_t runs = 0; ///< In which the check found something.
    std::size_t actions = 0;
    bool minimal = false; ///< False if the hunt was stopped before the shrinking was done.
    Path scenario;
    Path bundle;
};

struct HuntResult {
    std::uint64_t runs = 0;                         ///< Those from the first seed on that are done.
    double simulatedSeconds = 0;                    ///< In those runs; shrinking is not counted.
    std::vector<FoundBug> found;                    ///< By seed, then by check.
    std::optional<analysis::ScriptedRun> scripts{}; ///< Of all runs together.
    std::uint64_t stoppedRuns = 0;
    std::uint64_t firstStoppedSeed = 0;
    std::set<std::string> blindSpots{}; ///< What some run should have judged, and could not.
};

/// Is told how far the hunt is, about ten times a second, on the caller's thread. False stops the hunt.
using HuntListener = std::function<bool(const HuntResult& soFar)>;

/// Each bug is written to the folder as soon as it is shrunk. A hunt that is stopped writes the others as they are.
/// The result is the same for any number of threads. Throws Error.
HuntResult hunt(const HuntPlan& plan, const HuntListener& listener = {});

} // namespace walkerscope
