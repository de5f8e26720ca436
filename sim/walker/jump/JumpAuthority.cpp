#include "sim/walker/jump/JumpAuthority.h"

#include "sim/walker/jump/JumpRules.h"

namespace walkerscope::sim {

EventId JumpAuthority::request(JumpKind kind, bool isDriver, Replicated& values, const EventId& cause,
                               const Context& context)
{
    const JumpFacts facts{kind,       isDriver, values.parkLock(), context.now() - m_acceptedAt, values.jumpKind,
                          values.fuel};
    const JumpVerdict verdict = judgeJump(facts, context.tuning());
    Values eventValues;
    if (verdict.refusal)
        eventValues.add("reason", verdict.refusal);
    else
        eventValues.add("jumpKind", nameOf(verdict.kind))
            .add("number", values.jumpNumber + 1)
            .add("cost", verdict.cost);
    eventValues.add("requested", nameOf(kind)).add("fuel", values.fuel);
    if (m_acceptedAt != longAgo)
        eventValues.add("sinceAccepted", secondsOf(facts.sinceAccepted));
    if (verdict.refusal) {
        context.note(walkerEvents.jumpRefused, cause, std::move(eventValues));
        return {};
    }

    m_acceptedAt = context.now();
    values.fuel -= verdict.cost;
    values.jumpKind = verdict.kind;
    values.recentKinds = static_cast<std::uint8_t>(values.recentKinds << 1 | (verdict.kind == JumpKind::Jet ? 1 : 0));
    ++values.jumpNumber;
    return context.note(walkerEvents.jumpAccepted, cause, std::move(eventValues));
}

void JumpAuthority::refuel(Replicated& values, const Context& context) const
{
    // No refuelling in the tick of a jet, so that the tick shows the jet's full cost.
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
