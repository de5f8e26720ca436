#include "sim/walker/scripted/ScriptedWalker.h"

#include "protocol/walker/Anatomy.h"
#include "protocol/walker/toml/ModuleReader.h"
#include "sim/walker/body/Mover.h"
#include "sim/walker/body/Rig.h"

namespace walkerscope::sim {
namespace {

/// The scripts implement the brake, the damper and the speed limiter, so this has none.
Rules rulesOfLegs(const Header& header)
{
    Rules rules;
    for (const TuningKey& key : tuningKeys()) {
        const auto given = header.tuningNumber(key.key);
        if (given && key.numbers(rules.tuning).size() == 1)
            *key.numbers(rules.tuning)[0] = std::clamp(*given, key.least, key.most);
    }
    rules.tuning.jump.brakeHeight = -std::numeric_limits<float>::infinity();
    rules.flaws.add(Flaw::NoSpeedLimiter);
    rules.flaws.add(Flaw::NoLandingDamper);
    return rules;
}

class WalkerBody : public scripted::Body {
public:
    WalkerBody(World& world, const Context& context, const BodySample& start, Tick sampleTicks,
               std::vector<WalkerBody*>& all)
        : m_context(context), m_mover(world, context.walker(), start, sampleTicks),
          m_rig(world, context.walker(), context.tuning()), m_all(all)
    {
        all.push_back(this);
    }
    WalkerBody(const WalkerBody&) = delete;
    WalkerBody& operator=(const WalkerBody&) = delete;
    ~WalkerBody() override { std::erase(m_all, this); }

    void setOwner(bool owner) override
    {
        m_mover.setOwner(owner);
        m_velocity.reset();
    }
    void drive(float throttle, float steer) override { m_mover.drive({throttle, steer}); }
    Motion motion() const override { return {m_mover.motion().root, m_velocity.value_or(m_mover.motion().velocity)}; }
    void setVelocity(Vec3 velocity) override { m_velocity = m_mover.owner() ? std::optional(velocity) : std::nullopt; }
    std::any sample() const override { return m_mover.sample(); }
    void receive(const std::any& sample) override { m_mover.receive(std::any_cast<const BodySample&>(sample)); }

    void record(State& state) override
    {
        const float shown = state.get(fields::loadout::topSpeed).value_or(m_context.tuning().loadout.baseSpeed);
        m_topSpeed = std::isfinite(shown) ? std::clamp(shown, 0.0F, 1000.0F) / 3.6F : 0;
        m_isParked = state.get(fields::body::parked).value_or(false);
        const auto spring = state.get(fields::rig::spring);
        m_mover.record(state, m_context.now());
        m_rig.record(state);
        if (spring)
            state.set(fields::rig::spring, *spring);
    }

    void beforeStep()
    {
        if (m_velocity)
            m_mover.push(*std::exchange(m_velocity, {}) - m_mover.motion().velocity);
        m_mover.beforeStep(demands(), m_context);
        m_rig.beforeStep(m_mover.motion(), m_mover.sample().grounded, false, m_context.tuning());
    }
    void afterStep()
    {
        m_mover.afterStep(demands(), m_context);
        m_rig.afterStep(m_mover.motion(), m_mover.sample().grounded);
    }

private:
    Mover::Demands demands() const { return {m_isParked, m_topSpeed, false, false, m_noCause}; }

    Context m_context;
    Mover m_mover;
    Rig m_rig;
    std::vector<WalkerBody*>& m_all;
    std::optional<Vec3> m_velocity; ///< The velocity that a script has set in this tick.
    // The values that the scripts last gave through `show`.
    float m_topSpeed = 0;
    bool m_isParked = false;
    EventId m_noCause;
};

class WalkerBodies : public scripted::Bodies {
public:
    WalkerBodies(const Header& header, Tick sampleTicks)
        : m_terrain(header.terrain), m_rules(rulesOfLegs(header)),
          m_world(m_terrain, m_rules.tuning.world.gravity, {capsuleRadius, capsuleHeight}), m_sampleTicks(sampleTicks)
    {
    }

    std::unique_ptr<scripted::Body> make(EntityId entity, const Transform& start, const std::any& sample) override
    {
        BodySample first{.motion = {start}};
        first.motion.root.position.y += m_terrain.heightAt(start.position.x, start.position.z);
        return std::make_unique<WalkerBody>(m_world, Context(m_rules, m_log, entity),
                                            sample.has_value() ? std::any_cast<const BodySample&>(sample) : first,
                                            m_sampleTicks, m_bodies);
    }

    std::vector<Event> step(Tick now) override
    {
        m_log.now = now;
        std::ranges::for_each(m_bodies, &WalkerBody::beforeStep);
        m_world.step();
        std::ranges::for_each(m_bodies, &WalkerBody::afterStep);
        return std::exchange(m_log.events, {});
    }

private:
    const Terrain& m_terrain;
    Rules m_rules;
    EventLog m_log;
    World m_world;
    Tick m_sampleTicks;
    std::vector<WalkerBody*> m_bodies;
};

} // namespace

scripted::KindWithBody scriptedWalker()
{
    return {"walker",
            {"module"},
            [](const TomlTable& root, Header& header) { header.modules = readModules(root, Dialect::Profile); },
            [](const Header& header, Tick sampleTicks) { return std::make_unique<WalkerBodies>(header, sampleTicks); }};
}

} // namespace walkerscope::sim
