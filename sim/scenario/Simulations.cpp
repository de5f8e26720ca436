#include "sim/scenario/Simulations.h"

#include "sim/scenario/ScenarioTables.h"
#include "sim/scenario/TomlWriter.h"
#include "sim/scripted/scenario/ScriptedScenario.h"
#include "sim/walker/scenario/Readers.h"
#include "sim/walker/scripted/ScriptedWalker.h"

namespace walkerscope::sim {

std::unique_ptr<Scenario> parseScenario(std::string_view utf8, const std::string& source,
                                        const std::vector<std::string>& overrides, const ScriptLoader& scripts)
{
    toml::table root = parseTables(utf8, source, overrides);
    std::string text = overrides.empty() ? std::string(utf8) : writeScenario(root);
    std::unique_ptr<Scenario> scenario;
    if (root.contains("script"))
        scenario = std::make_unique<scripted::ScriptedScenario>(
            scripted::readScriptedScenario(std::move(root), scripts, scriptedWalker()));
    else
        scenario = std::make_unique<WalkerScenario>(readScenario({{root, ""}, "scenario"}));
    scenario->text = std::move(text);
    return scenario;
}

std::span<const VerbInfo> verbs(bool withScripts)
{
    return withScripts ? scripted::scriptedVerbs() : walkerVerbs();
}

std::vector<TuningInfo> tuningTable()
{
    std::vector<TuningInfo> table;
    for (TuningValue& usual : describe({})) {
        const TuningKey& key = tuningKeys()[table.size()];
        table.push_back({std::move(usual), key.least, key.most, key.meaning});
    }
    return table;
}

std::span<const char* const> playerKeys()
{
    return seatNames;
}

} // namespace walkerscope::sim
