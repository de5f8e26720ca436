// What a tick of the simulation costs, against bare Bullet and against four times the walkers.
// The three take turns, a simulated second each, so that all meet the same load on the machine.

#include "sim/scenario/ScenarioText.h"
#include "sim/walker/WalkerSimulation.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <benchmark/benchmark.h>
#include <btBulletDynamicsCommon.h>
#include <fmt/format.h>

#include <ctime>
#include <deque>

namespace walkerscope {
namespace {

constexpr int rounds = 30;
constexpr int machineCount = 3;

/// Rows of 16, with room for each to walk its circle.
Vec3 startOf(int walker)
{
    const std::div_t cell = std::div(walker, 16);
    return Vec3{static_cast<float>(cell.rem - 8), 0, static_cast<float>(cell.quot - 8)} * 40;
}

/// Walkers circle on hills, a third owned by each machine, and each hops every ten seconds. Every machine has them all.
sim::WalkerScenario circlingWalkers(int count)
{
    std::string text = fmt::format("duration = {}\nterrain = 'hills'\n", rounds + 1);
    text += "[[client]]\nname = 'c1'\n[[client]]\nname = 'c2'\n";
    for (int i = 0; i < count; ++i) {
        const Vec3 start = startOf(i);
        text += fmt::format("[[walker]]\nname = 'w{}'\nposition = [{}, 0, {}]\ndriver = '{}'\n", i, start.x, start.z,
                            std::array{"", "c1", "c2"}[i % machineCount]);
        text += "loadout = [3, 1, 2, 4, 17]\n";
        text += fmt::format("[[action]]\nat = 0.1\ndo = 'drive'\nwalker = 'w{}'\nthrottle = 0.7\nsteer = 1\n", i);
        for (int second = 1 + i % 10; second <= rounds; second += 10)
            text += fmt::format("[[action]]\nat = {}\ndo = 'jump'\nwalker = 'w{}'\n", second, i);
    }
    return sim::parseWalkerScenario(text, "benchmark");
}

/// The baseline: one Bullet world whose boxes circle over a heightfield, each held up by four rays.
/// As in the simulation, only rays meet the terrain.
class HoveringBoxes {
public:
    HoveringBoxes(const Terrain& terrain, int count)
        : m_heights(centred(terrain)),
          m_groundShape(terrain.side + 1, terrain.side + 1, m_heights.data(), -heightRange, heightRange, 1, true)
    {
        m_groundShape.setLocalScaling({terrain.spacing, 1, terrain.spacing});
        m_ground.setCollisionShape(&m_groundShape);
        m_world.addCollisionObject(&m_ground, groundGroup, rayGroup);
        m_world.setGravity({0, -gravity, 0});
        for (int i = 0; i < count; ++i) {
            const Vec3 start = startOf(i);
            btRigidBody& box = m_boxes.emplace_back(1, nullptr, &m_boxShape);
            box.getWorldTransform().setOrigin({start.x, terrain.heightAt(start.x, start.z) + rideHeight, start.z});
            box.setActivationState(DISABLE_DEACTIVATION);
            box.setAngularVelocity({0, 0.7F, 0});
            m_world.addRigidBody(&box, boxGroup, boxGroup);
        }
    }

    ~HoveringBoxes()
    {
        for (btRigidBody& box : m_boxes)
            m_world.removeRigidBody(&box);
    }

    void step()
    {
        for (btRigidBody& box : m_boxes) {
            const btTransform& place = box.getWorldTransform();
            const btVector3 wanted = place.getBasis() * btVector3(0, 0, 8);
            box.applyCentralForce((wanted - box.getLinearVelocity()) * btVector3(6, 0, 6));
            for (const btVector3& corner : {btVector3(1, 0, 1), {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1}})
                hover(box, place * corner);
        }
        m_world.stepSimulation(sim::tickSeconds, 0);
    }

