#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/scene/Scene.h"

namespace walkerscope::ui {

/// Builds the scene that one machine sees at the playhead, with the session's view, for a pane of this size. The result
/// depends on nothing else. `room` is the part of the pane that the subject is framed in; empty for all of it.
Scene describeScene(const Session& session, MachineId machine, QSizeF size, QRectF room = {});

} // namespace walkerscope::ui
