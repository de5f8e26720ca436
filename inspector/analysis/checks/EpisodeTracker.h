#pragma once

#include "inspector/analysis/evidence/Evidence.h"

namespace walkerscope::analysis {

/// What a condition does over some rows. Rows in neither mask could not be judged.
struct Truth {
    RowMask holds = 0;
    RowMask fails = 0;

    static Truth of(RowMask holds, RowMask known) { return {holds & known, known & ~holds}; }
};

/// Follows a condition from slice to slice, and tells once of each unbroken run of it. It is silent about a run whose
/// beginning the edge of a clip hides, or a gap in a simulated run, as the whole run can tell. A real game's loss hides
/// its ticks for good, so there a run counts from where it shows.
class EpisodeTracker {
public:
    struct Onset {
        Tick tick; ///< Where the run began.
        int row;   ///< A row of the present slice in which it holds, or else its first that follows the run.
    };
    enum class Least { OneTick, TwoTicks };

    EpisodeTracker(const Evidence& evidence, Least least) : m_evidence(evidence), m_least(least) {}

    /// `topic` tells apart several conditions about one copy. Given a row that holds, `mustLast` says for how many
    /// ticks before it the run must have gone on.
    std::vector<Onset> follow(const EntitySlice& slice, RowMask rows, Truth truth, std::uint64_t topic = 0,
                              const std::function<Tick(int row)>& mustLast = {});
    bool isOpen(const EntitySlice& slice) const
    {
        const auto run = m_runs.lower_bound({slice.machine(), slice.entity(), 0});
        return run != m_runs.end() && std::get<0>(run->first) == slice.machine() &&
               std::get<1>(run->first) == slice.entity();
    }

private:
    struct Run {
        Tick since = 0;
        Tick lastSeen = 0;
        bool settled = false; ///< Told, or not to be.
    };

    const Evidence& m_evidence;
    Least m_least;
    std::map<std::tuple<MachineId, EntityId, std::uint64_t>, Run> m_runs;
};

} // namespace walkerscope::analysis
