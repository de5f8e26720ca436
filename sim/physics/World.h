#pragma once

// The only interface to the Bullet physics library.

#include "protocol/model/Frame.h"
#include "protocol/model/Terrain.h"
#include "sim/physics/Motion.h"

#include <memory>

class btRigidBody; // NOLINT(readability-identifier-naming): Bullet's name.

namespace walkerscope::sim {

struct RayHit {
    float fraction;  ///< 0 at the ray's start, 1 at its end.
    EntityId entity; ///< noEntity for the terrain.
};

struct Capsule {
    float radius;
    float height;
};

/// One machine's Bullet world. Bodies collide with each other; only rays hit the terrain.
class World {
public:
    /// Every body is an upright capsule of that size.
    World(const Terrain& terrain, float gravity, Capsule capsule);
    ~World();

    void step();
    std::optional<RayHit> castAtTerrain(Vec3 from, Vec3 to) const;
    /// Casts a ray at one entity's body, ignoring everything else.
    std::optional<RayHit> castAtBody(Vec3 from, Vec3 to, EntityId entity) const;
    /// Casts a ray and returns the first hit on the terrain or on any body except `ignored`.
    std::optional<RayHit> cast(Vec3 from, Vec3 to, EntityId ignored) const;
    float heightAboveTerrain(Vec3 point) const { return point.y - m_terrain.heightAt(point.x, point.z); }

private:
    friend class Body;
    friend class Spring;
    struct Bullet;

    const Terrain& m_terrain;
    std::unique_ptr<Bullet> m_bullet;
};

/// An entity's capsule in a World, which must outlive it. It is either dynamic (moved by forces) or kinematic.
class Body {
public:
    Body(World& world, EntityId entity, const Motion& motion);
    ~Body();

    /// Switches between dynamic (moved by forces) and kinematic (moved by setMotion()).
    void setDynamic(bool dynamic);
    Motion motion() const;
    void setMotion(const Motion& motion);

    // The following functions are for a dynamic body.
    void setVelocity(Vec3 velocity);
    /// Applies an acceleration in the next step, in addition to gravity.
    void accelerate(Vec3 acceleration);
    /// Sets the angular velocity in radians per second. Contacts never rotate a body.
    void setSpin(Vec3 spin);

private:
    World& m_world;
    std::unique_ptr<btRigidBody> m_body;
};

/// A mass on a damped spring in a World, which must outlive it. It moves along one line and touches nothing.
class Spring {
public:
    /// `frequency` is in radians per second. Each entity may have one spring.
    Spring(World& world, EntityId entity, float frequency, float dampingRatio);
    ~Spring();

    /// Sets the rest position for the next step, and adds `kick` to the velocity.
    void drive(float rest, float kick);
    float travel() const;

private:
    struct Bullet;

    World& m_world;
    EntityId m_entity;
    float m_frequency;
    float m_dampingRatio;
    std::unique_ptr<Bullet> m_moving; ///< Null while the spring rests at 0, so that it costs no solver time.
};

} // namespace walkerscope::sim
