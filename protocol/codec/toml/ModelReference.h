#pragma once

#include "protocol/base/Geometry.h"
#include "protocol/base/Path.h"

#include <string>

namespace walkerscope {

/// The 3D model that a profile gives a kind. It is no part of a Header, so its path is never recorded or sent.
struct ModelReference {
    std::string kind;
    Path file;
    Vec3 scale{1, 1, 1};
    Vec3 rotation{}; ///< Degrees about X, Y and Z. The turn about Z comes first, then X, then Y.
};

} // namespace walkerscope
