#include "app/runs/Runs.h"

#include "app/runs/Build.h"
#include "inspector/analysis/expression/Expression.h"
#include "protocol/base/Text.h"
#include "protocol/model/CommonEvents.h"
#include "recordings/bundle/Bundle.h"
#include "recordings/store/Queries.h"
#include "recordings/store/Writer.h"
#include "recordings/text/TextDecoder.h"
#include "sim/engine/Replay.h"
#include "sim/scenario/BuiltIns.h"
#include "sim/scenario/ScenarioText.h"

#include <fmt/format.h>

namespace walkerscope {
namespace {

ScenarioSource readScenarioFrom(const Path& path, const GivenScripts& given)
{
    std::error_code ignored;
    const auto storage = is_regular_file(path, ignored) ? openFile(path) : storageOf({});
    ScenarioSource source{{}, path.string(), path};
    if (looksLikeBundle(*storage)) {
        const Bundle bundle = readBundle(*storage, path.string());
        source.text = bundle.member(members::scenario) ? decodeText(*bundle.member(members::scenario)) : "";
        source.scripts = ScriptStore::forRecording({}, &bundle, given);
    } else if (storage->read(0, recordingMagic.size()) == recordingMagic) {
        const Recording recording(storage, path.string());
        source.text = replayScenario(recording);
        source.scripts = ScriptStore::forRecording(recording.header(), nullptr, given);
    } else {
        return {readTextFile(path, sim::limits::fileBytes), path.string(), path, ScriptStore::forFile(path, given)};
    }
    if (source.text.empty())
        throw Error(fmt::format("{} has no scenario, so it cannot be simulated", path.string()));
    return source;
}

} // namespace

ScenarioSource findScenario(const std::string& pathOrName, const GivenScripts& given)
{
    std::error_code ignored;
    const Path path(pathOrName);
    const sim::BuiltInScenario* builtIn = sim::findBuiltIn(pathOrName);
    if (builtIn && !is_regular_file(path, ignored))
        return {std::string(builtIn->text), pathOrName};
    if (exists(path, ignored) || path.has_extension() || path.has_parent_path())
        return readScenarioFrom(path, given);
    std::vector<std::string> names;
    for (const sim::BuiltInScenario& scenario : sim::builtInScenarios())
        names.emplace_back(scenario.name);
    throw Error(unknownName("file or built-in scenario", pathOrName, names));
}

std::shared_ptr<sim::Scenario> loadScenario(const ScenarioSource& source, const std::vector<std::string>& overrides)
{
    const sim::ScriptLoader scripts = [&source](const sim::ScriptPaths& paths) { return source.scripts->load(paths); };
    std::shared_ptr<sim::Scenario> scenario =
        sim::parseScenario(source.text, source.name, overrides, source.scripts ? scripts : nullptr);
    // The fields of scripts are known only once they run. A check that names an unknown field reports it then.
    for (const Expectation& expectation : scenario->scripts ? std::span<const Expectation>() : scenario->expectations)
        analysis::requireValid(expectation, nullptr, source.name);
    if (scenario->name.empty())
        scenario->name = validUtf8(Path(source.name).stem().string());
    return scenario;
}

ScenarioSource sourceOf(const sim::Scenario& scenario, std::string name)
{
    return {scenario.text, std::move(name), {}, scenario.scripts ? ScriptStore::of(scenario.scripts) : nullptr};
}

std::vector<ScriptNotes::File> scriptFilesOf(const sim::Scenario& scenario)
{
    return scenario.scripts ? notesOn(*scenario.scripts).files : std::vector<ScriptNotes::File>();
}

std::string replayScenario(const Recording& recording)
{
    if (!recording.hasScenario())
        return {};
    std::vector<std::pair<Tick, Values>> inputs;
    // Only a run that accepted control messages can have live inputs beyond those that its scenario lists.
    for (const MachineId machine :
         recording.header().takesControl ? recording.machineOrder() : std::vector<MachineId>{}) {
        forEachEvent(recording, machine, allTicks, Direction::Forward, [&](const Event& event) {
            if (event.kind == commonEvents.input && event.values.find("live")) {
                inputs.emplace_back(event.tick, event.values);
                if (event.entity != noEntity)
                    inputs.back().second.add("walker", recording.entityName(event.entity));
            }
            return true;
        });
    }
    std::ranges::sort(inputs, {}, [](const auto& input) { return input.second.integer("live"); });
    return sim::withLiveActions(recording.scenario(), inputs);
}

Header newRunHeader(const sim::Simulation& simulation)
{
    Header header = simulation.header();
    header.build = buildName();
    header.stampAsNewRun();
    return header;
}

RunEnd endOf(const sim::Simulation& simulation)
{
    RunEnd end{.assumptions = simulation.assumptions()};
    for (const Event& event : simulation.frames().front().events) {
        if (event.kind == commonEvents.runCoverage) {
            end.scripts = analysis::ScriptedRun::of(event.values);
            end.scripts->stopReason = simulation.stopReason();
        }
    }
    return end;
}

RunEnd simulateInto(const sim::Scenario& scenario, std::unique_ptr<Sink> sink, const Progress& progress, Tick lastTick,
                    sim::KeptRun* kept)
{
    const TickRange ticks{0, std::min(lastTick, scenario.lastTick)};
    const bool replays = scenario.keptRun && ticks.last == scenario.lastTick;
    const std::shared_ptr<sim::Simulation> simulation =
        replays ? std::make_unique<sim::Replay>(scenario.keptRun) : scenario.start();
    Writer writer(std::move(sink), newRunHeader(*simulation));
    try {
        for (;; simulation->step()) {
            for (const Frame& frame : simulation->frames())
                writer.add(frame);
            if (kept)
                kept->add(*simulation);
            if (simulation->tick() >= ticks.last || simulation->finished())
                break;
            progress.report(simulation->tick(), ticks);
        }
    } catch (const Cancelled&) {
        writer.finish();
        throw;
    }
    writer.finish();
    RunEnd end = endOf(*simulation);
    end.statements = [simulation] { return simulation->ranStatements(); };
    return end;
}

std::unique_ptr<Recording> simulateInMemory(const sim::Scenario& scenario, const Progress& progress, Tick lastTick)
{
    Bytes bytes;
    simulateInto(scenario, sinkInto(bytes), progress, lastTick);
    return std::make_unique<Recording>(storageOf(std::move(bytes)), "the simulated run");
}

} // namespace walkerscope
