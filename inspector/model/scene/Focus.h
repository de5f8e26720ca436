#pragma once

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// Where the camera looks. All panes share it.
struct CameraFocus {
    /// The view's own is set for a figure of the default kind. This one is fitted to the one that it follows.
    Camera camera;
    Vec3 anchor;           ///< What its target counts from: the followed entity, or the origin.
    float groundLevel = 0; ///< So that the ground is right there.
};

CameraFocus focusOf(const Session& session);

} // namespace walkerscope::ui
