#include "sim/walker/scenario/ScenarioText.h"

#include "protocol/model/Error.h"
#include "protocol/model/Text.h"
#include "sim/scenario/TomlWriter.h"
#include "sim/walker/scenario/Readers.h"

#include <fmt/format.h>

namespace walkerscope::sim {
namespace {

/// The double that is written with the same digits as the float.
double widened(float number)
{
    return parseNumber<double>(fmt::to_string(number)).value_or(number);
}

/// An input event calls two keys otherwise, since every event has a kind.
toml::table actionTable(const Values& keys, Tick tick)
{
    toml::table table;
    for (const auto& [name, value] : keys) {
        const std::string stem = name.substr(0, name.find('.'));
        if (const auto vector = keys.vector(stem); vector && stem != name) {
            table.insert(stem, toml::array{widened(vector->x), widened(vector->y), widened(vector->z)});
            continue;
        }
        const std::string key = name == "action" ? "do" : name == "damageKind" ? "kind" : name;
        if (const auto* single = std::get_if<float>(&value))
            table.insert(key, widened(*single));
        else
            std::visit([&](const auto& held) { table.insert(key, held); }, value);
    }
    // Milliseconds are enough to name a tick.
    table.insert_or_assign("at", std::round(static_cast<double>(tick) * 1000 / tickRate) / 1000);
    return table;
}

} // namespace

Scenario parseScenario(std::string_view bytes, const std::string& source, const std::vector<std::string>& overrides)
{
    if (bytes.size() > limits::fileBytes)
        throw Error(fmt::format("{}: a scenario is limited to {} MiB", source, limits::fileBytes >> 20));
    toml::table root = parseToml(bytes, source);
    for (const std::string& assignment : overrides)
        applyOverride(root, assignment);
    Scenario scenario = readScenario({{root, ""}, "scenario"});
    scenario.text = overrides.empty() ? decodeTextFile(bytes) : writeScenario(root);
    return scenario;
}

std::vector<Expectation> parseExpectations(std::string_view bytes, const std::string& source)
{
    const toml::table root = parseToml(bytes, source);
    const Table table({root, ""}, "top-level");
    if (!root.contains("duration"))
        table.allowOnly({"expect"});
    return readExpectations(table);
}

Action parseLiveAction(const Values& keys, Tick tick, const Scenario& scenario)
{
    toml::table written = actionTable(keys, tick);
    std::int64_t latest = 0;
    for (const Action& action : scenario.actions)
        latest = std::max(latest, action.keys.integer("live").value_or(0));
    written.insert_or_assign("live", latest + 1);
    const Table table({written, "action"}, "action");
    ActionReader reader(scenario);
    reader.declareJoiner(table);
    return reader.read(table);
}

std::string withLiveActions(std::string_view text, const std::vector<std::pair<Tick, Values>>& actions)
{
    if (actions.empty())
        return std::string(text);
    toml::table root = parseToml(text, "scenario");
    toml::array* list = root.emplace<toml::array>("action").first->second.as_array();
    if (!list)
        throw Error("the scenario's actions are not a list");
    std::int64_t listed = 0;
    for (const toml::node& action : *list)
        listed = std::max(listed, action.at_path("live").value_or(std::int64_t{0}));
    for (const auto& [tick, keys] : actions) {
        if (keys.integer("live") > listed)
            list->push_back(actionTable(keys, tick));
    }
    return writeScenario(root);
}

} // namespace walkerscope::sim
