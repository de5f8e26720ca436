#pragma once

#include "inspector/model/view/ViewState.h"
#include "recordings/store/Recording.h"

namespace walkerscope::ui {

/// The earliest tick with something to see, and the machine and entity that have it: the server's, if it has any.
ViewState firstView(const Recording& recording);

} // namespace walkerscope::ui
