#pragma once

#include "inspector/analysis/Condition.h"
#include "recordings/store/Progress.h"

namespace walkerscope::analysis {

/// An unbroken run of ticks in which a condition holds. Between frames, values hold as Knowledge.h says.
struct Match {
    MachineId machine = 0;
    EntityId entity = noEntity; ///< noEntity for a condition about the machine alone.
    TickRange ticks;
};

struct SearchScope {
    std::vector<MachineId> machines;
    std::vector<EntityId> entities;
    TickRange ticks = allTicks;

    static SearchScope everything(const Recording& recording);
};

/// By first tick. It reads only the chunks whose summaries allow a match.
std::vector<Match> findMatches(const Recording& recording, const Condition& condition, const SearchScope& scope,
                               const Progress& progress = {});

} // namespace walkerscope::analysis
