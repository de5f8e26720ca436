#pragma once

#include "protocol/model/KindDescription.h"

namespace walkerscope {

KindDescription walkerDescription();

/// "left arm", or "hardpoint 7" for one that a walker does not have.
std::string hardpointName(std::int64_t hardpoint);

} // namespace walkerscope
