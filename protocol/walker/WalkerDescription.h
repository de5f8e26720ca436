#pragma once

#include "protocol/model/KindDescription.h"

namespace walkerscope {

KindDescription walkerDescription();

/// Returns a name such as "left arm", or "hardpoint 7" for an index that a walker does not have.
std::string hardpointName(std::int64_t hardpoint);

} // namespace walkerscope
