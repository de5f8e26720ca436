#pragma once

#include "protocol/base/Geometry.h"
#include "protocol/model/Field.h"

#include <concepts>
#include <optional>
#include <string_view>
#include <variant>

namespace walkerscope {

/// The value of a field, watch or event key. An enum is stored as its name.
using Value = std::variant<bool, std::int64_t, float, double, std::string>;

/// Returns which of its types a value holds.
FieldType typeOf(const Value& value);

/// Formats a value exactly: integers in full, floats in the fewest digits that round-trip, and "NaN", "Infinity" or
/// "-Infinity".
std::string toText(const Value& value);

/// Returns true if both values have the same type and bits, so NaN equals itself.
bool identical(const Value& a, const Value& b);

/// One entry of Values.
struct NamedValue {
    std::string name;
    Value value;

    bool operator==(const NamedValue& other) const { return name == other.name && identical(value, other.value); }
};

/// A short list of named values in the order they were added: watches, or the values of an event or action.
class Values {
public:
    /// Appends a flag, number or text, and returns the list, so that calls can be chained.
    Values& add(std::string name, Value value);
    Values& add(std::string name, const char* text) { return add(std::move(name), Value(std::string(text))); }
    /// Adds name.x, name.y and name.z.
    Values& add(const std::string& name, Vec3 vector);
    template <std::integral T>
        requires(!std::same_as<T, bool>)
    Values& add(std::string name, T integer)
    {
        return add(std::move(name), Value(static_cast<std::int64_t>(integer)));
    }

    /// Returns the first value of that name, or null.
    const Value* find(std::string_view name) const;
    /// Returns a number or flag as a double; nullopt if it is missing or is text.
    std::optional<double> number(std::string_view name) const;
    /// Returns nullopt unless the value is an integer.
    std::optional<std::int64_t> integer(std::string_view name) const;
    /// Joins name.x, name.y and name.z; nullopt if one is missing.
    std::optional<Vec3> vector(const std::string& name) const;
    /// Returns the value as text, or an empty string if it is missing.
    std::string text(std::string_view name) const;
    /// Returns true for a set flag, or a number other than 0.
    bool flag(std::string_view name) const;

    // These work as those of std::vector do.
    auto begin() const { return m_values.begin(); }
    auto end() const { return m_values.end(); }
    NamedValue& operator[](std::size_t index) { return m_values[index]; }
    std::size_t size() const { return m_values.size(); }
    bool empty() const { return m_values.empty(); }
    void reserve(std::size_t count) { m_values.reserve(count); }
    void clear() { m_values.clear(); }
    bool operator==(const Values&) const = default;

private:
    std::vector<NamedValue> m_values;
};

} // namespace walkerscope
