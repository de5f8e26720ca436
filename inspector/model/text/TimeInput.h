#pragma once

#include "recordings/store/Recording.h"

#include <QString>

namespace walkerscope::ui {

/// Reads a tick, a time into the run, or a time of day on this computer's clock. That is written with "@" in front,
/// or as h:mm:ss where the run is not that long. Throws Error, also for a moment outside the recording.
Tick parseTimeInput(const QString& text, const Recording& recording);

} // namespace walkerscope::ui
