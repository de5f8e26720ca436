#include "inspector/walker/checks/WalkerChecks.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::analysis::checks {
namespace {

class SwapReplayed : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        for (int hardpoint = 0; hardpoint < hardpointCount && !evidence().isServer(slice.machine()); ++hardpoint) {
            const auto progress = fields::loadout::swapProgress[hardpoint];
            const Truth shown =
                Truth::of(slice.where(progress, [](float at) { return at > 0; }), backed(slice, {progress.id}));
            for (std::size_t i = 0; slice.has(progress.id) && i < copies().made().size(); ++i) {
                const Tick snapshot = copies().made()[i].snapshot.first;
                const auto counter =
                    evidence().onServer(slice.entity(), fields::loadout::swapCounter[hardpoint], snapshot);
                countJudged(counter.value_or(0) != 0 && wasIdle(slice.entity(), hardpoint, snapshot) ? 1 : 0);
            }
            for (const auto& [tick, row] : m_bars.follow(slice, rows, shown, hardpoint)) {
                const auto copy = copies().originOf(slice.machine(), slice.entity(), tick);
                if (copy && hadEnded(slice, row, hardpoint, copy->snapshot.first)) {
                    Finding& finding = report(slice.machine(), slice.entity(), tick,
                                              "{machine} shows a progress bar on the {0} of {entity}, for a swap that "
                                              "had ended before the walker streamed in{1}.",
                                              hardpoints[hardpoint].name, allowanceFor(*copy));
                    finding.event = latestOf(slice, {commonEvents.streamIn, walkerEvents.swapBarStarted}, tick);
                    finding.fields = {fmt::format("loadout.swapProgress.{}", hardpoint)};
                }
            }
        }
    }

private:
    /// Returns whether the swap whose bar shows in this row had ended on the server by the snapshot.
    bool hadEnded(const EntitySlice& slice, int row, int hardpoint, Tick snapshot) const
    {
        const EntityId walker = slice.entity();
        const auto counterField = fields::loadout::swapCounter[hardpoint];
        const auto counterThen = evidence().onServer(walker, counterField, snapshot);
        const auto counter =
            hasRow(backed(slice, {counterField.id}), row)
                ? slice.get(counterField, row)
                : onServerFrom(evidence(), walker, counterField, slice.tick(row) + evidence().allowedSkew());
        return counterThen && counter == counterThen && wasIdle(walker, hardpoint, snapshot);
    }

    bool wasIdle(EntityId walker, int hardpoint, Tick snapshot) const
    {
        const auto progress = fields::loadout::swapProgress[hardpoint];
        // A swap that has just begun is at 0 too, but not in the next sample.
        if (evidence().onServer(walker, progress, snapshot))
            return steadyValue(evidence(), *recording().server(), walker, progress, {snapshot, snapshot}) == 0.0F;
        const auto lastTickOf = [&](const EventKind& kind) {
            const auto event =
                evidence().lastEvent(*recording().server(), walker, kind, {0, snapshot}, [&](const Event& at) {
                    return at.values.integer(walkerEvents.swapBarStarted["hardpoint"]) == hardpoint;
                });
            return event ? event->tick : -1;
        };
        const Tick ended = std::max(lastTickOf(walkerEvents.swapFinished), lastTickOf(walkerEvents.swapCancelled));
        return ended > lastTickOf(walkerEvents.swapStarted) &&
               covers(recording(), *recording().server(), {ended, snapshot});
    }

    EpisodeTracker m_bars{evidence(), EpisodeTracker::Least::OneTick};
};

} // namespace

CheckInfo swapReplayed()
{
    const Explanation explanation{
        .title = "{machine} joined late and replayed an old swap",
        .meaning = "A new copy starts from swap counter 0, so the counter in its first snapshot looks like a swap that "
                   "has just begun.",
        .fix = "Take the counter in the first snapshot as already seen, or replicate the time at which the swap ends.",
        .marks = Explanation::Differences};
    return {
        "swap-replayed",
        Severity::Warning,
        "A new copy shows progress for a swap that had ended",
        explanation,
        {},
        {{Need::OnClient, {"loadout.swapProgress"}},
         {Need::OnServer, {"loadout.swapCounter"}},
         {Need::OnServer, {"loadout.swapProgress", walkerEvents.swapFinished.name, walkerEvents.swapCancelled.name}}},
        {},
        makeCheck<SwapReplayed>,
        true};
}

} // namespace walkerscope::analysis::checks
