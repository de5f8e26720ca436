#pragma once

#include "protocol/base/Tick.h"
#include "protocol/model/Value.h"

#include <string>

namespace walkerscope::analysis {

// Numbers as a sentence or a label gives them. Nothing here depends on the locale.

/// Rounded, with commas between thousands and no trailing zeros: "15,060", "93.5".
std::string formatNumber(double number, int decimals = 2);
/// Like toText(), but a float is rounded to six digits.
std::string formatNumber(const Value& value);
/// "(5219.23, 154.67, 7494.74)", without the commas between thousands that would hide those between its parts.
std::string formatVector(double x, double y, double z, int decimals = 2);
/// "1.25 s"
std::string seconds(Tick ticks, int tickRate);
/// "+1,160 ms"
std::string delay(Tick ticks, int tickRate);
/// "1 tick", "3 ticks"
std::string counted(std::int64_t count, std::string_view noun);

} // namespace walkerscope::analysis
