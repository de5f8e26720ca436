#pragma once

// Runs a scenario under every combination of some values, and measures each run.

#include "app/runs/Runs.h"
#include "inspector/analysis/questions/Measure.h"

namespace walkerscope {

inline constexpr std::size_t mostSweepRuns = 100'000;

struct SweepAxis {
    std::string key;                 ///< As for --set.
    std::vector<std::string> values; ///< As they were typed.

    /// "KEY=12,14,16" or "KEY=0..200:50", or both between commas. Throws Error.
    static SweepAxis parse(const std::string& text);
};

struct SweepPlan {
    ScenarioSource source;
    std::vector<std::string> overrides; ///< For all runs.
    std::vector<SweepAxis> axes;
    std::vector<analysis::Measure> measures;
    analysis::MeasureScope scope;
    int threads = 1;
    Tick lastTick = maxTick;  ///< No run goes on after it.
    std::size_t firstRun = 0; ///< With the next, the part of all runs that is done.
    std::size_t mostRuns = mostSweepRuns;

    /// Throws Error past the limit.
    std::size_t runCount() const;
    /// One for each axis. The last axis changes fastest.
    std::vector<std::string> valuesOf(std::size_t run) const;
    /// Throws Error.
    sim::ScenarioPtr scenarioOf(std::size_t run) const;
    /// "KEY=VALUE, KEY=VALUE"
    std::string labelOf(std::size_t run) const;
};

struct SweepRun {
    std::size_t number = 0;
    std::vector<analysis::Measured> measures;
    std::size_t findings = 0;
    std::string stopReason{}; ///< Of scripts that could not go on.
};

/// By number, and the same for any number of threads. Only the calling thread reports progress. Throws Error.
std::vector<SweepRun> sweep(const SweepPlan& plan, const Progress& progress = {});

/// A number or a flag if it reads as one, and else the text.
Value valueOfSetting(const std::string& text);

} // namespace walkerscope
