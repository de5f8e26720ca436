#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace walkerscope::logs {

inline constexpr std::size_t longestPlayerName = 64;

/// The names that a line gives for players: as the engine prints them on connecting, as in "Player Ada joined", or
/// under a key such as playerName.
std::vector<std::string_view> playerNamesIn(std::string_view line);

/// Stands for a name in a recording, whatever its letter case. It is "length:hash".
std::string playerNameHash(std::string_view name);

} // namespace walkerscope::logs
