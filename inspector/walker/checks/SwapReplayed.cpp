#include "inspector/analysis/checks/Checks.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::analysis::checks {
namespace {

class SwapReplayed : public Check {
public:
    using Check::Check;

    void inspect(const Sheet& sheet, RowMask rows) override
    {
        for (int hardpoint = 0; hardpoint < hardpointCount && !evidence().isServer(sheet.machine()); ++hardpoint) {
            const auto progress = fields::loadout::swapProgress[hardpoint];
            const Truth shown =
                Truth::of(sheet.where(progress, [](float at) { return at > 0; }), backed(sheet, {progress.id}));
            for (std::size_t i = 0; sheet.has(progress.id) && i < copies().made().size(); ++i) {
                const Tick snapshot = copies().made()[i].snapshot.first;
                const auto counter =
                    evidence().onServer(sheet.walker(), fields::loadout::swapCounter[hardpoint], snapshot);
                countJudged(counter.value_or(0) != 0 && wasIdle(sheet.walker(), hardpoint, snapshot) ? 1 : 0);
            }
            for (const auto& [tick, row] : m_bars.follow(sheet, rows, shown, hardpoint)) {
                const auto copy = copies().originOf(sheet.machine(), sheet.walker(), tick);
                if (copy && hadEnded(sheet, row, hardpoint, copy->snapshot.first)) {
                    Finding& finding = report(sheet.machine(), sheet.walker(), tick,
                                              "{machine} shows a progress bar on the {0} of {walker}, for a swap that "
                                              "had ended before it got its copy{1}.",
                                              hardpoints[hardpoint].name, allowanceFor(*copy));
                    finding.event = latestOf(sheet, {"stream.in", "swap.barStarted"}, tick);
                    finding.fields = {fmt::format("loadout.swapProgress.{}", hardpoint)};
                }
            }
        }
    }

private:
    /// Whether the swap whose bar shows in this row was over on the server at the snapshot.
    bool hadEnded(const Sheet& sheet, int row, int hardpoint, Tick snapshot) const
    {
        const WalkerId walker = sheet.walker();
        const auto counterField = fields::loadout::swapCounter[hardpoint];
        const auto counterThen = evidence().onServer(walker, counterField, snapshot);
        const auto counter =
            hasRow(backed(sheet, {counterField.id}), row)
                ? sheet.get(counterField, row)
                : onServerFrom(evidence(), walker, counterField, sheet.tick(row) + evidence().allowedSkew());
        return counterThen && counter == counterThen && wasIdle(walker, hardpoint, snapshot);
    }

    bool wasIdle(WalkerId walker, int hardpoint, Tick snapshot) const
    {
        const auto progress = fields::loadout::swapProgress[hardpoint];
        // A swap that has just begun is at 0 too, but not in the next sample.
        if (evidence().onServer(walker, progress, snapshot))
            return steadyValue(evidence(), *recording().server(), walker, progress, {snapshot, snapshot}) == 0.0F;
        const auto lastTickOf = [&](const char* kind) {
            const auto event =
                evidence().lastEvent(*recording().server(), walker, kind, {0, snapshot},
                                     [&](const Event& at) { return at.values.integer("hardpoint") == hardpoint; });
            return event ? event->tick : -1;
        };
        const Tick ended = std::max(lastTickOf("swap.finished"), lastTickOf("swap.cancelled"));
        return ended > lastTickOf("swap.started") && covers(recording(), *recording().server(), {ended, snapshot});
    }

    Episodes m_bars{evidence(), Episodes::Least::OneTick};
};

} // namespace

CheckInfo swapReplayed()
{
    return {"swap-replayed",
            Severity::Warning,
            "A new copy shows progress for a swap that had ended",
            {},
            {{Need::OnClient, {"loadout.swapProgress"}},
             {Need::OnServer, {"loadout.swapCounter"}},
             {Need::OnServer, {"loadout.swapProgress", "swap.finished", "swap.cancelled"}}},
            {},
            makeCheck<SwapReplayed>,
            true};
}

} // namespace walkerscope::analysis::checks
