#pragma once

// The one reader of the TOML that people write: scenarios, log profiles and files of expectations.

#include "protocol/base/Geometry.h"

#include <toml++/toml.h>

#include <optional>
#include <ranges>
#include <vector>

namespace walkerscope {

using Names = std::vector<std::string>;

template <typename Range, typename Name = std::identity>
Names namesOf(const Range& items, Name name = {})
{
    const auto names = std::views::transform(items, name);
    return {names.begin(), names.end()};
}

/// A scenario is held to what the simulation can run. A profile only describes a game, and has far wider limits.
enum class Dialect { Scenario, Profile };

/// Parses what decodeTextFile() gave. Throws Error with the source and line.
toml::table parseToml(std::string_view text, const std::string& source);

/// "file:12: message", or without the line for a value that did not come from a file.
std::string located(const toml::source_region& where, const std::string& message);

/// One value as it was typed. Each reader throws Error with the place, the key and the cause.
class TomlValue {
public:
    TomlValue(const toml::node& node, std::string key) : m_node(node), m_key(std::move(key)) {}

    double number(double least, double most) const;
    float single(float least, float most) const { return static_cast<float>(number(least, most)); }
    std::int64_t integer(std::int64_t least, std::int64_t most) const;
    bool flag() const;
    std::string text() const;
    /// Text fit to name something: not blank and, in a scenario, short and on one line.
    std::string name(Dialect dialect = Dialect::Scenario) const;
    Vec3 vector(float least, float most) const;
    std::vector<TomlValue> list(std::size_t longest = SIZE_MAX) const;
    /// The place of an enum's value, in any letter case and with - or _.
    std::size_t choice(const Names& valid) const;
    /// The place of a name, spelled exactly.
    std::size_t reference(std::string_view what, const Names& valid) const;

    [[noreturn]] void fail(const std::string& message) const;
    const toml::node& node() const { return m_node; }
    const std::string& key() const { return m_key; }

private:
    [[noreturn]] void mustBe(const std::string& expectation) const;

    const toml::node& m_node;
    std::string m_key;
};

class TomlTable {
public:
    /// `title` names it in messages, as in "[[client]]".
    TomlTable(const TomlValue& item, std::string title);

    /// Refuses any other key, naming the nearest of these.
    void allowOnly(const Names& keys) const;
    std::optional<TomlValue> find(const std::string& key) const;
    /// The key `entity`, or its older name `walker`.
    std::optional<TomlValue> findEntity() const;
    TomlValue require(const std::string& key) const;
    float singleOr(const std::string& key, float usual, float least, float most) const
    {
        return find(key) ? require(key).single(least, most) : usual;
    }
    /// The tables of `[[key]]`, each limited to `keys` unless those are empty.
    std::vector<TomlTable> tables(const std::string& key, const Names& keys, std::size_t most = SIZE_MAX) const;

    [[noreturn]] void fail(const std::string& message) const;
    const toml::table& toml() const { return *m_table; }

private:
    const toml::table* m_table;
    std::string m_title;
};

} // namespace walkerscope
