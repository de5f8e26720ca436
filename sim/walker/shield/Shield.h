#pragma once

#include "sim/walker/Context.h"
#include "sim/walker/shield/ShieldRules.h"

namespace walkerscope::sim {

/// One walker's shield points and timers. Only the server has one.
class Shield {
public:
    explicit Shield(const Tuning& tuning) : m_points(tuning.shield.points) {}

    /// Filters a hit, and returns the result with its event.
    std::pair<ShieldResult, EventId> take(float damage, DamageKind kind, bool fromInside, const EventId& cause,
                                          const Context& context);
    void regenerate(const Context& context);
    /// Turns the shield off permanently.
    void disable();

    float points() const { return m_points; }
    void record(State& state, Tick now) const;

private:
    float m_points;
    Tick m_regenAt = longAgo;
    Tick m_downUntil = longAgo;
    bool m_disabled = false;
};

} // namespace walkerscope::sim
