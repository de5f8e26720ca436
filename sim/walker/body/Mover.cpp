#include "sim/walker/body/Mover.h"

#include "sim/walker/jump/JumpRules.h"

#include <utility>

namespace walkerscope::sim {

Mover::Mover(World& world, EntityId walker, const BodySample& start, Tick interpolationTicks)
    : m_world(world), m_body(world, walker, start.motion), m_motion(start.motion), m_sample(start),
      m_interpolationTicks(interpolationTicks)
{
}

void Mover::setOwner(bool owner)
{
    m_owner = owner;
    m_motion = m_sample.motion;
    m_ticksToSample = 0;
    m_body.setDynamic(owner);
    m_body.setMotion(m_motion);
    if (!owner)
        m_input = {};
}

void Mover::receive(const BodySample& sample)
{
    if (m_owner || sample.tick <= m_sample.tick)
        return;
    m_sample = sample;
    m_ticksToSample = m_interpolationTicks;
}

void Mover::interpolate()
{
    const Motion& target = m_sample.motion;
    if (m_ticksToSample <= 1) {
        m_ticksToSample = 0;
        m_motion = target;
    } else {
        const float share = 1 / static_cast<float>(m_ticksToSample--);
        m_motion.root.position = lerp(m_motion.root.position, target.root.position, share);
        m_motion.velocity = lerp(m_motion.velocity, target.velocity, share);
        if (m_motion.root.rotation != target.root.rotation)
            m_motion.root.rotation = nlerp(m_motion.root.rotation, target.root.rotation, share);
    }
    m_body.setMotion(m_motion);
}

void Mover::applyImpulses(const Demands& demands, const Context& context)
{
    m_displacedBy = {};
    if (m_teleport) {
        const Vec3 ground = m_teleport->first.horizontal();
        m_motion.root.position = m_teleport->first - axisY * m_world.heightAboveTerrain(ground);
        m_motion.velocity = {};
        m_body.setMotion(m_motion);
        m_displacedBy = m_teleport->second;
        m_teleport.reset();
    }
    m_motion.velocity += std::exchange(m_push, {});
    if (demands.liftOff)
        m_motion.velocity.y += context.tuning().jump.hopSpeed;
    m_body.setVelocity(m_motion.velocity);
}

void Mover::beforeStep(const Demands& demands, const Context& context)
{
    if (!m_owner) {
        interpolate();
        return;
    }
    applyImpulses(demands, context);
    const Tuning& tuning = context.tuning();
    const auto footing = probeGround(m_world, m_motion.root);
    const bool grip = footing && hasGrip(*footing, m_motion.velocity) && !demands.burning && !demands.liftOff;
    const DriveInput input = demands.parkLock || !grip ? DriveInput{} : m_input;

    Vec3 acceleration;
    if (footing)
        acceleration.y = suspension(*footing, m_motion.velocity, tuning);
    if (grip)
        acceleration += legDrive(m_motion, input.throttle, demands.topSpeed, tuning);
    if (demands.burning)
        acceleration += axisY * tuning.jump.jetUp + headingOf(m_motion.root.rotation) * tuning.jump.jetForward;

    const float height = m_world.heightAboveTerrain(m_motion.root.position);
    const bool braking = brakes(m_sample.braking, height, -m_motion.velocity.y, tuning);
    if (braking != m_sample.braking) {
        context.note(braking ? walkerEvents.brakeStarted : walkerEvents.brakeEnded, demands.jump,
                     Values().add("height", height).add("sinkRate", -m_motion.velocity.y));
    }
    if (braking)
        acceleration.y += tuning.jump.brakeUp;
    if (grip && !m_sample.grounded)
        context.note(walkerEvents.groundTouched, demands.jump, Values().add("sinkRate", -m_motion.velocity.y));

    m_body.accelerate(acceleration);
    m_body.setSpin(legSpin(m_motion.root.rotation, grip ? footing->normal : axisY, input.steer, tuning));
    m_sample.grounded = grip;
    m_sample.braking = braking;
}

void Mover::afterStep(const Demands& demands, const Context& context)
{
    if (!m_owner)
        return;
    const Tuning& tuning = context.tuning();
    m_motion = m_body.motion();
    Vec3& velocity = m_motion.velocity;

    const float speed = velocity.horizontal().length();
    if (speed > demands.topSpeed && !context.has(Flaw::NoSpeedLimiter))
        velocity = velocity.horizontal() * (demands.topSpeed / speed) + axisY * velocity.y;

    const float height = m_world.heightAboveTerrain(m_motion.root.position);
    m_sample.damping = damps(height, -velocity.y, tuning) && !context.has(Flaw::NoLandingDamper);
    if (m_sample.damping)
        velocity.y = -tuning.jump.damperSpeed;

    if (height < -tuning.jump.rescueDepth) {
        context.note(walkerEvents.groundRescued, m_displacedBy ? m_displacedBy : demands.jump,
                     Values().add("depth", -height));
        m_motion.root.position.y -= height;
        velocity.y = 0;
        m_body.setMotion(m_motion);
    }
    // The suspension approaches rest but never reaches it, so snap the velocity to zero.
    constexpr float restSpeed = 1e-4F;
    if (m_sample.grounded && velocity.length() < restSpeed)
        velocity = {};
    m_body.setVelocity(velocity);
    m_sample.tick = context.now();
    m_sample.motion = m_motion;
}

void Mover::record(State& state, Tick now) const
{
    state.set(fields::body::position, m_motion.root.position);
    state.set(fields::body::rotation, m_motion.root.rotation);
    state.set(fields::body::velocity, m_motion.velocity);
    state.set(fields::body::yaw, m_motion.root.rotation.yaw());
    state.set(fields::body::height, m_world.heightAboveTerrain(m_motion.root.position));
    state.set(fields::body::owner, m_owner);
    if (m_owner) {
        state.set(fields::body::throttle, m_input.throttle);
        state.set(fields::body::steer, m_input.steer);
    } else {
        state.set(fields::body::updateAge, now - m_sample.tick);
    }
}

} // namespace walkerscope::sim
