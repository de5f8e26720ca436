#pragma once

#include "inspector/analysis/expression/Scan.h"

#include <deque>

namespace walkerscope::analysis {

/// Follows a response from tick to tick: whenever one condition begins to hold, another must within a time. A wait is
/// not judged if anything in it is unknown.
class Waits {
public:
    struct Rule {
        Tick within = 0;
        /// By so much the answer may seem to come first, where two machines' clocks are compared.
        Tick early = 0;
        bool everyTickCounts =
            false;                  ///< Each tick in which the first holds is an occasion, and not only its beginning.
        TickRange ticks = allTicks; ///< Those in which a wait may begin.
    };

    /// Returns the ticks at which the waits began that have now run out.
    std::vector<Tick> follow(const Rule& rule, const Stride& stride, Truth when, Truth then);
    /// Those that were answered, or ran out.
    std::uint64_t judged() const { return m_judged; }

private:
    struct Waiting {
        Tick next = -1;                  ///< The tick that follows without a hole.
        bool mayBegin = false;           ///< The first condition was last seen to fail.
        std::optional<Tick> spareAnswer; ///< The latest that no wait has taken.
        std::deque<Tick> began;
    };

    std::map<Subject, Waiting> m_subjects;
    std::uint64_t m_judged = 0;
};

} // namespace walkerscope::analysis
