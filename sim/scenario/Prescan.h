#pragma once

// What must be refused before toml++ sees the text. Both throw Error, with the line.

#include <string>

namespace walkerscope::sim {

/// toml++ limits nested values but not dotted keys, and a long enough one overflows its stack.
void refuseDeepKeys(std::string_view text, const std::string& source);
/// More actions in one tick than a frame can hold. Parsed, they would take dozens of times the size of their text.
void refuseCrowdedTicks(std::string_view text, const std::string& source);

} // namespace walkerscope::sim
