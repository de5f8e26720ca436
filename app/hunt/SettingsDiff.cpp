#include "app/hunt/SettingsDiff.h"

#include "protocol/base/Error.h"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <map>
#include <set>
#include <sstream>

namespace walkerscope {

namespace {

/// Maps each key, as --set takes it, to its value.
using FlatSettings = std::map<std::string, std::string>;

void flatten(const toml::node& node, const std::string& key, FlatSettings& settings)
{
    const auto isNamed = [](const toml::node& entry) { return entry.at_path("name").is_string(); };
    const toml::array* list = node.is_array_of_tables() ? node.as_array() : nullptr;
    if (const toml::table* table = node.as_table()) {
        for (const auto& [name, value] : *table) {
            if (name != "name")
                flatten(value, fmt::format("{}{}{}", key, key.empty() ? "" : ".", name.str()), settings);
        }
    } else if (list && std::all_of(list->begin(), list->end(), isNamed)) {
        for (const toml::node& entry : *list) {
            const std::string entryKey = key + '.' + entry.at_path("name").value_or(std::string());
            settings[entryKey] = "present";
            flatten(entry, entryKey, settings);
        }
    } else if (node.is_number()) {
        settings[key] = fmt::format("{}", node.value_or(0.0));
    } else {
        std::ostringstream text;
        text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
        settings[key] = text.str();
    }
}

FlatSettings flatSettingsOf(const std::string& scenario)
try {
    FlatSettings settings;
    flatten(toml::parse(scenario), {}, settings);
    return settings;
} catch (const toml::parse_error& error) {
    throw Error(fmt::format("the scenario cannot be read: {}", error.description()));
}

std::vector<std::string> differencesBetween(const FlatSettings& before, const FlatSettings& after)
{
    constexpr std::size_t longestValue = 40;
    std::set<std::string> keys;
    for (const FlatSettings* settings : {&before, &after}) {
        for (const auto& [key, value] : *settings)
            keys.insert(key);
    }
    std::vector<std::string> lines;
    for (const std::string& key : keys) {
        const std::string old = before.contains(key) ? before.at(key) : "default";
        const std::string now = after.contains(key) ? after.at(key) : "default";
        if (old == now)
            continue;
        const bool isShort =
            std::max(old.size(), now.size()) <= longestValue && (old + now).find('\n') == std::string::npos;
        lines.push_back(isShort ? fmt::format("{}: {} → {}", key, old, now) : key);
    }
    return lines;
}

} // namespace

std::vector<std::string> differingSettings(const std::string& before, const std::string& after)
{
    return differencesBetween(flatSettingsOf(before), flatSettingsOf(after));
}

std::vector<std::string> differingTuning(const Header& before, const Header& after)
{
    const auto tuningOf = [](const Header& header) {
        FlatSettings settings;
        for (const TuningValue& value : header.tuning)
            settings["tuning." + value.key] = fmt::format("{}", fmt::join(value.numbers, ", "));
        return settings;
    };
    return differencesBetween(tuningOf(before), tuningOf(after));
}

} // namespace walkerscope
