#pragma once

#include <optional>
#include <string_view>

namespace walkerscope {

/// Returns a scenario's `duration` in seconds, if it is valid. Never throws, and stops reading at that key.
std::optional<double> scenarioDuration(std::string_view toml);

} // namespace walkerscope
