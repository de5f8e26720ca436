#include "sim/walker/presentation/Presentation.h"

#include "sim/walker/wreck/WreckRules.h"

namespace walkerscope::sim {
namespace {

constexpr float impactSoundTime = 1.5F;

/// Records the sound request, and its start unless the source is busy. Returns true if the sound started.
bool noteSound(Sound sound, const char* source, Sound busyWith, const EventId& cause, const Context& context)
{
    const Values values = Values().add("sound", nameOf(sound)).add("source", source);
    const EventId request =
        context.note(walkerEvents.soundRequested, cause, Values(values).add("playing", nameOf(busyWith)));
    if (busyWith == Sound::None)
        context.note(walkerEvents.soundStarted, request, values);
    return busyWith == Sound::None;
}

} // namespace

void Presentation::play(Sound sound, float length, Source* source, const EventId& cause, const Context& context)
{
    const Sound busyWith = source ? source->playing(context.now()) : Sound::None;
    if (!noteSound(sound, source ? source->name : "free", busyWith, cause, context))
        return;
    const Tick end = context.now() + ticksOf(length);
    if (source)
        *source = {source->name, sound, end};
    else
        m_freeSoundEnds.push_back(end);
}

void Presentation::playJump(JumpKind kind, const EventId& cause, const Context& context)
{
    Source* source = context.has(Flaw::SharedSoundSource) ? &m_body : nullptr;
    if (kind == JumpKind::Hop)
        play(Sound::Hop, context.tuning().jump.hopSoundTime, source, cause, context);
    else
        play(Sound::Ignition, context.tuning().jump.burnTime, source, cause, context);
}

void Presentation::flash(Vec3 direction, const EventId& cause, const Context& context)
{
    m_flashEnd = context.now() + ticksOf(context.tuning().shield.flashTime);
    context.note(walkerEvents.bubbleFlashed, cause, Values().add("direction", direction));
}

void Presentation::beginWreckEffects(const EventId& cause, const Context& context)
{
    m_effects = context.note(walkerEvents.wreckEffects, cause);
}

void Presentation::runTimers(bool shieldIsUp, const Posture& posture, const Context& context)
{
    if (m_bubble != shieldIsUp) {
        m_bubble = shieldIsUp;
        context.note(m_bubble ? walkerEvents.bubbleShown : walkerEvents.bubbleHidden, {});
    }
    if (posture.hitsGround())
        play(Sound::Impact, impactSoundTime, nullptr, m_effects, context);
    if (!posture.collapsing())
        m_wreck.busyUntil = longAgo;
    else if (posture.time() >= collapseTime && m_wreck.playing(context.now()) == Sound::None)
        play(Sound::Fire, context.tuning().wreck.fuse, &m_wreck, m_effects, context);
    std::erase_if(m_freeSoundEnds, [&](Tick end) { return end <= context.now(); });
}

void Presentation::record(State& state, bool nozzlesBurn, const Posture& posture, const Context& context) const
{
    const Tick now = context.now();
    state.set(fields::shield::bubble, m_bubble);
    state.set(fields::show::flames, nozzlesBurn);
    state.set(fields::show::flash, std::min(1.0F, secondsLeft(m_flashEnd, now) / context.tuning().shield.flashTime));
    state.set(fields::show::sparks, posture.collapsing() && posture.time() < collapseTime);
    state.set(fields::show::smoke, posture.collapsing());
    state.set(fields::show::fire, posture.collapsing() && posture.time() >= collapseTime);
    state.set(fields::sound::body, m_body.playing(now));
    state.set(fields::sound::wreck, m_wreck.playing(now));
    state.set(fields::sound::free, std::min<std::int64_t>(std::ssize(m_freeSoundEnds), 255));
}

void showExplosion(Vec3 position, const EventId& cause, const Context& context)
{
    const EventId shown = context.note(walkerEvents.wreckExplosionShown, cause, Values().add("position", position));
    noteSound(Sound::Explosion, "free", Sound::None, shown, context);
}

} // namespace walkerscope::sim
