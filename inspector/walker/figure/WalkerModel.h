#pragma once

#include "inspector/model/KindModel.h"

namespace walkerscope::ui {

/// Returns how the 3D scene draws, sizes and labels a walker.
KindModel walkerModel();

} // namespace walkerscope::ui
