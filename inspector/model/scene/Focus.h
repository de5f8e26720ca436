#pragma once

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// Where the camera looks. All panes share it.
struct CameraFocus {
    /// The view's camera, which is sized for the default kind, adjusted to the size of the followed entity.
    Camera camera;
    Vec3 anchor;           ///< The point that the camera's target is relative to: the followed entity, or the origin.
    float groundLevel = 0; ///< The height added to the terrain, so that the ground is correct near the anchor.
    float heading = 0;     ///< The followed entity's yaw, in degrees.
};

CameraFocus focusOf(const Session& session);

} // namespace walkerscope::ui
