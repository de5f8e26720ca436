#pragma once

#include "sim/walker/Context.h"
#include "sim/walker/body/Legs.h"
#include "sim/walker/replication/Link.h"

namespace walkerscope::sim {

/// Moves one walker's body on one machine: by forces on the physics owner, and elsewhere from the owner's samples.
class Mover {
public:
    /// The inputs from other systems to the body for one tick.
    struct Demands {
        bool parkLock;
        float topSpeed; ///< In m/s.
        bool liftOff;
        bool burning;
        const EventId& jump; ///< The event of the latest jump played.
    };

    /// On a non-owner, the body takes `interpolationTicks` to reach the newest sample.
    Mover(World& world, EntityId walker, const BodySample& start, Tick interpolationTicks);

    /// Gains or gives up physics ownership. A new owner continues from the newest sample.
    void setOwner(bool owner);
    /// Accepts a sample from the owner. It is ignored on the owner itself, and if it is not the newest.
    void receive(const BodySample& sample);

    // These inputs are kept until this machine becomes the owner, in case the transfer is still in flight.
    void drive(DriveInput input) { m_input = input; }
    void push(Vec3 velocity) { m_push += velocity; }
    /// Y is the height above the terrain.
    void teleport(Vec3 position, const EventId& cause) { m_teleport = {position, cause}; }

    void beforeStep(const Demands& demands, const Context& context);
    /// Applies the speed limiter and the landing damper, and lifts a body out of the ground.
    void afterStep(const Demands& demands, const Context& context);

    bool owner() const { return m_owner; }
    /// Returns where this machine shows the body.
    const Motion& motion() const { return m_motion; }
    /// Returns the owner's latest sample: this machine's own, or the newest received.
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
    EventId m_displacedBy; ///< The cause of a teleport in this tick, if any.
};

} // namespace walkerscope::sim
