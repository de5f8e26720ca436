#pragma once

#include "inspector/model/view/ViewState.h"
#include "recordings/store/Recording.h"

namespace walkerscope::ui {

/// Returns the view that a recording opens with: the earliest tick with something to see, and the machine and entity to
/// select there. Prefers the server if it has any entity.
ViewState firstView(const Recording& recording);

} // namespace walkerscope::ui
