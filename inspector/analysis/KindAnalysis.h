#pragma once

#include "inspector/analysis/Check.h"
#include "protocol/model/KindTable.h"

namespace walkerscope::analysis {

/// What analysis knows of a kind of entity. It is one part of the kind's registration.
struct KindAnalysis {
    std::vector<CheckInfo> checks;
};

using KindAnalyses = KindTable<KindAnalysis>;

} // namespace walkerscope::analysis
