#pragma once

#include "protocol/base/Geometry.h"

namespace walkerscope::sim {

struct Motion {
    Transform root;
    Vec3 velocity;
};

} // namespace walkerscope::sim
