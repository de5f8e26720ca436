#include "inspector/walker/checks/WalkerChecks.h"

namespace walkerscope::analysis::checks {
namespace {

class CollapseSide : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        if (evidence().isServer(slice.machine()))
            return;
        const auto side = fields::wreck::side;
        const auto serverSide = [&](int row) {
            return evidence().onServer(slice.entity(), side, slice.tick(row)).value_or(0);
        };
        const RowMask wrecked =
            slice.where(side, [](auto value) { return value != 0; }) & backed(slice, {side.id}) & rows;
        const RowMask comparable = rowsWhere(wrecked, [&](int row) { return serverSide(row) != 0; });
        const RowMask differs = rowsWhere(comparable, [&](int row) { return slice.get(side, row) != serverSide(row); });
        const Truth truth = Truth::of(differs, comparable | (backed(slice, {side.id}) & ~wrecked));
        countJudged(std::popcount(comparable));
        for (const auto& [tick, row] : m_episodes.follow(slice, rows, truth)) {
            if (recording().hasGap(*recording().server(), {tick - 1, tick}))
                continue;
            const bool right = serverSide(row) > 0;
            const auto seed = evidence().onServer(slice.entity(), fields::wreck::seed, tick);
            const auto sideName = [](bool isRight) { return isRight ? "right" : "left"; };
            const std::string seedText = seed ? fmt::format(" (seed {})", *seed) : "";
            report(slice.machine(), slice.entity(), tick,
                   "{entity} falls to the {0} on {machine}, but to the {1} on the server{2}.{3}", sideName(!right),
                   sideName(right), seedText, evidence().reportsEverything() ? perValueHint : "")
                .event = latestOf(slice, {walkerEvents.wreckCollapseBegan, walkerEvents.wreckBurntOut}, tick);
        }
    }

private:
    EpisodeTracker m_episodes{evidence(), EpisodeTracker::Least::OneTick};
};

} // namespace

CheckInfo collapseSide()
{
    const Explanation explanation{
        .title = "{entity} falls the wrong way on {machine}",
        .meaning = "The side is derived from the wreck's seed. The state's callback ran before the seed had arrived, "
                   "so the client used the old seed.",
        .fix =
            "Read the seed after all values of the update have arrived, or send the state and the seed as one value.",
        .marks = Explanation::Differences,
        .fields = {"wreck.side", "pose.roll"}};
    return {"collapse-side",
            Severity::Error,
            "A wreck falls to different sides on a client and on the server",
            explanation,
            {},
            {{Need::OnClient, {"wreck.side"}}, {Need::OnServer, {"wreck.side"}}},
            {"wreck.side", "pose.roll"},
            makeCheck<CollapseSide>,
            true};
}

} // namespace walkerscope::analysis::checks
