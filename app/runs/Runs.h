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

    /// Another scenario with the same scripts.
    ScenarioSource withText(std::string other, std::string otherName) const
    {
        return {std::move(other), std::move(otherName), {}, scripts};
    }
};

/// A scenario file, a bundle or recording that has one, or the name of a built-in. Throws Error.
ScenarioSource findScenario(const std::string& pathOrName, const GivenScripts& given = {});
/// Parses it, and names it after its file if it has no name. Throws Error.
std::shared_ptr<sim::Scenario> loadScenario(const ScenarioSource& source, const std::vector<std::string>& overrides);

/// The recording's scenario with its live inputs folded in as actions; empty if it has none.
std::string replayScenario(const Recording& recording);

/// The simulation's header, as a new run of this build.
Header newRunHeader(const sim::Simulation& simulation);

struct RunEnd {
    std::optional<analysis::ScriptedRun> scripts{}; ///< None unless it ran scripts.
    std::vector<sim::Assumption> assumptions{};
    /// Lists the statements that ran. It takes a while, and holds on to the simulation.
    std::function<std::vector<ScriptNotes::Statement>()> statements{};
};
/// Of a simulation as it stands.
RunEnd endOf(const sim::Simulation& simulation);

/// Up to `lastTick`, if the scenario goes that far. A cancelled run is finished where it stands.
RunEnd simulateInto(const sim::Scenario& scenario, std::unique_ptr<Sink> sink, const Progress& progress = {},
                    Tick lastTick = maxTick);
std::unique_ptr<Recording> simulateInMemory(const sim::Scenario& scenario, const Progress& progress = {},
                                            Tick lastTick = maxTick);

} // namespace walkerscope
