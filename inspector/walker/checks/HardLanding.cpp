#include "inspector/analysis/checks/Checks.h"

namespace walkerscope::analysis::checks {
namespace {

class HardLanding : public Check {
public:
    using Check::Check;

    void inspect(const Sheet& sheet, RowMask rows) override
    {
        const RowMask owned = sheet.where(fields::body::owner, std::identity()) & rows;
        if (!m_height || !m_speed || owned == 0) {
            m_episodes.follow(sheet, rows, {.fails = rows});
            return;
        }
        const auto vertical = fields::body::velocity[1];
        const RowMask known = backed(sheet, {vertical.id, fields::body::height.id, fields::body::owner.id});
        RowMask landing = owned & known & sheet.where(vertical, [&](float speed) { return -speed > *m_speed / 2; });
        if (landing != 0)
            landing &= sheet.where(fields::body::height, [&](float height) { return height < *m_height; });
        countJudged(std::popcount(landing));
        const RowMask hard = rowsWhere(landing, [&](int row) { return -*sheet.get(vertical, row) > *m_speed + 0.25F; });
        for (const auto& [tick, row] : m_episodes.follow(sheet, rows, Truth::of(hard, known | ~owned))) {
            report(sheet.machine(), sheet.walker(), tick,
                   "{walker} sinks at {0} m/s on {machine}, {1} m above the ground, where the damper allows {2} m/s.",
                   figure(-*sheet.get(vertical, row), 1), figure(*sheet.get(fields::body::height, row), 1),
                   figure(*m_speed))
                .event = latestOf(sheet, {"input", "jump.played", "brake.started", "brake.ended"}, tick);
        }
    }

private:
    std::optional<float> m_height = header().tuningNumber("jump.damper_height");
    std::optional<float> m_speed = header().tuningNumber("jump.damper_speed");
    Episodes m_episodes{evidence(), Episodes::Least::OneTick};
};

} // namespace

CheckInfo hardLanding()
{
    return {"hard-landing",
            Severity::Error,
            "The physics owner sinks faster near the ground than the damper allows",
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
