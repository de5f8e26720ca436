#pragma once

#include "recordings/store/Recording.h"

#include <QString>

namespace walkerscope::ui {

/// Parses a tick, a time since the start of the run, or a local time of day. A time of day starts with "@", or is
/// h:mm:ss if the run is shorter than that. Throws Error, also for a time outside the recording.
Tick parseTimeInput(const QString& text, const Recording& recording);

} // namespace walkerscope::ui
