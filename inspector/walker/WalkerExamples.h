#pragma once

#include "inspector/views/KindViews.h"

namespace walkerscope::ui {

/// Returns every built-in scenario, by system.
std::vector<Example> walkerExamples();

} // namespace walkerscope::ui
