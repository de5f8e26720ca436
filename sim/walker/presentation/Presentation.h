#pragma once

#include "sim/walker/Context.h"
#include "sim/walker/wreck/Posture.h"

namespace walkerscope::sim {

/// One walker's visual effects and sounds on a machine with a display. Nothing is audible: sounds are only events.
class Presentation {
public:
    /// Sets whether the bubble is shown in the starting state.
    void startWithBubble(bool shown) { m_bubble = shown; }
    void playJump(JumpKind kind, const EventId& cause, const Context& context);
    void flash(Vec3 direction, const EventId& cause, const Context& context);
    void beginWreckEffects(const EventId& cause, const Context& context);
    void runTimers(bool shieldIsUp, const Posture& posture, const Context& context);

    void record(State& state, bool nozzlesBurn, const Posture& posture, const Context& context) const;

private:
    /// A sound source, which plays one sound at a time.
    struct Source {
        const char* name;
        Sound sound = Sound::None;
        Tick busyUntil = longAgo;

        Sound playing(Tick now) const { return now < busyUntil ? sound : Sound::None; }
    };

    /// Plays a sound. With a null source, it plays as an independent one-shot.
    void play(Sound sound, float length, Source* source, const EventId& cause, const Context& context);

    Source m_body{"body"};
    Source m_wreck{"wreck"};
    std::vector<Tick> m_freeSoundEnds;
    bool m_bubble = false;
    Tick m_flashEnd = longAgo;
    EventId m_effects;
};

/// Plays the explosion's effect and sound. This needs no copy of the walker.
void showExplosion(Vec3 position, const EventId& cause, const Context& context);

} // namespace walkerscope::sim
