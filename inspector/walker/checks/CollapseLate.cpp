#include "inspector/walker/checks/WalkerChecks.h"

namespace walkerscope::analysis::checks {
namespace {

class CollapseLate : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        if (evidence().isServer(slice.machine()))
            return;
        const RowMask timed = backed(slice, {fields::wreck::time.id, fields::wreck::state.id});
        const RowMask collapsing =
            slice.where(fields::wreck::state, [](auto state) { return state == WreckState::Collapsing; });
        for (const auto& [tick, row] : m_collapses.follow(slice, rows, Truth::of(collapsing, timed))) {
            const auto copy = copies().originOf(slice.machine(), slice.entity(), tick);
            if (!copy)
                continue;
            const auto serverTime = collapseTimeOnServer(slice.entity(), copy->snapshot.first);
            if (!serverTime)
                continue;
            countJudged();
            const float ownTime = *slice.get(fields::wreck::time, row);
            // Allow two ticks, plus half a tick for rounding. A log may show a later snapshot than the copy began with.
            const float allowed = 2.5F + static_cast<float>(evidence().isFromLogs() ? evidence().ticksOf(0.25) : 0);
            if ((*serverTime - ownTime) * header().tickRate > allowed) {
                report(slice.machine(), slice.entity(), tick,
                       "{machine} began the collapse of {entity} at {0} s, when the server was already at {1} s{2}.",
                       formatNumber(ownTime),
                       formatNumber(collapseTimeOnServer(slice.entity(), tick).value_or(*serverTime)),
                       allowanceFor(*copy))
                    .event = latestOf(slice, {commonEvents.streamIn, walkerEvents.wreckCollapseBegan}, tick);
            }
        }
    }

private:
    /// Returns the server's collapse time at the tick, or nothing unless the walker is collapsing there.
    std::optional<float> collapseTimeOnServer(EntityId walker, Tick tick) const
    {
        if (evidence().onServer(walker, fields::wreck::state, tick) != WreckState::Collapsing)
            return std::nullopt;
        if (const auto time = evidence().onServer(walker, fields::wreck::time, tick))
            return time;
        const Bits collapsing = toBits(WreckState::Collapsing);
        const auto began = findTick(
            recording(), {*recording().server(), walker, fields::wreck::state.id}, {0, tick}, Direction::Forward,
            [&](const Summary& summary) { return summary.saw(collapsing); },
            [&](Bits bits) { return bits == collapsing; });
        return static_cast<float>(tick - began.value_or(tick)) / header().tickRate;
    }

    EpisodeTracker m_collapses{evidence(), EpisodeTracker::Least::OneTick};
};

} // namespace

CheckInfo collapseLate()
{
    const Explanation explanation{
        .title = "{machine} joined late and replayed the collapse",
        .meaning = "Only the wreck's state is replicated, so a client that joins during the collapse cannot tell how "
                   "far along it is.",
        .fix = "Replicate the time at which the collapse started, and begin the pose from there.",
        .marks = Explanation::Differences,
        .fields = {"wreck.time", "wreck.stagger", "wreck.blend", "wreck.rollBlend", "pose.pitch", "pose.roll"}};
    return {"collapse-late",
            Severity::Error,
            "A copy made during a collapse plays it from the start",
            explanation,
            {},
            {{Need::OnClient, {"wreck.time"}}, {Need::OnClient, {"wreck.state"}}, {Need::OnServer, {"wreck.state"}}},
            {"wreck.time", "pose.pitch"},
            makeCheck<CollapseLate>,
            true};
}

} // namespace walkerscope::analysis::checks
