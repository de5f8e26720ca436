#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

namespace walkerscope {

/// An index into a field table. The schema's fields come first, at the same indices in every table of one build.
using FieldId = std::uint32_t;

/// The type of a field. Single is a float, and Real a double. Recordings store these numbers.
enum class FieldType : std::uint8_t {
    Bool,
    Integer,
    Single,
    Real,
    Enum,
    Text,
    EventCount, ///< How many events of one kind a tick has. Only recordings have such columns.
};

/// Whether a field describes an entity or the machine itself.
enum class FieldScope : std::uint8_t { Entity, Machine };

/// Describes a field or a watch.
struct FieldInfo {
    FieldId id = 0;
    std::string name;
    FieldType type = FieldType::Integer;
    FieldScope scope = FieldScope::Entity;
    std::string unit;
    std::string description;
    std::vector<std::string> enumerants; ///< The names of an enum's values, from 0.
    bool replicated = false;             ///< True if the simulation replicates it. A run's header takes precedence.
    /// A watch has one field for each type that it has had. These are the ids of its other fields.
    std::vector<FieldId> otherTypes{};
};

/// A typed handle to one of the schema's fields; the generated Fields.h has one for each.
template <typename T>
struct Field {
    FieldId id;
};

/// A handle to one of the schema's text fields.
struct TextField {
    FieldId id;
    std::size_t slot; ///< Its index among the text fields.
};

/// Holds any non-text value without loss: an integer's two's complement, or a float's bit pattern.
using Bits = std::uint64_t;

/// Converts a number, flag or enum to its stored form.
template <typename T>
constexpr Bits toBits(T value)
{
    if constexpr (std::is_same_v<T, float>)
        return std::bit_cast<std::uint32_t>(value);
    else if constexpr (std::is_same_v<T, double>)
        return std::bit_cast<Bits>(value);
    else
        return static_cast<Bits>(value);
}

/// Reverses toBits().
template <typename T>
constexpr T fromBits(Bits bits)
{
    if constexpr (std::is_same_v<T, float>)
        return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    else if constexpr (std::is_same_v<T, double>)
        return std::bit_cast<double>(bits);
    else
        return static_cast<T>(bits);
}

} // namespace walkerscope
