#include "protocol/codec/toml/TomlTable.h"

#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "protocol/codec/toml/TomlScan.h"

#include <fmt/format.h>

#include <algorithm>

namespace walkerscope {
namespace {

std::string shown(const toml::node& node)
{
    if (const auto* text = node.as_string())
        return "the text " + inQuotes(text->get());
    if (const auto* integer = node.as_integer())
        return fmt::to_string(integer->get());
    if (const auto* real = node.as_floating_point())
        return fmt::to_string(real->get());
    if (const auto* flag = node.as_boolean())
        return fmt::to_string(flag->get());
    if (const auto* list = node.as_array())
        return fmt::format("a list of {}", list->size());
    return node.is_table() ? "a table" : "a date or time";
}

std::string enumSpelling(std::string_view text)
{
    std::string spelling = asciiLower(trimmed(text));
    std::ranges::replace(spelling, '_', '-');
    return spelling;
}

} // namespace

toml::table parseToml(std::string_view text, const std::string& source)
{
    refuseDeepKeys(text, source);
    try {
        return toml::parse(text, std::string_view(source));
    } catch (const toml::parse_error& error) {
        std::string cause = validUtf8(error.description());
        std::ranges::replace(cause, '\n', ' ');
        if (cause.ends_with("could not determine value type") || cause.starts_with("Error while parsing boolean"))
            cause += "; text goes in \"straight quotes\", and true and false are lower case";
        throw Error(located(error.source(), cause));
    }
}

std::string located(const toml::source_region& where, const std::string& message)
{
    if (!where.path)
        return message;
    if (where.path->starts_with("--set "))
        return fmt::format("{}: {}", *where.path, message);
    return fmt::format("{}:{}: {}", *where.path, where.begin.line, message);
}

void TomlValue::fail(const std::string& message) const
{
    throw Error(located(m_node.source(), message));
}

void TomlValue::mustBe(const std::string& expectation) const
{
    fail(fmt::format("{} must be {}, not {}", m_key, expectation, shown(m_node)));
}

double TomlValue::number(double least, double most) const
{
    double value = std::numeric_limits<double>::quiet_NaN();
    if (const auto* integer = m_node.as_integer())
        value = static_cast<double>(integer->get());
    else if (const auto* real = m_node.as_floating_point())
        value = real->get();
    // The limits are floats, so a number that rounds to one is within it.
    if (!(std::abs(value) < 1e30) || static_cast<float>(value) < least || static_cast<float>(value) > most)
        mustBe(fmt::format("a number from {} to {}", static_cast<float>(least), static_cast<float>(most)));
    return value + 0.0; // Drops the sign of a negative zero.
}

std::int64_t TomlValue::integer(std::int64_t least, std::int64_t most) const
{
    std::optional<std::int64_t> value;
    if (const auto* integer = m_node.as_integer())
        value = integer->get();
    else if (const auto* real = m_node.as_floating_point(); real && std::abs(real->get()) < 0x1p53)
        value = real->get() == std::floor(real->get()) ? std::optional<std::int64_t>(real->get()) : std::nullopt;
    if (!value || *value < least || *value > most)
        mustBe(fmt::format("a whole number from {} to {}", least, most));
    return *value;
}

bool TomlValue::flag() const
{
    if (!m_node.is_boolean())
        mustBe("true or false");
    return m_node.as_boolean()->get();
}

std::string TomlValue::text() const
{
    if (!m_node.is_string())
        mustBe("text in quotes");
    return m_node.as_string()->get();
}

std::string TomlValue::name(Dialect dialect) const
{
    constexpr std::size_t longest = 200;
    std::string name = text();
    const auto isControl = [](unsigned char character) { return character < 0x20 || character == 0x7F; };
    const bool blank = trimmed(name).empty();
    if (dialect == Dialect::Scenario && (blank || name.size() > longest || std::ranges::any_of(name, isControl)))
        mustBe(fmt::format("a name of 1 to {} bytes on one line", longest));
    if (blank)
        mustBe("some text in quotes");
    return name;
}

Vec3 TomlValue::vector(float least, float most) const
{
    if (!m_node.is_array() || m_node.as_array()->size() != 3)
        mustBe("three numbers, like [0, 0, 0]");
    const auto items = list(3);
    return {items[0].single(least, most), items[1].single(least, most), items[2].single(least, most)};
}

std::vector<TomlValue> TomlValue::list(std::size_t longest) const
{
    if (!m_node.is_array() || m_node.as_array()->size() > longest)
        mustBe("a list in [brackets]" + (longest == SIZE_MAX ? "" : fmt::format(" of at most {}", longest)));
    std::vector<TomlValue> items;
    for (const toml::node& node : *m_node.as_array())
        items.emplace_back(node, m_key);
    return items;
}

std::size_t TomlValue::choice(const Names& valid) const
{
    const auto found = std::ranges::find(valid, enumSpelling(text()), enumSpelling);
    if (found == valid.end())
        fail(unknownName(m_key == "do" ? "action" : m_key, text(), valid));
    return found - valid.begin();
}

std::size_t TomlValue::reference(std::string_view what, const Names& valid) const
{
    const auto found = std::ranges::find(valid, text());
    if (found == valid.end())
        fail(unknownName(what, text(), valid));
    return found - valid.begin();
}

TomlTable::TomlTable(const TomlValue& item, std::string title)
    : m_table(item.node().as_table()), m_title(std::move(title))
{
    if (!m_table)
        item.fail(fmt::format("{} must be written as {}", item.key(), m_title));
}

void TomlTable::allowOnly(const Names& keys) const
{
    for (const auto& [key, node] : *m_table) {
        if (std::ranges::find(keys, key.str()) == keys.end())
            TomlValue(node, "").fail(unknownName(m_title + " key", key.str(), keys));
    }
}

std::optional<TomlValue> TomlTable::find(const std::string& key) const
{
    const toml::node* node = m_table->get(key);
    return node ? std::optional<TomlValue>({*node, key}) : std::nullopt;
}

std::optional<TomlValue> TomlTable::findEntity() const
{
    if (find("entity") && find("walker"))
        require("entity").fail("entity and walker are the same key; give only one of them");
    return find(find("entity") ? "entity" : "walker");
}

TomlValue TomlTable::require(const std::string& key) const
{
    const auto item = find(key);
    if (!item)
        fail(fmt::format("this {} needs the key {}", m_title, inQuotes(key)));
    return *item;
}

std::vector<TomlTable> TomlTable::tables(const std::string& key, const Names& keys, std::size_t most) const
{
    const auto item = find(key);
    if (!item)
        return {};
    const std::string title = "[[" + key + "]]";
    const toml::array* list = item->node().as_array();
    if (!list)
        item->fail(fmt::format("{} must be written as {}, with double brackets", key, title));
    if (list->size() > most)
        TomlValue((*list)[most], key).fail(fmt::format("too many {} tables: the limit is {} {}s", title, most, key));
    std::vector<TomlTable> tables;
    for (const toml::node& node : *list) {
        const TomlTable& table = tables.emplace_back(TomlValue(node, key), title);
        if (!keys.empty())
            table.allowOnly(keys);
    }
    return tables;
}

void TomlTable::fail(const std::string& message) const
{
    throw Error(located(m_table->source(), message));
}

} // namespace walkerscope
