#include "sim/walker/shield/Shield.h"

namespace walkerscope::sim {

std::pair<ShieldResult, EventId> Shield::take(float damage, DamageKind kind, bool fromInside, const EventId& cause,
                                              const Context& context)
{
    const auto& rule = context.tuning().shield;
    const ShieldResult result = filterHit(damage, kind, fromInside, m_points, context.tuning());
    const EventId event = context.note(walkerEvents.shieldHit, cause,
                                       Values()
                                           .add("outcome", ShieldResult::outcomeNames[result.outcome])
                                           .add("damage", damage)
                                           .add("damageKind", damageKindNames[static_cast<std::size_t>(kind)])
                                           .add("hold", result.hold)
                                           .add("cost", result.cost)
                                           .add("pointsBefore", m_points)
                                           .add("absorbed", result.absorbed)
                                           .add("drained", result.drained)
                                           .add("passed", result.passed)
                                           .add("pointsAfter", result.pointsAfter)
                                           .add("bypassed", result.outcome == ShieldResult::Bypassed));
    if (result.outcome == ShieldResult::Absorbed || result.outcome == ShieldResult::Bypassed)
        m_regenAt = context.now() + ticksOf(rule.regenDelay);
    m_points = result.pointsAfter;
    if (result.broke) {
        m_downUntil = context.now() + ticksOf(rule.downTime);
        context.note(walkerEvents.shieldBroken, event, Values().add("downTime", rule.downTime));
    }
    return {result, event};
}

void Shield::regenerate(const Context& context)
{
    const auto& rule = context.tuning().shield;
    if (!m_disabled && context.now() >= std::max(m_regenAt, m_downUntil))
        m_points = std::min(rule.points, m_points + rule.regenRate / tickRate);
}

void Shield::disable()
{
    m_points = 0;
    m_regenAt = longAgo;
    m_downUntil = longAgo;
    m_disabled = true;
}

void Shield::record(State& state, Tick now) const
{
    state.set(fields::shield::points, m_points);
    state.set(fields::shield::regenIn, secondsLeft(std::max(m_regenAt, m_downUntil), now));
    state.set(fields::shield::downLeft, secondsLeft(m_downUntil, now));
}

} // namespace walkerscope::sim
