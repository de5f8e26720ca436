#include "sim/physics/World.h"

#include "sim/engine/Time.h"
#include "sim/physics/TerrainShape.h"

#include <btBulletDynamicsCommon.h>

namespace walkerscope::sim {
namespace {

// Bullet has no handedness of its own: the same arithmetic serves our left-handed world.
btVector3 toBullet(Vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

Vec3 fromBullet(const btVector3& vector)
{
    return {vector.x(), vector.y(), vector.z()};
}

btTransform toBullet(const Transform& transform)
{
    const Quat& rotation = transform.rotation;
    return btTransform({rotation.x, rotation.y, rotation.z, rotation.w}, toBullet(transform.position));
}

/// Tonnes. A power of two, so that a force that should cancel gravity does so exactly.
constexpr float mass = 64;
constexpr int dynamicGroup = 1;
constexpr int kinematicGroup = 2;
constexpr int springGroup = 4;

/// Rays are cut off here, whatever a beam's direction and range multiply to.
constexpr float longestRay = 50'000;

btDefaultCollisionConstructionInfo smallPools()
{
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = 64; // Bullet allocates more when it needs them.
    info.m_defaultMaxCollisionAlgorithmPoolSize = 64;
    return info;
}

/// Makes a capsule with its origin at the bottom, as the convex hull of two spheres.
btMultiSphereShape* makeCapsule(Capsule size)
{
    const btVector3 centres[] = {{0, size.radius, 0}, {0, size.height - size.radius, 0}};
    const btScalar radii[] = {size.radius, size.radius};
    return new btMultiSphereShape(centres, radii, 2);
}

struct NearestBody : btCollisionWorld::ClosestRayResultCallback {
    enum Choice { Only, AllBut };

    NearestBody(Vec3 from, Vec3 to, Choice chosen, EntityId named)
        : ClosestRayResultCallback(toBullet(from), toBullet(to)), choice(chosen), entity(static_cast<int>(named))
    {
    }

    bool needsCollision(btBroadphaseProxy* proxy) const override
    {
        const bool named = static_cast<const btCollisionObject*>(proxy->m_clientObject)->getUserIndex() == entity;
        return proxy->m_collisionFilterGroup != springGroup && named == (choice == Only);
    }

    Choice choice;
    int entity;
};

} // namespace

struct World::Bullet {
    Bullet(const Terrain& terrain, Capsule size) : groundShape(terrain), capsule(makeCapsule(size))
    {
        ground.setCollisionShape(&groundShape);
    }

