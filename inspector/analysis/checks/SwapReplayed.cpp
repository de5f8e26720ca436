#include "inspector/analysis/checks/Checks.h"
#include "protocol/Anatomy.h"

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
                Truth::of(sheet.where(progress, [](float at) { return at > 0; }), sheet.known(progress.id));
            for (const auto& [tick, row] : m_bars.follow(sheet, rows, shown, hardpoint)) {
                const auto birth = evidence().birthOf(sheet.machine(), sheet.walker(), tick);
                if (birth && hadEnded(sheet, row, hardpoint, birth->snapshot.first)) {
                    Finding& finding = report(sheet.machine(), sheet.walker(), tick,
                                              "{machine} shows a progress bar on the {0} of {walker}, for a swap that "
                                              "had ended before it got its copy{1}.",
                                              hardpoints[hardpoint].name, allowanceFor(*birth));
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
        auto counter = sheet.get(counterField, row);
        if (!counter)
            counter = evidence().onServer(walker, counterField, sheet.tick(row) + evidence().allowedSkew());
        if (!counterThen || counter != counterThen)
            return false;
        if (const auto progress = evidence().onServer(walker, fields::loadout::swapProgress[hardpoint], snapshot))
            return *progress == 0;
        const auto lastTickOf = [&](const char* kind) {
            const auto event =
                evidence().lastEvent(*recording().server(), walker, kind, {0, snapshot},
                                     [&](const Event& at) { return at.values.integer("hardpoint") == hardpoint; });
            return event ? event->tick : -1;
        };
        return std::max(lastTickOf("swap.finished"), lastTickOf("swap.cancelled")) > lastTickOf("swap.started");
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
            makeCheck<SwapReplayed>};
}

} // namespace walkerscope::analysis::checks
