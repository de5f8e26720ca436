#pragma once

#include <cstdint>
#include <string_view>

namespace walkerscope {

/// From 1, and the same on every machine.
using EntityId = std::uint32_t;
inline constexpr EntityId noEntity = 0;

/// The kind of an entity that names none.
inline constexpr std::string_view defaultKind = "walker";

/// An entity's kind as users write it.
constexpr std::string_view kindName(std::string_view kind)
{
    return kind.empty() ? defaultKind : kind;
}

/// A kind as an entity holds it.
constexpr std::string_view storedKind(std::string_view name)
{
    return name == defaultKind ? std::string_view() : name;
}

} // namespace walkerscope