    TerrainShape groundShape;
    btCollisionObject ground;
    std::unique_ptr<btMultiSphereShape> capsule;
    btDefaultCollisionConfiguration configuration{smallPools()};
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

World::World(const Terrain& terrain, float gravity, Capsule capsule)
    : m_terrain(terrain), m_bullet(std::make_unique<Bullet>(terrain, capsule))
{
    m_bullet->world.setGravity({0, -gravity, 0});
    // Extend bounding boxes ahead by half their size. Otherwise each moving body is reinserted in the tree every tick.
    m_bullet->broadphase.setVelocityPrediction(1);
}

World::~World() = default;

void World::step()
{
    m_bullet->world.stepSimulation(tickSeconds, 0);
}

std::optional<RayHit> World::castAtTerrain(Vec3 from, Vec3 to) const
{
    constexpr float segmentLength = 24; // Metres of ray per query. A query visits all the cells under it.
    const float length = (to - from).length();
    if (!(length > 0) || !std::isfinite(length))
        return std::nullopt;
    const int segments = static_cast<int>(std::ceil(std::min(length, longestRay) / segmentLength));
    for (int i = 0; i < segments; ++i) {
        // The segments overlap, since Bullet misses a surface that lies exactly at a ray's end.
        const float first = static_cast<float>(i) * segmentLength / length;
        const float last = std::min(1.0F, first + (segmentLength + 1) / length);
        const btTransform start = toBullet(Transform{lerp(from, to, first)});
        const btTransform end = toBullet(Transform{lerp(from, to, last)});
        btCollisionWorld::ClosestRayResultCallback result(start.getOrigin(), end.getOrigin());
        btCollisionWorld::rayTestSingle(start, end, &m_bullet->ground, &m_bullet->groundShape,
                                        btTransform::getIdentity(), result);
        if (result.hasHit())
            return RayHit{first + (last - first) * result.m_closestHitFraction, noEntity};
    }
    return std::nullopt;
}

std::optional<RayHit> World::castAtBody(Vec3 from, Vec3 to, EntityId entity) const
{
    const float length = (to - from).length();
    if (!(length > 0) || !std::isfinite(length))
        return std::nullopt;
    NearestBody result(from, to, NearestBody::Only, entity);
    m_bullet->world.rayTest(result.m_rayFromWorld, result.m_rayToWorld, result);
    return result.hasHit() ? std::optional<RayHit>({result.m_closestHitFraction, entity}) : std::nullopt;
}

std::optional<RayHit> World::cast(Vec3 from, Vec3 to, EntityId ignored) const
{
    const float length = (to - from).length();
    if (!(length > 0) || !std::isfinite(length))
        return std::nullopt;
    const std::optional<RayHit> ground = castAtTerrain(from, to);
    const float reach = ground ? ground->fraction : std::min(1.0F, longestRay / length);
    NearestBody result(from, lerp(from, to, reach), NearestBody::AllBut, ignored);
    m_bullet->world.rayTest(result.m_rayFromWorld, result.m_rayToWorld, result);
    if (!result.hasHit())
        return ground;
    return RayHit{result.m_closestHitFraction * reach, static_cast<EntityId>(result.m_collisionObject->getUserIndex())};
}

Body::Body(World& world, EntityId entity, const Motion& motion)
    : m_world(world), m_body(std::make_unique<btRigidBody>(0, nullptr, world.m_bullet->capsule.get()))
{
    m_body->setUserIndex(static_cast<int>(entity));
    m_body->setFriction(0);
    m_body->setFlags(0); // No gyroscopic forces.
    setMotion(motion);
    setDynamic(false);
}

Body::~Body()
{
    m_world.m_bullet->world.removeRigidBody(m_body.get());
}

void Body::setDynamic(bool dynamic)
{
    btDiscreteDynamicsWorld& world = m_world.m_bullet->world;
    if (m_body->isInWorld())
        world.removeRigidBody(m_body.get());
    m_body->setMassProps(dynamic ? mass : 0, {0, 0, 0});
    m_body->updateInertiaTensor();
    m_body->setCollisionFlags(dynamic ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT);
    m_body->setAngularVelocity({0, 0, 0});
    if (dynamic)
        world.addRigidBody(m_body.get(), dynamicGroup, dynamicGroup | kinematicGroup);
    else
        world.addRigidBody(m_body.get(), kinematicGroup, dynamicGroup);
    m_body->forceActivationState(DISABLE_DEACTIVATION);
}

Motion Body::motion() const
{
    const btTransform& transform = m_body->getWorldTransform();
    const btQuaternion rotation = transform.getRotation();
    return {{fromBullet(transform.getOrigin()), {rotation.x(), rotation.y(), rotation.z(), rotation.w()}},
            fromBullet(m_body->getLinearVelocity())};
}

void Body::setMotion(const Motion& motion)
{
    btTransform transform = toBullet(motion.root);
    m_body->setWorldTransform(transform);
    m_body->setLinearVelocity(toBullet(motion.velocity));
    // Bullet derives a kinematic body's velocity from its previous transform. Set that transform to give the right
    // velocity, or a teleported body would fling its neighbours away.
    transform.getOrigin() -= toBullet(motion.velocity * tickSeconds);
    m_body->setInterpolationWorldTransform(transform);
    if (m_body->isInWorld() && !m_body->isKinematicObject())
        m_world.m_bullet->world.updateSingleAabb(m_body.get());
}

void Body::setVelocity(Vec3 velocity)
{
    m_body->setLinearVelocity(toBullet(velocity));
}

void Body::accelerate(Vec3 acceleration)
{
    m_body->applyCentralForce(toBullet(acceleration * mass));
}

void Body::setSpin(Vec3 spin)
{
    m_body->setAngularVelocity(toBullet(spin));
}

/// A unit mass attached to its own anchor, because Bullet's shared fixed body is a global that worlds on other threads
/// would also write. Each pair is placed away from other springs to keep the broadphase cheap.
struct Spring::Bullet {
    Bullet(btDiscreteDynamicsWorld& inWorld, float x) : world(inWorld)
    {
        const btTransform transform(btQuaternion::getIdentity(), {x, 0, 0});
        anchor.setWorldTransform(transform);
        weight.setWorldTransform(transform);
        weight.setFlags(BT_DISABLE_WORLD_GRAVITY);
        weight.setActivationState(DISABLE_DEACTIVATION);
        for (int axis = 0; axis < 6; ++axis)
            joint.setLimit(axis, 1, -1); // Free.
        joint.enableSpring(vertical, true);
        world.addRigidBody(&weight, springGroup, 0);
        world.addConstraint(&joint);
    }

    ~Bullet()
    {
        world.removeConstraint(&joint);
        world.removeRigidBody(&weight);
    }

    static constexpr int vertical = 1;
    btDiscreteDynamicsWorld& world;
    btEmptyShape shape;
    btRigidBody anchor{0, nullptr, &shape};
    btRigidBody weight{1, nullptr, &shape};
    btGeneric6DofSpring2Constraint joint{anchor, weight, btTransform::getIdentity(), btTransform::getIdentity()};
};

Spring::Spring(World& world, EntityId entity, float frequency, float dampingRatio)
    : m_world(world), m_entity(entity), m_frequency(frequency), m_dampingRatio(dampingRatio)
{
}

Spring::~Spring() = default;

void Spring::drive(float rest, float kick)
{
    if (rest == 0 && kick == 0) {
        // Below both of these the motion is invisible, so the spring is removed from the solver.
        constexpr float restTravel = 1e-3F;
        constexpr float restSpeed = 1e-2F;
        if (m_moving && std::abs(travel()) < restTravel && m_moving->weight.getLinearVelocity().length() < restSpeed)
            m_moving.reset();
    } else if (!m_moving) {
        m_moving = std::make_unique<Bullet>(m_world.m_bullet->world, 4 * static_cast<float>(m_entity));
        m_moving->joint.setStiffness(Bullet::vertical, m_frequency * m_frequency, false);
        m_moving->joint.setDamping(Bullet::vertical, 2 * m_dampingRatio * m_frequency, false);
    }
    if (!m_moving)
        return;
    m_moving->joint.setEquilibriumPoint(Bullet::vertical, rest);
    m_moving->weight.applyCentralImpulse({0, kick, 0});
}

float Spring::travel() const
{
    return m_moving ? m_moving->weight.getWorldTransform().getOrigin().y() : 0;
}

} // namespace walkerscope::sim
