#pragma once

#include "inspector/model/KindModel.h"

namespace walkerscope::ui {

KindModel walkerModel();

} // namespace walkerscope::ui
