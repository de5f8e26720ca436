#pragma once

#include "inspector/analysis/KindAnalysis.h"

namespace walkerscope::analysis {

KindAnalysis walkerAnalysis();

} // namespace walkerscope::analysis
