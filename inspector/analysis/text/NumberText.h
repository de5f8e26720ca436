#pragma once

#include "protocol/base/Tick.h"
#include "protocol/model/Value.h"

#include <string>

namespace walkerscope::analysis {

// Formats numbers for sentences and labels. Nothing here depends on the locale.

/// Formats a rounded number, with commas between thousands and no trailing zeros: "15,060", "93.5".
std::string formatNumber(double number, int decimals = 2);
/// Formats a value as toText() does, but rounds a float to six digits.
std::string formatNumber(const Value& value);
/// Formats a vector as "(5219.23, 154.67, 7494.74)". Commas between thousands would be confusing here, so it has none.
std::string formatVector(double x, double y, double z, int decimals = 2);
/// Formats ticks as seconds: "1.25 s".
std::string seconds(Tick ticks, int tickRate);
/// Formats ticks as signed milliseconds: "+1,160 ms".
std::string delay(Tick ticks, int tickRate);
/// Formats a count with its noun: "1 tick", "3 ticks".
std::string counted(std::int64_t count, std::string_view noun);

} // namespace walkerscope::analysis
