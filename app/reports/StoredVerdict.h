#pragma once

#include "inspector/analysis/Finding.h"
#include "recordings/Bundle.h"

namespace walkerscope {

/// How far a recording went.
struct Extent {
    TickRange ticks;
    bool whole = false; ///< From the run's start, finished, and without a gap.

    static Extent of(const Recording& recording);
};

/// A bundle's findings.json: the verdict on a whole recording, kept to the clip's ticks.
struct StoredVerdict {
    analysis::Verdict verdict;
    Extent judged;

    std::string text() const;
    /// None if the bundle lacks the member. Throws Error.
    static std::optional<StoredVerdict> in(const Bundle& bundle);
};

} // namespace walkerscope
