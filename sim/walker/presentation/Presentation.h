#pragma once

#include "sim/walker/Context.h"
#include "sim/walker/wreck/Posture.h"

namespace walkerscope::sim {

/// What a machine with a display shows and plays of one walker. Nothing is audible: sounds are events.
class Presentation {
public:
    /// For the starting state.
    void startWithBubble(bool standing) { m_bubble = standing; }
    void playJump(JumpKind kind, const EventId& cause, const Context& context);
    void flash(Vec3 direction, const EventId& cause, const Context& context);
    void beginWreckEffects(const EventId& cause, const Context& context);
    void runTimers(bool shieldStands, const Posture& posture, const Context& context);

    void record(State& state, bool nozzlesBurn, const Posture& posture, const Context& context) const;

private:
    /// Plays one sound at a time.
    struct Source {
        const char* name;
        Sound sound = Sound::None;
        Tick busyUntil = longAgo;

        Sound playing(Tick now) const { return now < busyUntil ? sound : Sound::None; }
    };

    /// A null source plays the sound free of any.
    void play(Sound sound, float length, Source* source, const EventId& cause, const Context& context);

    Source m_body{"body"};
    Source m_wreck{"wreck"};
    std::vector<Tick> m_freeSoundEnds;
    bool m_bubble = false;
    Tick m_flashEnd = longAgo;
    EventId m_effects;
};

/// The explosion's picture and sound, which need no copy of the walker.
void showExplosion(Vec3 position, const EventId& cause, const Context& context);

} // namespace walkerscope::sim
