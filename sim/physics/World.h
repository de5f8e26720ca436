#pragma once

// The only door to Bullet.

#include "protocol/model/Frame.h"
#include "protocol/model/Terrain.h"
#include "sim/physics/Motion.h"

#include <memory>

class btRigidBody; // NOLINT(readability-identifier-naming): Bullet's name.

namespace walkerscope::sim {

struct RayHit {
    float fraction;  ///< Of the way from the ray's start to its end.
    EntityId entity; ///< noEntity for the terrain.
};

struct Capsule {
    float radius;
    float height;
};

/// One machine's Bullet world. Bodies collide with each other; the terrain meets only rays.
class World {
public:
    /// Every body is an upright capsule of that size.
    World(const Terrain& terrain, float gravity, Capsule capsule);
    ~World();

    void step();
    std::optional<RayHit> castAtTerrain(Vec3 from, Vec3 to) const;
    /// Through all else.
    std::optional<RayHit> castAtBody(Vec3 from, Vec3 to, EntityId entity) const;
    /// The first body or terrain.
    std::optional<RayHit> cast(Vec3 from, Vec3 to, EntityId ignored) const;
    float heightAboveTerrain(Vec3 point) const { return point.y - m_terrain.heightAt(point.x, point.z); }

private:
    friend class Body;
    friend class Spring;
    struct Bullet;

    const Terrain& m_terrain;
    std::unique_ptr<Bullet> m_bullet;
};

/// An entity's capsule in a World, which must outlive it. It is either moved by forces, or placed from outside.
class Body {
public:
    Body(World& world, EntityId entity, const Motion& motion);
    ~Body();

    /// Lets forces move it, or stops them.
    void setDynamic(bool dynamic);
    Motion motion() const;
    void place(const Motion& motion);

    // For a dynamic body.
    void setVelocity(Vec3 velocity);
    /// For the next step, on top of gravity.
    void accelerate(Vec3 acceleration);
    /// In radians a second. Contacts never turn a body.
    void setSpin(Vec3 spin);

private:
    World& m_world;
    std::unique_ptr<btRigidBody> m_body;
};

/// A mass on a damped spring in a World, which must outlive it. It moves along one line and touches nothing.
class Spring {
public:
    /// `frequency` is in radians a second. Each entity may have one.
    Spring(World& world, EntityId entity, float frequency, float dampingRatio);
    ~Spring();

    /// For the next step: where the spring pulls to, and what is added to its speed.
    void drive(float rest, float kick);
    float travel() const;

private:
    struct Bullet;

    World& m_world;
    EntityId m_entity;
    float m_frequency;
    float m_dampingRatio;
    std::unique_ptr<Bullet> m_moving; ///< Null while it rests at 0, when it costs the solver nothing.
};

} // namespace walkerscope::sim