    /// The share of all rays so far that met the ground.
    double groundedShare() const { return static_cast<double>(m_hits) / static_cast<double>(m_rays); }

private:
    static constexpr float gravity = 9.81F;
    static constexpr float rideHeight = 2;
    static constexpr float heightRange = 32;
    static constexpr int groundGroup = 1;
    static constexpr int boxGroup = 2;
    static constexpr int rayGroup = 4;

    /// Bullet's heightfield has the origin in its middle.
    static std::vector<float> centred(const Terrain& terrain)
    {
        std::vector<float> heights;
        for (int row = -terrain.side / 2; row <= terrain.side / 2; ++row) {
            for (int column = -terrain.side / 2; column <= terrain.side / 2; ++column)
                heights.push_back(terrain.heightAtCorner(column, row));
        }
        return heights;
    }

    void hover(btRigidBody& box, const btVector3& from)
    {
        btCollisionWorld::ClosestRayResultCallback ray(from, from - btVector3(0, 2 * rideHeight, 0));
        ray.m_collisionFilterGroup = rayGroup;
        ray.m_collisionFilterMask = groundGroup;
        m_world.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
        ++m_rays;
        if (!ray.hasHit())
            return;
        ++m_hits;
        const float squeeze = rideHeight * (1 - 2 * ray.m_closestHitFraction);
        box.applyCentralForce({0, (gravity + 144 * squeeze - 24 * box.getLinearVelocity().y()) / 4, 0});
    }

    std::vector<float> m_heights;
    btHeightfieldTerrainShape m_groundShape;
    btCollisionObject m_ground;
    btBoxShape m_boxShape{{1.2F, 1, 1.2F}};
    std::deque<btRigidBody> m_boxes;
    btDefaultCollisionConfiguration m_configuration;
    btCollisionDispatcher m_dispatcher{&m_configuration};
    btDbvtBroadphase m_broadphase;
    btSequentialImpulseConstraintSolver m_solver;
    btDiscreteDynamicsWorld m_world{&m_dispatcher, &m_broadphase, &m_solver, &m_configuration};
    std::int64_t m_rays = 0;
    std::int64_t m_hits = 0;
};

/// The CPU time of a simulated second of `tick`, in microseconds for each tick.
template <typename Step>
double timeSecondOf(Step tick)
{
    const std::clock_t start = std::clock();
    for (int i = 0; i < sim::tickRate; ++i)
        tick();
    return static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC / sim::tickRate;
}

bool everyCopyMoves(const sim::WalkerSimulation& simulation)
{
    const auto moves = [](const Entity& walker) { return walker.state.get(fields::body::velocity)->length() > 1; };
    return std::ranges::all_of(simulation.frames(), [&](const Frame& frame) {
        return frame.entities.size() == simulation.scenario().walkers.size() &&
               std::ranges::all_of(frame.entities, moves);
    });
}

void simulationTick(benchmark::State& state)
{
    sim::WalkerSimulation few(circlingWalkers(64));
    sim::WalkerSimulation many(circlingWalkers(256));
    std::deque<HoveringBoxes> worlds;
    for (int i = 0; i < machineCount; ++i)
        worlds.emplace_back(few.header().terrain, 64);

    double bullet = 0;
    double ofFew = 0;
    double ofMany = 0;
    while (state.KeepRunning()) {
        bullet += timeSecondOf([&] { std::ranges::for_each(worlds, &HoveringBoxes::step); });
        ofFew += timeSecondOf([&] { few.step(); });
        ofMany += timeSecondOf([&] { many.step(); });
    }
    if (!everyCopyMoves(few) || !everyCopyMoves(many) || worlds.front().groundedShare() < 0.99)
        state.SkipWithError("the walkers or the boxes did not move as this benchmark assumes");

    state.counters["us/tick bullet"] = bullet / rounds;
    state.counters["us/tick 64"] = ofFew / rounds;
    state.counters["us/tick 256"] = ofMany / rounds;
    state.counters["64 / bullet (at most 2)"] = ofFew / bullet;
    state.counters["256 / 64 (at most 5)"] = ofMany / ofFew;
}

BENCHMARK(simulationTick)->Iterations(rounds)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace walkerscope

BENCHMARK_MAIN();
