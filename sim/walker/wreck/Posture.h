#pragma once

#include "sim/walker/Context.h"
#include "sim/walker/replication/Replicated.h"

namespace walkerscope::sim {

/// One machine's park crouch and collapse of one walker.
class Posture {
public:
    void startCrouched() { m_parkBlend = 1; }
    /// The handler of the wreck state. `serverTick` is when the server had these values.
    /// Returns the start of a collapse that this machine plays, or none.
    EventId applyWreckState(const Replicated& values, Tick serverTick, const EventId& cause, const Context& context);
    void runTimers(const Replicated& values, const Context& context);

    bool collapsing() const { return m_state == WreckState::Collapsing; }
    float time() const { return secondsOf(m_elapsed); }
    /// Whether the fall ends in this tick.
    bool hitsGround() const;
    void record(State& state, const Tuning& tuning) const;

private:
    WreckState m_state = WreckState::Intact;
    float m_parkBlend = 0; ///< Frozen once the collapse begins.
    int m_side = 0;
    Tick m_startedAt = 0;
    Tick m_elapsed = 0;
};

} // namespace walkerscope::sim
