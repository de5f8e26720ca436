#pragma once

#include "app/reports/page/Replay.h"

namespace walkerscope::replay {

/// A ReplayMaker. It plays the clip in a session of its own, and records what the viewport and the instrument would
/// show. It needs a QGuiApplication for its fonts, but no display and no OpenGL. Several threads may call it at once,
/// but not the thread of a window, since it handles its thread's events. Throws Error.
Replay makeReplay(const ReplayRequest& request);

} // namespace walkerscope::replay
