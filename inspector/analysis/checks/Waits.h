#pragma once

#include "inspector/analysis/expression/Scan.h"

#include <deque>

namespace walkerscope::analysis {

/// Checks a when/then rule tick by tick: whenever `when` becomes true, `then` must become true within a time limit. A
/// wait is not judged if any value in it is unknown.
class Waits {
public:
    struct Rule {
        Tick within = 0;
        /// How many ticks `then` may seem to come before `when`, if two machines' clocks are compared.
        Tick early = 0;
        /// Every tick in which `when` is true starts a wait, not only the first.
        bool everyTickCounts = false;
        TickRange ticks = allTicks; ///< The ticks in which a wait may begin.
    };

    /// Returns the start ticks of the waits that have now timed out.
    std::vector<Tick> follow(const Rule& rule, const Stride& stride, Truth when, Truth then);
    /// Returns the number of waits that were answered or timed out.
    std::uint64_t judged() const { return m_judged; }

private:
    struct Waiting {
        Tick next = -1;                  ///< The next tick, if there is no gap.
        bool mayBegin = false;           ///< `when` was false when last seen.
        std::optional<Tick> spareAnswer; ///< The last tick of `then` that answered no wait.
        std::deque<Tick> began;
    };

    std::map<Subject, Waiting> m_subjects;
    std::uint64_t m_judged = 0;
};

} // namespace walkerscope::analysis
