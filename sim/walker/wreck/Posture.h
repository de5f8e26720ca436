#pragma once

#include "sim/walker/Context.h"
#include "sim/walker/replication/Replicated.h"

namespace walkerscope::sim {

/// One walker's park crouch and collapse animation on one machine.
class Posture {
public:
    void startCrouched() { m_parkBlend = 1; }
    /// Handles a change of the wreck state. `serverTick` is when the server had these values. Returns the start event
    /// if this machine plays a collapse, or else an empty id.
    EventId applyWreckState(const Replicated& values, Tick serverTick, const EventId& cause, const Context& context);
    void runTimers(const Replicated& values, const Context& context);

    bool collapsing() const { return m_state == WreckState::Collapsing; }
    float time() const { return secondsOf(m_elapsed); }
    /// Returns true if the fall ends in this tick.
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
