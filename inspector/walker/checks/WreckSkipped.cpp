#include "inspector/walker/checks/WalkerChecks.h"

namespace walkerscope::analysis::checks {
namespace {

class WreckSkipped : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        if (!evidence().isServer(slice.machine()))
            return;
        const RowMask intact =
            slice.where(fields::wreck::state, [](auto state) { return state == WreckState::Intact; });
        const RowMask known = rows & backed(slice, {fields::wreck::state.id});
        const RowMask byPoints = backed(slice, {fields::hull::points.id});
        const RowMask byPercent = backed(slice, {fields::hull::percent.id});
        const RowMask dead =
            (byPoints & slice.where(fields::hull::points, [](float points) { return points <= 0; })) |
            (byPercent & slice.where(fields::hull::percent, [](auto percent) { return percent == 0; }));
        countJudged(std::popcount(dead & known));
        for (const auto& onset :
             m_episodes.follow(slice, rows, Truth::of(intact & dead, known & (byPoints | byPercent)))) {
            report(slice.machine(), slice.entity(), onset.tick,
                   "The hull of {entity} is at 0 on the server, yet it stays intact and never collapses.")
                .event = latestOf(slice, {commonEvents.input, walkerEvents.zoneDamaged}, onset.tick);
        }
    }

private:
    EpisodeTracker m_episodes{evidence(), EpisodeTracker::Least::TwoTicks};
};

} // namespace

CheckInfo wreckSkipped()
{
    const Explanation explanation{.title = "{entity} stands with its hull at 0",
                                  .meaning = "Only damage events start the collapse, and the hull reached 0 without "
                                             "one, as when a game master destroys the walker.",
                                  .fix =
                                      "Start the collapse when the hull's state becomes destroyed, whatever caused it.",
                                  .marks = Explanation::Values};
    return {"wreck-skipped",
            Severity::Error,
            "The hull is at 0 on the server, and the walker stays intact",
            explanation,
            {},
            {{Need::OnServer, {"hull.points", "hull.percent"}}, {Need::OnServer, {"wreck.state"}}},
            {"hull.percent", "wreck.state"},
            makeCheck<WreckSkipped>};
}

} // namespace walkerscope::analysis::checks
