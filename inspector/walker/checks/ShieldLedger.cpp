#include "inspector/walker/checks/WalkerChecks.h"

namespace walkerscope::analysis::checks {
namespace {

/// Recomputes each shield hit from the recording's tuning alone, and compares the result with the recorded figures.
class ShieldLedger : public Check {
public:
    using Check::Check;

    Answer judge(MachineId machine, const Event& hit) override
    {
        const std::string kind = hit.values.text(walkerEvents.shieldHit["damageKind"]);
        const auto damage = hit.values.number(walkerEvents.shieldHit["damage"]);
        const auto points = hit.values.number(walkerEvents.shieldHit["pointsBefore"]);
        const auto hold = header().tuningNumber("shield.hold_" + kind);
        const auto cost = kind == "energy" ? header().tuningNumber("shield.cost_energy")
                                           : header().tuningNumber("shield.cost_other").value_or(1);
        if (!damage || !points || !hold || !cost)
            return Answer::Done;

        countJudged();
        const bool filtered = *damage > 0 && *points > 0 && !hit.values.flag(walkerEvents.shieldHit["bypassed"]);
        const double absorbed = filtered ? std::min(*damage * *hold, *points / *cost) : 0;
        const double left = *points - absorbed * *cost;
        std::vector<std::pair<const char*, double>> due{
            {"absorbed", absorbed}, {"drained", absorbed * *cost}, {"passed", *damage - absorbed}};
        if (filtered)
            due.insert(due.begin(), {{"hold", *hold}, {"cost", *cost}});
        // A game's log has six digits.
        const double slack = 2e-5 * std::max({std::abs(*damage) * std::max(1.0F, *cost), 1.0});
        const double breakPoints = header().tuningNumber("shield.break_points").value_or(0.5);
        const double pointsSlack = slack + 2e-5 * std::abs(*points);
        if (std::abs(left - breakPoints) > pointsSlack)
            due.emplace_back("pointsAfter", filtered && left <= breakPoints ? 0 : left);

        for (const auto& [name, expected] : due) {
            const std::string_view key = name;
            const auto stated = hit.values.number(key);
            double allowed = slack;
            if (key == "hold" || key == "cost")
                allowed = 1e-5 * expected;
            else if (key == "pointsAfter")
                allowed = pointsSlack;
            if (stated && !(std::abs(*stated - expected) <= allowed)) {
                report(machine, hit,
                       "A hit of {0} {1} on {entity}, at {2} shield points, has {3} {4}, but the shield rules give "
                       "{5}.",
                       formatNumber(*damage), kind, formatNumber(*points), name, formatNumber(*stated, 4),
                       formatNumber(expected, 4));
                break;
            }
        }
        return Answer::Done;
    }
};

} // namespace

CheckInfo shieldLedger()
{
    const Explanation explanation{.title = "A hit's values do not add up",
                                  .meaning = "The absorbed and passed damage of this hit are not what the shield's "
                                             "rules give with the recording's tuning.",
                                  .fix = "Compare the hit's steps on the Shield instrument with the game's code, and "
                                         "check that the recording has the game's tuning.",
                                  .marks = Explanation::Values};
    return {"shield-ledger",
            Severity::Error,
            "A hit's values differ from what the shield rules give with the recording's tuning",
            explanation,
            {walkerEvents.shieldHit},
            {{Need::Anywhere, {walkerEvents.shieldHit.name}},
             {Need::Tuning, {"shield.hold_kinetic"}},
             {Need::Tuning, {"shield.hold_explosive"}},
             {Need::Tuning, {"shield.hold_energy"}},
             {Need::Tuning, {"shield.cost_energy"}}},
            {"shield.points"},
            makeCheck<ShieldLedger>};
}

} // namespace walkerscope::analysis::checks
