#pragma once

#include "inspector/views/KindRegistration.h"

namespace walkerscope::ui {

KindRegistration walkerKind();

} // namespace walkerscope::ui
