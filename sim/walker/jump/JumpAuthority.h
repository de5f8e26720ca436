#pragma once

#include "sim/walker/Context.h"
#include "sim/walker/replication/Replicated.h"

namespace walkerscope::sim {

/// The server's side of one walker's jumps: cooldown and fuel.
class JumpAuthority {
public:
    /// Handles a jump request. If accepted, increments the jump number and returns the event. Otherwise records the
    /// refusal and returns an empty id.
    EventId request(JumpKind kind, bool isDriver, Replicated& values, const EventId& cause, const Context& context);
    void refuel(Replicated& values, const Context& context) const;
    void record(State& state, const Context& context) const;

private:
    Tick m_acceptedAt = longAgo;
};

} // namespace walkerscope::sim
