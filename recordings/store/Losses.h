#pragma once

#include "recordings/bundle/Bundle.h"

namespace walkerscope {

/// What is known to be missing or damaged within the range, a line each.
std::vector<std::string> describeLosses(const Recording& recording, TickRange range = allTicks);
/// With the faults of a bundle's members.
std::vector<std::string> describeLosses(const Document& document, TickRange range = allTicks);

} // namespace walkerscope
