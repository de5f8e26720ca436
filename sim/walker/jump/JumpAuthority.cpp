#include "sim/walker/jump/JumpAuthority.h"

#include "sim/walker/jump/JumpRules.h"

namespace walkerscope::sim {

EventId JumpAuthority::request(JumpKind kind, bool isDriver, Replicated& values, const EventId& cause,
                               const Context& context)
{
    const JumpFacts facts{kind,       isDriver, values.parkLock(), context.now() - m_acceptedAt, values.jumpKind,
                          values.fuel};
    const JumpVerdict verdict = judgeJump(facts, context.tuning());
    Values figures;
    if (verdict.refusal)
        figures.add("reason", verdict.refusal);
    else
        figures.add("jumpKind", nameOf(verdict.kind)).add("number", values.jumpNumber + 1).add("cost", verdict.cost);
    figures.add("requested", nameOf(kind)).add("fuel", values.fuel);
    if (m_acceptedAt != longAgo)
        figures.add("sinceAccepted", secondsOf(facts.sinceAccepted));
    if (verdict.refusal) {
        context.note(walkerEvents.jumpRefused, cause, std::move(figures));
        return {};
    }

    m_acceptedAt = context.now();
    values.fuel -= verdict.cost;
    values.jumpKind = verdict.kind;
    values.recentKinds = static_cast<std::uint8_t>(values.recentKinds << 1 | (verdict.kind == JumpKind::Jet ? 1 : 0));
    ++values.jumpNumber;
    return context.note(walkerEvents.jumpAccepted, cause, std::move(figures));
}

void JumpAuthority::refuel(Replicated& values, const Context& context) const
{
    // The tick of a jet shows its whole cost.
    if (context.now() == m_acceptedAt && values.jumpKind == JumpKind::Jet)
        return;
    const auto& rule = context.tuning().jump;
    values.fuel = std::min(rule.fuelCapacity, values.fuel + rule.refuelRate / tickRate);
}

void JumpAuthority::record(State& state, const Context& context) const
{
    state.set(fields::jump::cooldownLeft,
              secondsLeft(m_acceptedAt + ticksOf(context.tuning().jump.cooldown), context.now()));
}

} // namespace walkerscope::sim
