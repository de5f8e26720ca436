#include "sim/walker/wreck/Posture.h"

#include "sim/walker/wreck/WreckRules.h"

namespace walkerscope::sim {

EventId Posture::applyWreckState(const Replicated& values, Tick serverTick, const EventId& cause,
                                 const Context& context)
{
    m_state = values.wreckState;
    m_side = sideOfSeed(values.wreckSeed);
    Values eventValues = Values().add("seed", values.wreckSeed).add("side", m_side);
    if (m_state == WreckState::Exploded) {
        m_elapsed = std::max(m_elapsed, ticksOf(collapseTime));
        context.note(walkerEvents.wreckBurntOut, cause, std::move(eventValues));
        return {};
    }
    m_elapsed = context.has(Flaw::CollapseLate) ? 0 : serverTick - values.collapseStart;
    m_startedAt = context.now() - m_elapsed;
    return context.note(walkerEvents.wreckCollapseBegan, cause, eventValues.add("time", time()));
}

void Posture::runTimers(const Replicated& values, const Context& context)
{
    if (collapsing())
        m_elapsed = context.now() - m_startedAt;
    if (m_state != WreckState::Intact)
        return;
    const float step = 1 / static_cast<float>(std::max<Tick>(1, ticksOf(context.tuning().park.time)));
    const float target = values.parkLock() ? 1 : 0;
    // Half a step of slack, so that rounding never costs an extra tick.
    if (std::abs(target - m_parkBlend) < 1.5F * step)
        m_parkBlend = target;
    else
        m_parkBlend += values.parkLock() ? step : -step;
}

bool Posture::hitsGround() const
{
    return collapsing() && m_elapsed == ticksOf(collapseTime);
}

void Posture::record(State& state, const Tuning& tuning) const
{
    const CollapsePose pose = collapsePose(time(), m_side, m_parkBlend, tuning);
    state.set(fields::wreck::side, m_side);
    state.set(fields::wreck::time, time());
    state.set(fields::wreck::stagger, pose.stagger);
    state.set(fields::wreck::blend, pose.fall);
    state.set(fields::wreck::rollBlend, pose.rollBlend);
    state.set(fields::pose::parkBlend, pose.parkBlend);
    state.set(fields::pose::pitch, pose.pitch);
    state.set(fields::pose::roll, pose.roll);
    state.set(fields::pose::offset, pose.offset);
    state.set(fields::rig::kneeJerk, pose.kneeJerk);
    state.set(fields::rig::slump, pose.slump);
    state.set(fields::rig::armHang, pose.armHang);
}

} // namespace walkerscope::sim
