#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/scene/Scene.h"

namespace walkerscope::ui {

/// What one machine sees at the playhead, under the session's view, in a pane of this size. It depends on nothing else.
Scene describeScene(const Session& session, MachineId machine, QSizeF size);

} // namespace walkerscope::ui
