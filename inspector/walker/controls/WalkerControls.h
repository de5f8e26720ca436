#pragma once

#include "inspector/views/KindViews.h"

namespace walkerscope::ui {

KindControls walkerControls();

} // namespace walkerscope::ui
