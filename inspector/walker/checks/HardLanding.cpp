#include "inspector/walker/checks/WalkerChecks.h"

namespace walkerscope::analysis::checks {
namespace {

class HardLanding : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        const RowMask owned = slice.where(fields::body::owner, std::identity()) & rows;
        if (!m_height || !m_speed || owned == 0) {
            m_episodes.follow(slice, rows, {.fails = rows});
            return;
        }
        const auto vertical = fields::body::velocity[1];
        const RowMask known = backed(slice, {vertical.id, fields::body::height.id, fields::body::owner.id});
        RowMask landing = owned & known & slice.where(vertical, [&](float speed) { return -speed > *m_speed / 2; });
        if (landing != 0)
            landing &= slice.where(fields::body::height, [&](float height) { return height < *m_height; });
        countJudged(std::popcount(landing));
        const RowMask hard = rowsWhere(landing, [&](int row) { return -*slice.get(vertical, row) > *m_speed + 0.25F; });
        for (const auto& [tick, row] : m_episodes.follow(slice, rows, Truth::of(hard, known | ~owned))) {
            report(slice.machine(), slice.entity(), tick,
                   "{entity} falls at {0} m/s on {machine}, {1} m above the ground, where the damper allows {2} m/s.",
                   formatNumber(-*slice.get(vertical, row), 1), formatNumber(*slice.get(fields::body::height, row), 1),
                   formatNumber(*m_speed))
                .event = latestOf(
                slice,
                {commonEvents.input, walkerEvents.jumpPlayed, walkerEvents.brakeStarted, walkerEvents.brakeEnded},
                tick);
        }
    }

private:
    std::optional<float> m_height = header().tuningNumber("jump.damper_height");
    std::optional<float> m_speed = header().tuningNumber("jump.damper_speed");
    EpisodeTracker m_episodes{evidence(), EpisodeTracker::Least::OneTick};
};

} // namespace

CheckInfo hardLanding()
{
    const Explanation explanation{
        .title = "{entity} lands too hard",
        .meaning = "Near the ground, the damper should limit how fast the walker sinks. On the machine that owns the "
                   "physics, it did not.",
        .fix = "Below the damper's height, clamp the sink rate on the physics owner in every tick.",
        .marks = Explanation::Values,
        .fields = {"body.velocity.y"}};
    return {"hard-landing",
            Severity::Error,
            "On its physics owner, a walker falls faster near the ground than the damper allows",
            explanation,
            {},
            {{Need::Anywhere, {"body.owner"}},
             {Need::Anywhere, {"body.velocity.y"}},
             {Need::Anywhere, {"body.height"}},
             {Need::Tuning, {"jump.damper_height"}},
             {Need::Tuning, {"jump.damper_speed"}}},
            {"body.height", "body.velocity.y"},
            makeCheck<HardLanding>};
}

} // namespace walkerscope::analysis::checks
