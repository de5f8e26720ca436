#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "protocol/codec/toml/TomlScan.h"
#include "sim/scenario/ScenarioTables.h"

#include <fmt/format.h>

#include <sstream>

namespace walkerscope::sim {
namespace {

/// Returns a table whose "value" is the text parsed as TOML or, failing that, as a string. It records `source`.
toml::table parseValue(std::string_view text, const std::string& source)
{
    try {
        if (toml::table table = toml::parse("value = " + std::string(text), std::string_view(source));
            table.size() == 1)
            return table;
    } catch (const toml::parse_error&) { // NOLINT(bugprone-empty-catch): a shell has usually eaten the quotes.
    }
    const auto asText = [](std::string_view word) { return validUtf8(trimmed(word)); };
    toml::table plain;
    if (text.starts_with('[') && text.ends_with(']')) {
        toml::array words;
        for (const std::string_view word : split(text.substr(1, text.size() - 2), ','))
            words.push_back(asText(word));
        plain.insert("value", std::move(words));
    } else {
        plain.insert("value", asText(text));
    }
    std::ostringstream written;
    written << plain;
    return parseToml(written.str(), source);
}

/// Returns the key that identifies each table of `[[list]]`.
const char* identifyingKeyOf(const std::string& list)
{
    if (list == "module")
        return "id";
    return list == "answer" ? "call" : "name";
}

/// Returns the table in `[[list]]` that `name` selects: by name or id, or by 1-based position if it has neither.
toml::table& pickTable(toml::table& root, const std::string& list, const std::string& name, const std::string& source)
{
    Names names;
    if (auto* tables = root[list].as_array(); tables && tables->is_array_of_tables()) {
        for (toml::node& node : *tables) {
            toml::table& table = *node.as_table();
            names.push_back(table[identifyingKeyOf(list)].value_or(std::to_string(names.size() + 1)));
            if (names.back() == name)
                return table;
        }
    }
    throw Error(fmt::format("{}: {}", source, unknownName(list, name, names)));
}

} // namespace

void applyOverride(toml::table& root, const std::string& assignment)
{
    const std::string shown = inQuotes(assignment);
    const std::string source = "--set " + shown.substr(1, shown.size() - 2);
    const std::size_t equals = assignment.find('=');
    const std::string path(trimmed(std::string_view(assignment).substr(0, equals)));
    if (equals == std::string::npos || path.empty())
        throw Error(source + ": expected KEY=VALUE, like network.latency_ms=120");
    const std::string_view value = trimmed(std::string_view(assignment).substr(equals + 1));
    refuseDeepKeys(path, source);
    refuseDeepKeys(value, source);
    toml::table parsed = parseValue(value, source);

    const auto parts = split(path, '.');
    const std::string first(parts.front());
    const Names lists{"client", "walker", "module", "expect", "depot",
                      "action", "entity", "answer", "player", "character"};
    toml::table* table = &root;
    if (parts.size() > 1 && std::ranges::count(lists, first) > 0) {
        if (parts.size() < 3)
            throw Error(fmt::format("{}: expected {}.NAME.KEY=VALUE", source, first));
        // A name may have dots of its own.
        const std::size_t set = first == "entity" ? path.rfind(".set.") : std::string::npos;
        const bool isMember = set != std::string::npos && set > first.size();
        table = &pickTable(
            root, first, path.substr(first.size() + 1, (isMember ? set : path.rfind('.')) - first.size() - 1), source);
        if (isMember)
            table = table->emplace<toml::table>("set").first->second.as_table();
        if (!table)
            throw Error(source + ": set is not a table");
    } else {
        // network.callback_order and engine.callback_order are the same setting.
        for (const char* group : {"network", "engine"}) {
            if (auto* other = root[group].as_table(); other && parts.size() == 2 && parts[1] == "callback_order")
                other->erase("callback_order");
        }
        // A tuning key may have been written in quotes, as one key.
        if (auto* tuning = root["tuning"].as_table(); tuning && first == "tuning" && parts.size() > 1)
            tuning->erase(path.substr(first.size() + 1));
        for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
            if (!table->contains(parts[i]))
                table->insert(parts[i], std::move(*parseToml("[value]", source)["value"].as_table()));
            table = (*table)[parts[i]].as_table();
            if (!table)
                throw Error(fmt::format("{}: {} is not a table, so it has no keys", source, inQuotes(parts[i])));
        }
    }
    parsed["value"].visit([&](auto& node) { table->insert_or_assign(parts.back(), std::move(node)); });
}

} // namespace walkerscope::sim
