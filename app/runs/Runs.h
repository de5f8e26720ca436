#pragma once

// Finding a scenario, and simulating it at full speed.

#include "app/runs/ScriptStore.h"
#include "inspector/analysis/evidence/ScriptedRun.h"
#include "recordings/store/Progress.h"
#include "recordings/store/Recording.h"
#include "sim/scenario/Simulations.h"

namespace walkerscope {

struct ScenarioSource {
    std::string text;
    std::string name; ///< For messages: the path, or the built-in's name.
    Path file;        ///< Empty for a built-in.
    std::shared_ptr<ScriptStore> scripts{};

    /// Returns the source of another scenario with the same scripts.
    ScenarioSource withText(std::string other, std::string otherName) const
    {
        return {std::move(other), std::move(otherName), {}, scripts};
    }
};

/// Finds a scenario: a scenario file, a bundle or recording that has one, or a built-in's name. Throws Error.
ScenarioSource findScenario(const std::string& pathOrName, const GivenScripts& given = {});
/// Parses the scenario, and names it after its file if it has no name. Throws Error.
std::shared_ptr<sim::Scenario> loadScenario(const ScenarioSource& source, const std::vector<std::string>& overrides);

/// Returns a source that gives this scenario again, with the scripts that it has loaded.
ScenarioSource sourceOf(const sim::Scenario& scenario, std::string name);
/// Returns the names and hashes of the scripts that the scenario runs, if any.
std::vector<ScriptNotes::File> scriptFilesOf(const sim::Scenario& scenario);

/// Returns the recording's scenario with its live inputs added as actions; empty if it has no scenario.
std::string replayScenario(const Recording& recording);

/// Returns the simulation's header, stamped as a new run of this build.
Header newRunHeader(const sim::Simulation& simulation);

struct RunEnd {
    std::optional<analysis::ScriptedRun> scripts{}; ///< None unless the run had scripts.
    std::vector<sim::Assumption> assumptions{};
    /// Lists the statements that ran. It is slow, and keeps the simulation alive.
    std::function<std::vector<ScriptNotes::Statement>()> statements{};
};
/// Returns the script coverage and the assumptions of a simulation so far.
RunEnd endOf(const sim::Simulation& simulation);

/// Simulates into `sink`, up to `lastTick` or the scenario's end. A cancelled run still leaves a finished recording.
/// Unless `kept` is null, it gets each tick too.
RunEnd simulateInto(const sim::Scenario& scenario, std::unique_ptr<Sink> sink, const Progress& progress = {},
                    Tick lastTick = maxTick, sim::KeptRun* kept = nullptr);
std::unique_ptr<Recording> simulateInMemory(const sim::Scenario& scenario, const Progress& progress = {},
                                            Tick lastTick = maxTick);

} // namespace walkerscope
