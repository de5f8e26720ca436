#include "sim/scenario/TomlWriter.h"

#include "protocol/base/Text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace walkerscope::sim {
namespace {

using Entry = std::pair<std::string_view, const toml::node*>;

std::vector<Entry> inUsualOrder(const toml::table& table)
{
    constexpr auto usual = std::to_array<std::string_view>(
        {"name",   "id",     "at",      "do",     "duration", "seed",   "rules",  "pitfalls",
         "script", "engine", "network", "tuning", "module",   "client", "player", "character",
         "walker", "entity", "answer",  "depot",  "action",   "expect"});
    std::vector<Entry> entries;
    for (const auto& [key, node] : table)
        entries.emplace_back(key.str(), &node);
    std::ranges::stable_sort(entries, {}, [&](const Entry& entry) { return std::ranges::find(usual, entry.first); });
    return entries;
}

std::string writeText(std::string_view text)
{
    std::string out = "\"";
    for (const char character : text) {
        if (character == '"' || character == '\\')
            out += {'\\', character};
        else if (static_cast<unsigned char>(character) < 0x20 || character == 0x7F)
            out += fmt::format("\\u{:04X}", static_cast<int>(character));
        else
            out += character;
    }
    return out + '"';
}

std::string writeKey(std::string_view key)
{
    const bool isBare =
        !key.empty() && std::ranges::all_of(key, [](char character) { return isPlain(character) || character == '_'; });
    return isBare ? std::string(key) : writeText(key);
}

std::string writeKeys(const toml::table& table, const std::string& prefix)
{
    std::string out;
    for (const auto& [key, node] : inUsualOrder(table)) {
        const std::string path = prefix + writeKey(key);
        out += node->is_table() && !node->as_table()->empty() ? writeKeys(*node->as_table(), path + '.')
                                                              : path + " = " + writeValue(*node) + '\n';
    }
    return out;
}

} // namespace

std::string writeValue(const toml::node& node)
{
    if (const auto* list = node.as_array()) {
        std::vector<std::string> items;
        for (const toml::node& item : *list)
            items.push_back(writeValue(item));
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    if (const auto* table = node.as_table()) {
        std::vector<std::string> items;
        for (const auto& [key, item] : *table)
            items.push_back(writeKey(key.str()) + " = " + writeValue(item));
        return items.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(items, ", "));
    }
    if (node.is_boolean())
        return fmt::to_string(node.as_boolean()->get());
    if (node.is_integer())
        return fmt::to_string(node.as_integer()->get());
    if (node.is_floating_point())
        return fmt::to_string(node.as_floating_point()->get());
    return writeText(node.value_or(std::string()));
}

std::string writeScenario(const toml::table& root)
{
    std::string keys;
    std::string tables;
    for (const auto& [key, node] : inUsualOrder(root)) {
        if (node->is_table()) {
            tables += fmt::format("\n[{}]\n{}", key, writeKeys(*node->as_table(), ""));
        } else if (node->is_array_of_tables()) {
            for (const toml::node& entry : *node->as_array())
                tables += fmt::format("\n[[{}]]\n{}", key, writeKeys(*entry.as_table(), ""));
        } else {
            keys += fmt::format("{} = {}\n", key, writeValue(*node));
        }
    }
    return keys + tables;
}

} // namespace walkerscope::sim
