#include "inspector/walker/checks/WalkerChecks.h"

namespace walkerscope::analysis::checks {
namespace {

using fields::body::velocity;

float kmhOf(float x, float z)
{
    return Vec3{x, 0, z}.length() * 3.6F;
}

class Overspeed : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        const RowMask owned = slice.where(fields::body::owner, std::identity()) & rows;
        if (owned == 0) {
            m_episodes.follow(slice, rows, {.fails = rows});
            return;
        }
        const Column& x = slice[velocity[0].id];
        const Column& z = slice[velocity[2].id];
        const Column& top = slice[fields::loadout::topSpeed.id];
        const RowMask known = backed(slice, {velocity[0].id, velocity[2].id, fields::loadout::topSpeed.id});
        const auto exceeds = [&](RowMask among, float share) {
            // The small constant allows for a top speed of 0.
            return rowsWhere(among, [&](int row) {
                return kmhOf(x.as<float>(row), z.as<float>(row)) > top.as<float>(row) * share + 0.001F;
            });
        };
        constexpr float judgedShare = 0.5F; // A slower walker does not exercise the limit.
        constexpr float allowedShare = 1.01F;
        const RowMask brisk = exceeds(owned & known, judgedShare);
        countJudged(std::popcount(brisk));
        const RowMask fast = exceeds(brisk, allowedShare);
        for (const auto& [tick, row] : m_episodes.follow(slice, rows, Truth::of(fast, known))) {
            // The episode may have begun in the chunk before, and be over by this row.
            const auto began = recording().frameAt(slice.machine(), tick);
            const Entity* walker = began ? began->entity(slice.entity()) : nullptr;
            if (!walker)
                continue;
            const State& state = walker->state;
            report(slice.machine(), slice.entity(), tick,
                   "{entity} moves at {0} km/h on {machine}, which owns its physics, but has a top speed of {1} km/h.",
                   formatNumber(kmhOf(state.orZero(velocity[0]), state.orZero(velocity[2])), 1),
                   formatNumber(state.orZero(fields::loadout::topSpeed), 1))
                .event =
                latestOf(slice, {commonEvents.input, walkerEvents.jumpPlayed, walkerEvents.moduleSpawned}, tick);
        }
    }

private:
    EpisodeTracker m_episodes{evidence(), EpisodeTracker::Least::TwoTicks};
};

} // namespace

CheckInfo overspeed()
{
    const Explanation explanation{
        .title = "{entity} exceeds its top speed",
        .meaning = "The leg drive only aims for the top speed, so a push or a slope carries the walker past it.",
        .fix = "Clamp the horizontal speed on the physics owner in every tick.",
        .marks = Explanation::Values};
    return {
        "overspeed",
        Severity::Error,
        "On its physics owner, a walker exceeds its top speed",
        explanation,
        {},
        {{Need::Anywhere, {"body.owner"}}, {Need::Anywhere, {"body.velocity"}}, {Need::Anywhere, {"loadout.topSpeed"}}},
        {"body.velocity.x", "body.velocity.z"},
        makeCheck<Overspeed>};
}

} // namespace walkerscope::analysis::checks
