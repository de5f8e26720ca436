#pragma once

#include "inspector/views/KindRegistration.h"

namespace walkerscope::ui {

/// Returns everything that the inspector needs for walkers: their description, checks, 3D model, layers and views.
KindRegistration walkerKind();

} // namespace walkerscope::ui
