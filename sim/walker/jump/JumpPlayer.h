#pragma once

#include "sim/walker/Context.h"
#include "sim/walker/replication/Replicated.h"

namespace walkerscope::sim {

/// One machine's playing of one walker's jumps.
class JumpPlayer {
public:
    struct Played {
        JumpKind kind;
        EventId event;
    };

    /// Takes a number as dealt with, without playing it.
    void setBaseline(std::uint32_t number) { m_seen = number; }
    /// The handler of the jump number.
    std::vector<Played> play(const Replicated& values, bool newCopy, const EventId& cause, const Context& context);

    bool dipping(Tick now) const { return now < m_liftOffAt; }
    bool liftsOff(Tick now) const { return now == m_liftOffAt; }
    bool burning(Tick now) const { return now < m_burnEnd; }
    /// The latest jump played.
    const EventId& latest() const { return m_latest; }
    void record(State& state, Tick now) const;

private:
    std::uint32_t m_seen = 0;
    Tick m_liftOffAt = longAgo;
    Tick m_burnEnd = longAgo;
    EventId m_latest;
};

} // namespace walkerscope::sim
