#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/scene/Scene.h"

namespace walkerscope::ui {

/// What one machine sees at the playhead, under the session's view, in a pane of this size. It depends on nothing else.
Scene describeScene(const Session& session, MachineId machine, QSizeF size);

/// What the camera's target counts from: the followed entity, or the origin. All panes share it.
Vec3 cameraAnchor(const Session& session);

} // namespace walkerscope::ui
