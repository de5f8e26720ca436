#pragma once

#include <string>

namespace walkerscope {

/// Reads a profile for a game's logs, if the path is not empty, and throws Error for a mistake in it. The recordings
/// layer cannot catch a mistyped tuning key, since it does not know the simulation's.
void checkProfile(const std::string& path);

} // namespace walkerscope
