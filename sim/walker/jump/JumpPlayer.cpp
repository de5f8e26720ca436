#include "sim/walker/jump/JumpPlayer.h"

namespace walkerscope::sim {
namespace {

constexpr std::uint32_t kindsRemembered = 8;
constexpr float stretchTime = 0.5F;

} // namespace

std::vector<JumpPlayer::Played> JumpPlayer::play(const Replicated& values, bool newCopy, const EventId& cause,
                                                 const Context& context)
{
    // A new copy does not catch up: the earlier jumps happened before it existed.
    const bool catchesUp = !context.has(Flaw::JumpSkipped) && !newCopy;
    const std::uint32_t count = std::min(values.jumpNumber - m_seen, catchesUp ? kindsRemembered : 1);
    std::vector<Played> played;
    for (std::uint32_t age = count; age-- > 0;) {
        const JumpKind older = (values.recentKinds >> age & 1) != 0 ? JumpKind::Jet : JumpKind::Hop;
        const JumpKind kind = age == 0 ? values.jumpKind : older;
        if (kind == JumpKind::Hop)
            m_liftOffAt = context.now() + ticksOf(context.tuning().jump.dipTime);
        else
            m_burnEnd = context.now() + ticksOf(context.tuning().jump.burnTime);
        m_latest = context.note(walkerEvents.jumpPlayed, cause,
                                Values().add("jumpKind", nameOf(kind)).add("number", values.jumpNumber - age));
        played.push_back({kind, m_latest});
    }
    m_seen = values.jumpNumber;
    return played;
}

void JumpPlayer::record(State& state, Tick now) const
{
    state.set(fields::jump::seen, m_seen);
    state.set(fields::jump::burnLeft, secondsLeft(m_burnEnd, now));
    const float stretch = secondsLeft(m_liftOffAt + ticksOf(stretchTime), now) / stretchTime;
    state.set(fields::rig::stretch, dipping(now) ? 0 : stretch);
}

} // namespace walkerscope::sim
