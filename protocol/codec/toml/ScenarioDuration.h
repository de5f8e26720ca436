#pragma once

#include <optional>
#include <string_view>

namespace walkerscope {

/// A scenario's `duration` in seconds, if it has a usable one. It never throws, and reads no further than that key.
std::optional<double> scenarioDuration(std::string_view toml);

} // namespace walkerscope
