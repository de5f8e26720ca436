#include "inspector/analysis/checks/Checks.h"

namespace walkerscope::analysis::checks {
namespace {

class WreckSkipped : public Check {
public:
    using Check::Check;

    void inspect(const Sheet& sheet, RowMask rows) override
    {
        if (!evidence().isServer(sheet.machine()))
            return;
        const RowMask intact =
            sheet.where(fields::wreck::state, [](auto state) { return state == WreckState::Intact; });
        const RowMask known = rows & backed(sheet, {fields::wreck::state.id});
        const RowMask byPoints = backed(sheet, {fields::hull::points.id});
        const RowMask byPercent = backed(sheet, {fields::hull::percent.id});
        const RowMask dead =
            (byPoints & sheet.where(fields::hull::points, [](float points) { return points <= 0; })) |
            (byPercent & sheet.where(fields::hull::percent, [](auto percent) { return percent == 0; }));
        countJudged(std::popcount(dead & known));
        for (const auto& onset :
             m_episodes.follow(sheet, rows, Truth::of(intact & dead, known & (byPoints | byPercent)))) {
            report(sheet.machine(), sheet.walker(), onset.tick,
                   "The hull of {walker} is at 0 on the server, yet it stays intact and never collapses.")
                .event = latestOf(sheet, {"input", "zone.damaged"}, onset.tick);
        }
    }

private:
    Episodes m_episodes{evidence(), Episodes::Least::TwoTicks};
};

} // namespace

CheckInfo wreckSkipped()
{
    return {"wreck-skipped",
            Severity::Error,
            "The hull is at 0 on the server, and the walker stays intact",
            {},
            {{Need::OnServer, {"hull.points", "hull.percent"}}, {Need::OnServer, {"wreck.state"}}},
            {"hull.percent", "wreck.state"},
            makeCheck<WreckSkipped>};
}

} // namespace walkerscope::analysis::checks
