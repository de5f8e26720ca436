#include "sim/walker/shield/ShieldRules.h"

namespace walkerscope::sim {

ShieldResult filterHit(float damage, DamageKind kind, bool fromInside, float points, const Tuning& tuning)
{
    const auto& rule = tuning.shield;
    const std::array holds{rule.holdKinetic, rule.holdExplosive, rule.holdEnergy};
    ShieldResult result{.outcome = ShieldResult::Absorbed,
                        .hold = holds[static_cast<std::size_t>(kind)],
                        .cost = kind == DamageKind::Energy ? rule.costEnergy : rule.costOther,
                        .passed = damage,
                        .pointsAfter = points};
    if (damage <= 0)
        result.outcome = ShieldResult::NoDamage;
    else if (points <= 0)
        result.outcome = ShieldResult::ShieldDown;
    else if (fromInside)
        result.outcome = ShieldResult::Bypassed;
    if (result.outcome != ShieldResult::Absorbed)
        return result;

    result.absorbed = std::min(damage * result.hold, points / result.cost);
    result.drained = result.absorbed * result.cost;
    result.passed = damage - result.absorbed;
    result.broke = points - result.drained <= rule.breakPoints;
    result.pointsAfter = result.broke ? 0 : points - result.drained;
    return result;
}

} // namespace walkerscope::sim
