#pragma once

#include "inspector/analysis/expression/Scan.h"

namespace walkerscope::analysis {

/// An unbroken run of ticks in which a condition holds. Between frames, values hold as Knowledge.h says.
struct Match {
    MachineId machine = 0;
    EntityId entity = noEntity; ///< noEntity for a condition about the machine alone.
    TickRange ticks;
};

struct SearchScope {
    std::vector<MachineId> machines;
    std::vector<EntityId> entities; ///< Rising.
    TickRange ticks = allTicks;

    static SearchScope everything(const Recording& recording);
    /// The machines themselves are in it too, unless it picks out entities that the expression is for. It must outlive
    /// the result.
    Scope scopeFor(const Expression& expression, Evaluator& evaluator) const;
};

/// By first tick. It reads only the chunks whose summaries allow a match.
std::vector<Match> findMatches(Evaluator& evaluator, const Expression& condition, const SearchScope& scope,
                               const Progress& progress = {});
/// The same on any number of threads.
std::vector<Match> findMatches(const Recording& recording, const Expression& condition, const SearchScope& scope,
                               const Progress& progress = {}, int threads = 1);

} // namespace walkerscope::analysis
