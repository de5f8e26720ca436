#pragma once

#include "inspector/analysis/checks/Check.h"
#include "protocol/model/KindTable.h"

namespace walkerscope::analysis {

/// What analysis knows of a kind of entity. It is one part of the kind's registration.
struct KindAnalysis {
    std::vector<CheckInfo> checks;
    /// The checks of the first release, general ones included, for its bundles that do not list those that ran.
    /// Reports keep them in this order, before all others.
    std::vector<std::string> firstReleasedChecks;
    /// Events that set its floats, and so may be where one went wrong.
    std::vector<EventKind> floatSetters;
};

using KindAnalyses = KindTable<KindAnalysis>;

} // namespace walkerscope::analysis
