#pragma once

#include "protocol/model/Geometry.h"

namespace walkerscope::sim {

struct Motion {
    Transform root;
    Vec3 velocity;
};

} // namespace walkerscope::sim
