#pragma once

#include <string_view>

namespace walkerscope {

/// The kind of an entity that does not specify one.
inline constexpr std::string_view defaultKind = "walker";

/// Converts a stored kind to the name that users write.
constexpr std::string_view kindName(std::string_view kind)
{
    return kind.empty() ? defaultKind : kind;
}

/// Converts a kind name to its stored form, which is empty for the default kind.
constexpr std::string_view storedKind(std::string_view name)
{
    return name == defaultKind ? std::string_view() : name;
}

} // namespace walkerscope
