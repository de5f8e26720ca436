#include "sim/scenario/ScenarioText.h"

#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "protocol/codec/toml/ExpectationReader.h"
#include "sim/scenario/ScenarioTables.h"
#include "sim/scenario/TomlWriter.h"

#include <fmt/format.h>

#include <sstream>

namespace walkerscope::sim {
namespace {

toml::table parseFile(std::string_view text, const std::string& source)
{
    refuseCrowdedTicks(text, source);
    return parseToml(text, source);
}

/// Returns the double that prints with the same digits as the float.
double widened(float number)
{
    return parseNumber<double>(fmt::to_string(number)).value_or(number);
}

/// Maps a key of an input event to its scenario key. Two keys differ, because every event already has a kind.
std::string scenarioKeyOf(const std::string& eventKey)
{
    if (eventKey == "action")
        return "do";
    return eventKey == "damageKind" ? "kind" : eventKey;
}

} // namespace

toml::table actionTable(const Values& keys, Tick tick)
{
    toml::table table;
    for (const auto& [name, value] : keys) {
        const std::string stem = name.substr(0, name.find('.'));
        if (const auto vector = keys.vector(stem); vector && stem != name) {
            table.insert(stem, toml::array{widened(vector->x), widened(vector->y), widened(vector->z)});
            continue;
        }
        const std::string key = scenarioKeyOf(name);
        if (const auto* single = std::get_if<float>(&value))
            table.insert(key, widened(*single));
        else
            std::visit([&](const auto& held) { table.insert(key, held); }, value);
    }
    // Milliseconds are enough to name a tick.
    table.insert_or_assign("at", std::round(static_cast<double>(tick) * 1000 / tickRate) / 1000);
    return table;
}

toml::table parseTables(std::string_view utf8, const std::string& source, const std::vector<std::string>& overrides)
{
    if (utf8.size() > limits::fileBytes)
        throw Error(fmt::format("{}: a scenario is limited to {} MiB", source, limits::fileBytes >> 20));
    toml::table root = parseFile(utf8, source);
    for (const std::string& assignment : overrides)
        applyOverride(root, assignment);
    return root;
}

std::vector<Expectation> parseExpectations(std::string_view utf8, const std::string& source, int ticksInSecond)
{
    const toml::table root = parseFile(utf8, source);
    const TomlTable table({root, ""}, "top-level");
    if (!root.contains("duration"))
        table.allowOnly({"expect"});
    return readExpectations(table, ticksInSecond, Dialect::Scenario);
}

std::string withExpectation(std::string_view utf8, const std::string& source, const Expectation& added,
                            int ticksInSecond)
{
    constexpr std::array modeKeys{"eventually", "always", "never", "when"};
    std::ostringstream text;
    const auto add = [&text](const char* key, const auto& value) { text << toml::table{{key, value}} << '\n'; };
    text << utf8 << (utf8.empty() ? "" : "\n") << "[[expect]]\n";
    add("name", added.name);
    add(modeKeys[static_cast<std::size_t>(added.mode)], added.condition);
    if (added.mode == Expectation::Mode::When) {
        add("then", added.then);
        text << fmt::format("within = {:.6g}\n", static_cast<double>(added.within) / ticksInSecond);
    }
    parseExpectations(text.str(), source, ticksInSecond);
    return text.str();
}

std::string withLiveActions(std::string_view text, const std::vector<std::pair<Tick, Values>>& actions)
{
    if (actions.empty())
        return std::string(text);
    toml::table root = parseFile(text, "scenario");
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

std::string withoutScriptFolders(const std::string& text)
{
    // Skip parsing if possible: a battle scenario is megabytes long and has no scripts.
    if (text.find("script") == std::string::npos)
        return text;
    toml::table root = parseToml(text, "the scenario");
    bool hasChanged = false;
    const auto shorten = [&hasChanged](toml::node& node) {
        std::string path = node.value_or("");
        if (path.find_first_of("/\\") == std::string::npos)
            return;
        path.erase(path.find_last_not_of("/\\.") + 1);
        *node.as_string() = path.empty() ? "." : path.substr(path.find_last_of("/\\") + 1);
        hasChanged = true;
    };
    for (const char* key : {"mods", "game", "stubs"}) {
        if (toml::array* paths = root["script"][key].as_array())
            std::for_each(paths->begin(), paths->end(), shorten);
        else if (toml::node* path = root["script"][key].node())
            shorten(*path);
    }
    return hasChanged ? writeScenario(root) : text;
}

} // namespace walkerscope::sim
