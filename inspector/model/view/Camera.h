#pragma once

#include "protocol/base/Geometry.h"

#include <algorithm>

namespace walkerscope::ui {

/// The viewport's camera, which orbits a target point.
struct Camera {
    static constexpr float nearest = 6;
    static constexpr float farthest = 8000;

    bool follows = true;     ///< Whether the camera follows the selected entity.
    Vec3 target{0, 7.5F, 0}; ///< In world space, or relative to the followed entity's root.
    float yaw = 12;          ///< The direction in which it looks, in degrees.
    float pitch = 9;         ///< Positive looks down.
    float distance = 47;

    void orbit(float yawBy, float pitchBy)
    {
        yaw = std::remainder(yaw + yawBy, 360.0F);
        pitch = std::clamp(pitch + pitchBy, -20.0F, 89.0F);
    }
    void zoom(float factor) { distance = std::clamp(distance * factor, nearest, farthest); }
    bool operator==(const Camera&) const = default;
};

} // namespace walkerscope::ui
