#pragma once

#include "protocol/base/ShortText.h"

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace walkerscope::logs {

inline std::uint64_t hashOf(std::string_view text)
{
    return std::hash<std::string_view>()(text);
}

template <typename Mapped>
using ByName = std::unordered_map<std::string, Mapped, QuickHash, SameText>;

inline std::uint64_t mixed(std::uint64_t a, std::uint64_t b)
{
    const std::uint64_t both[]{a, b};
    return hashOf({reinterpret_cast<const char*>(both), sizeof both});
}

} // namespace walkerscope::logs
