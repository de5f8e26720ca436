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
    std::vector<EntityId> entities; ///< Sorted by id.
    TickRange ticks = allTicks;

    static SearchScope everything(const Recording& recording);
    /// Returns the scope for scanning the expression. It includes the machines themselves, unless this object selects
    /// particular entities that the expression applies to. This object must outlive the result.
    Scope scopeFor(const Expression& expression, Evaluator& evaluator) const;
};

/// Returns the matches, sorted by first tick. Reads only the chunks whose summaries allow a match.
std::vector<Match> findMatches(Evaluator& evaluator, const Expression& condition, const SearchScope& scope,
                               const Progress& progress = {});
/// Returns the matches, sorted by first tick. The result does not depend on the number of threads.
std::vector<Match> findMatches(const Recording& recording, const Expression& condition, const SearchScope& scope,
                               const Progress& progress = {}, int threads = 1);

} // namespace walkerscope::analysis
