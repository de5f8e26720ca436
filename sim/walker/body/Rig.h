#pragma once

#include "protocol/model/State.h"
#include "sim/physics/World.h"
#include "sim/walker/Tuning.h"

namespace walkerscope::sim {

/// The spring that carries the pelvis, and the walk cycle. Each machine runs its own; neither moves the body.
class Rig {
public:
    Rig(World& world, EntityId walker, const Tuning& tuning);

    /// Adds to the spring's speed in the next step; negative is down.
    void kick(float speed) { m_kick += speed; }
    void beforeStep(const Motion& motion, bool grounded, bool dipping, const Tuning& tuning);
    void afterStep(const Motion& motion, bool grounded);
    void record(State& state) const;

private:
    Spring m_spring;
    float m_kick = 0;
    float m_fallSpeed = 0; ///< The sink rate while the walker is in the air.
    float m_stride = 0;
    float m_gait = 0;
};

} // namespace walkerscope::sim
