#pragma once

#include "protocol/base/Geometry.h"
#include "protocol/base/Transform.h"

namespace walkerscope::sim {

struct Motion {
    Transform root;
    Vec3 velocity;
};

} // namespace walkerscope::sim
