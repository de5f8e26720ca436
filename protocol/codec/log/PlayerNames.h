#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace walkerscope::logs {

inline constexpr std::size_t longestPlayerName = 64;

/// Returns the player names in a line: in the engine's connection messages, in sentences such as "Player Ada joined",
/// or after a key such as playerName.
std::vector<std::string_view> playerNamesIn(std::string_view line);

/// Returns the case-insensitive "length:hash" that represents a name in a recording.
std::string playerNameHash(std::string_view name);

} // namespace walkerscope::logs
