#pragma once

#include <string>

namespace walkerscope::sim {

/// Throws Error, with the line, if one tick has more actions than a frame can hold. It scans the text, since the
/// actions would take dozens of times their size once parsed.
void refuseCrowdedTicks(std::string_view text, const std::string& source);

} // namespace walkerscope::sim
