#pragma once

// The shared reader for user-written TOML: scenarios, log profiles and expectation files.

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

/// Selects the limits. A scenario is limited to what the simulation can run; a profile only describes a game, and has
/// much wider limits.
enum class Dialect { Scenario, Profile };

/// Parses UTF-8 text. Throws Error with the source and line.
toml::table parseToml(std::string_view text, const std::string& source);

/// Formats "file:12: message". The line is omitted for a value that did not come from a file.
std::string located(const toml::source_region& where, const std::string& message);

/// One TOML value with its key. Each accessor throws Error with the location, the key and the cause.
class TomlValue {
public:
    TomlValue(const toml::node& node, std::string key) : m_node(node), m_key(std::move(key)) {}

    double number(double least, double most) const;
    float single(float least, float most) const { return static_cast<float>(number(least, most)); }
    std::int64_t integer(std::int64_t least, std::int64_t most) const;
    bool flag() const;
    std::string text() const;
    /// Returns text that is valid as a name: not blank and, in a scenario, short and on one line.
    std::string name(Dialect dialect = Dialect::Scenario) const;
    Vec3 vector(float least, float most) const;
    std::vector<TomlValue> list(std::size_t longest = SIZE_MAX) const;
    /// Returns the value's index in `valid`, ignoring case and treating - and _ as equal.
    std::size_t choice(const Names& valid) const;
    /// Returns the value's index in `valid`. The spelling must match exactly.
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
    /// `title` is the table's name in messages, as in "[[client]]".
    TomlTable(const TomlValue& item, std::string title);

    /// Throws Error for a key that is not in `keys`, and suggests the closest one.
    void allowOnly(const Names& keys) const;
    std::optional<TomlValue> find(const std::string& key) const;
    /// Returns the value of the key `entity`, or of its older name `walker`.
    std::optional<TomlValue> findEntity() const;
    TomlValue require(const std::string& key) const;
    float singleOr(const std::string& key, float usual, float least, float most) const
    {
        return find(key) ? require(key).single(least, most) : usual;
    }
    /// Returns the `[[key]]` tables. Each may only use `keys`, unless that list is empty.
    std::vector<TomlTable> tables(const std::string& key, const Names& keys, std::size_t most = SIZE_MAX) const;

    [[noreturn]] void fail(const std::string& message) const;
    const toml::table& toml() const { return *m_table; }

private:
    const toml::table* m_table;
    std::string m_title;
};

} // namespace walkerscope
