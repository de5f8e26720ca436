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
    bool chases = false; ///< Whether `yaw` is relative to the followed entity's heading.
    bool fills = false;  ///< Whether the subject fills the picture, which must then fit between the cards.

    /// Returns a camera whose picture is filled by a sphere. `centre` is relative to the followed entity's root.
    static Camera framing(Vec3 centre, float radius, float yaw, float pitch)
    {
        constexpr float distancePerRadius = 3.7F;
        return {.target = centre,
                .yaw = std::remainder(yaw, 360.0F),
                .pitch = pitch,
                .distance = std::clamp(distancePerRadius * radius, nearest, farthest),
                .fills = true};
    }

    void orbit(float yawBy, float pitchBy)
    {
        yaw = std::remainder(yaw + yawBy, 360.0F);
        pitch = std::clamp(pitch + pitchBy, -20.0F, 89.0F);
    }
    void zoom(float factor) { distance = std::clamp(distance * factor, nearest, farthest); }
    bool operator==(const Camera&) const = default;
};

} // namespace walkerscope::ui
