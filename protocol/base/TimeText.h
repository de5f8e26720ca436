#pragma once

#include "protocol/base/Tick.h"

#include <string>
#include <string_view>

namespace walkerscope {

/// Formats a tick as "0:21.550", or as "1:02:03.000" from one hour on. `decimals` is 0 to 3 digits after the point.
std::string formatTime(Tick tick, int tickRate, int decimals = 3);

/// Reads a tick ("1293") or a time ("41:07.5", "1:02:03", "21.5s"). Throws Error.
Tick parseTick(std::string_view text, int tickRate);

} // namespace walkerscope
