#pragma once

#include "inspector/analysis/checks/Check.h"
#include "protocol/model/KindTable.h"

namespace walkerscope::analysis {

/// The checks and related data for one entity kind. This is one part of the kind's registration.
struct KindAnalysis {
    std::vector<CheckInfo> checks;
    /// The checks of the first release, including the general ones. Its bundles do not list the checks that ran, so
    /// this list stands in. Reports show these checks first, in this order.
    std::vector<std::string> firstReleasedChecks;
    /// Events that set the kind's float fields, and so may be the cause of a non-finite value.
    std::vector<EventKind> floatSetters;
};

using KindAnalyses = KindTable<KindAnalysis>;

} // namespace walkerscope::analysis
