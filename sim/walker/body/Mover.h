#pragma once

#include "sim/walker/Context.h"
#include "sim/walker/body/Legs.h"
#include "sim/walker/replication/Link.h"

namespace walkerscope::sim {

/// Moves one machine's body of one walker: by forces on the physics owner, and elsewhere by what the owner sent.
class Mover {
public:
    /// What the other systems ask of the body in one tick.
    struct Demands {
        bool parkLock;
        float topSpeed; ///< In m/s.
        bool liftOff;
        bool burning;
        const EventId& jump; ///< The latest one played.
    };

    /// Between samples the body takes `interpolationTicks` to reach the newest.
    Mover(World& world, EntityId walker, const BodySample& start, Tick interpolationTicks);

    /// A new owner carries on from the newest sample.
    void setOwner(bool owner);
    /// Ignored on the owner, and if it is not the newest.
    void receive(const BodySample& sample);

    // These wait for ownership, if it is on its way here.
    void drive(DriveInput input) { m_input = input; }
    void push(Vec3 velocity) { m_push += velocity; }
    /// Y is the height above the terrain.
    void teleport(Vec3 position, const EventId& cause) { m_teleport = {position, cause}; }

    void beforeStep(const Demands& demands, const Context& context);
    /// Limiter, damper and rescue.
    void afterStep(const Demands& demands, const Context& context);

    bool owner() const { return m_owner; }
    /// Where this machine shows the body.
    const Motion& motion() const { return m_motion; }
    /// The owner's latest word: this machine's own, or the newest received.
    const BodySample& sample() const { return m_sample; }
    void record(State& state, Tick now) const;

private:
    void interpolate();
    void applyImpulses(const Demands& demands, const Context& context);

    World& m_world;
    Body m_body;
    bool m_owner = false;
    Motion m_motion;
    BodySample m_sample;
    Tick m_interpolationTicks;
    Tick m_ticksToSample = 0;
    DriveInput m_input;
    Vec3 m_push;
    std::optional<std::pair<Vec3, EventId>> m_teleport;
    EventId m_displacedBy; ///< A teleport in this tick.
};

} // namespace walkerscope::sim
