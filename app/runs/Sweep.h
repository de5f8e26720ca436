#pragma once

// Runs a scenario under every combination of some values, and measures each run.

#include "app/runs/Runs.h"
#include "inspector/analysis/questions/Measure.h"

namespace walkerscope {

inline constexpr std::size_t mostSweepRuns = 100'000;

struct SweepAxis {
    std::string key;                 ///< A key that --set accepts.
    std::vector<std::string> values; ///< The values as they were typed.

    /// Parses "KEY=12,14,16", "KEY=0..200:50", or a comma-separated mix of values and ranges. Throws Error.
    static SweepAxis parse(const std::string& text);
};

struct SweepPlan {
    ScenarioSource source;
    std::vector<std::string> overrides; ///< Applied to all runs.
    std::vector<SweepAxis> axes;
    std::vector<analysis::Measure> measures;
    analysis::MeasureScope scope;
    int threads = 1;
    Tick lastTick = maxTick;  ///< No run continues past this tick.
    std::size_t firstRun = 0; ///< Only `mostRuns` runs are done, starting with this one.
    std::size_t mostRuns = mostSweepRuns;

    /// Returns the number of combinations. Throws Error if it exceeds mostSweepRuns.
    std::size_t runCount() const;
    /// Returns a run's value on each axis. The last axis changes fastest.
    std::vector<std::string> valuesOf(std::size_t run) const;
    /// Loads the scenario with a run's values. Throws Error.
    sim::ScenarioPtr scenarioOf(std::size_t run) const;
    /// Returns a run's values as "KEY=VALUE, KEY=VALUE".
    std::string labelOf(std::size_t run) const;
};

struct SweepRun {
    std::size_t number = 0;
    std::vector<analysis::Measured> measures;
    std::size_t findings = 0;
    std::string stopReason{}; ///< Why the scripts stopped early; empty if they did not.
};

/// Runs the sweep. The results are sorted by number, and are the same for any number of threads. Only the calling
/// thread reports progress. Throws Error.
std::vector<SweepRun> sweep(const SweepPlan& plan, const Progress& progress = {});

/// Returns the text as a number or a bool if it parses as one, and else as text.
Value valueOfSetting(const std::string& text);

/// A row of a sweep's table: the values of the axes, the measures, and the number of findings.
using SweepRow = std::vector<std::optional<Value>>;

SweepRow sweepHeadingOf(const SweepPlan& plan);
SweepRow sweepCellsOf(const SweepPlan& plan, const SweepRun& run);
/// Returns the row as a line of CSV, in which a spreadsheet reads text as text.
std::string csvLineOf(const SweepRow& row);
/// Returns the heading and all runs as CSV.
std::string sweepCsvOf(const SweepPlan& plan, const std::vector<SweepRun>& runs);

} // namespace walkerscope
