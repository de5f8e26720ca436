#pragma once

#include "sim/walker/Context.h"
#include "sim/walker/replication/Replicated.h"

namespace walkerscope::sim {

/// Plays one walker's jumps on one machine.
class JumpPlayer {
public:
    struct Played {
        JumpKind kind;
        EventId event;
    };

    /// Marks a jump number as handled, without playing it.
    void setBaseline(std::uint32_t number) { m_seen = number; }
    /// Handles a change of the jump number, and returns the jumps played.
    std::vector<Played> play(const Replicated& values, bool newCopy, const EventId& cause, const Context& context);

    bool dipping(Tick now) const { return now < m_liftOffAt; }
    bool liftsOff(Tick now) const { return now == m_liftOffAt; }
    bool burning(Tick now) const { return now < m_burnEnd; }
    /// Returns the event of the latest jump played.
    const EventId& latest() const { return m_latest; }
    void record(State& state, Tick now) const;

private:
    std::uint32_t m_seen = 0;
    Tick m_liftOffAt = longAgo;
    Tick m_burnEnd = longAgo;
    EventId m_latest;
};

} // namespace walkerscope::sim
