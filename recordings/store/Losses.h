#pragma once

#include "recordings/bundle/Bundle.h"

namespace walkerscope {

/// Describes what is known to be missing or damaged within the range, one line for each loss.
std::vector<std::string> describeLosses(const Recording& recording, TickRange range = allTicks);
/// Describes the recording's losses within the range, and the faults of a bundle's members.
std::vector<std::string> describeLosses(const Document& document, TickRange range = allTicks);

} // namespace walkerscope
