#pragma once

#include "inspector/views/KindViews.h"

namespace walkerscope::ui {

/// Returns the keys, click tools and value suggestions that control walkers in a live simulation.
KindControls walkerControls();

} // namespace walkerscope::ui
