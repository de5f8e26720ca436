#include "protocol/model/FieldTable.h"
#include "sim/walker/loadout/LoadoutRules.h"
#include "sim/walker/shield/BeamTest.h"
#include "tests/sim/Scene.h"
#include "tests/support/Main.h"

#include <fmt/format.h>
#include <rapidcheck.h>

namespace walkerscope::test::propertyTest {

namespace {

/// Returns a random integer, both ends included. Even the first test case draws from the whole range.
int anyInteger(int least, int most)
{
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

float anyNumber(float least, float most)
{
    return least + (most - least) * static_cast<float>(anyInteger(0, 100'000)) / 100'000;
}

Vec3 anyVector(float least, float most)
{
    return {anyNumber(least, most), anyNumber(least, most), anyNumber(least, most)};
}

std::string anyOf(const std::vector<std::string>& choices)
{
    return *rc::gen::elementOf(choices);
}

/// Returns a random action within the first four seconds.
Step anyStep()
{
    const std::string seat =
        fmt::format("client = '{}', seat = '{}'", anyOf({"c1", "c2"}), seatNames[anyInteger(0, 2)]);
    const std::vector<std::pair<std::string, std::string>> actions{
        {"jump", ""},
        {"park", ""},
        {"unpark", ""},
        {"destroy", ""},
        {"board", seat},
        {"leave", seat},
        {"swap", fmt::format("hardpoint = {}, module = 'chain-gun'", anyInteger(0, 2))},
        {"set_module", fmt::format("hardpoint = {}, index = {}", anyInteger(0, 4), anyInteger(-2, 40))},
        {"damage", fmt::format("amount = {}, kind = 'energy', from = [9, 9, 9]", anyInteger(0, 12'000))},
        {"move", fmt::format("client = 'c2', position = [{}, 0, 0]", anyOf({"0", "5000"}))}};
    const auto& [verb, keys] = actions[anyInteger(0, static_cast<int>(actions.size()) - 1)];
    return {anyInteger(1, 240) / 60.0, verb, keys, anyOf({"atlas", "brute"})};
}

} // namespace

class PropertyTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        // Set RC_PARAMS to try other seeds or more cases.
        if (qEnvironmentVariableIsEmpty("RC_PARAMS"))
            qputenv("RC_PARAMS", "seed=1 max_success=100");
    }

    void settingASlotChangesNoOther()
    {
        QVERIFY(rc::check([] {
            const int before = anyInteger(0, (1 << 25) - 1);
            const int hardpoint = anyInteger(0, hardpointCount - 1);
            const int index = anyInteger(0, 31);
            const int after = sim::withSlot(before, hardpoint, index);
            for (int other = 0; other < hardpointCount; ++other)
                RC_ASSERT(slotOf(after, other) == (other == hardpoint ? index : slotOf(before, other)));
            RC_ASSERT((after >> 25) == 0);
        }));
    }

    void absorbedPlusPassedIsTheDamage()
    {
        QVERIFY(rc::check([] {
            const float damage = anyNumber(-1000, 30'000);
            const float points = std::max(0.0F, anyNumber(-2000, 18'000));
            const auto kind = static_cast<sim::DamageKind>(anyInteger(0, 2));
            const sim::ShieldResult hit = sim::filterHit(damage, kind, anyInteger(0, 4) == 0, points, {});
            RC_ASSERT(std::abs(hit.absorbed + hit.passed - damage) <= std::abs(damage) * 1e-6F);
            RC_ASSERT(hit.absorbed >= 0 && hit.drained <= points);
            RC_ASSERT(damage <= 0 || hit.passed > 0);
        }));
    }

    void aBeamsHitPointLiesOnTheEllipsoidInAnyOrientation()
    {
        QVERIFY(rc::check([] {
            sim::Tuning tuning;
            tuning.shield.centre = anyVector(-5, 5);
            tuning.shield.radii = anyVector(3, 12);
            const Transform root{anyVector(-200, 200), Quat::about(anyVector(-1, 1).normalised(), anyNumber(0, 360))};
            // The beam starts outside and aims at a point well inside.
            const Vec3 origin = root * (tuning.shield.centre + anyVector(-1, 1).normalised() * anyNumber(13, 150));
            const Vec3 target = root * (tuning.shield.centre + anyVector(-0.5F, 0.5F) * tuning.shield.radii);
            const Vec3 direction = (target - origin).normalised();

            const sim::BeamTest test = sim::testBeam(origin, direction, 800, root, tuning);
            RC_ASSERT(test.outcome == sim::BeamTest::Hit);
            RC_ASSERT(*test.distance < (target - origin).length());
            const Vec3 point = root.toLocal(origin + direction * *test.distance);
            RC_ASSERT(std::abs(((point - tuning.shield.centre) / tuning.shield.radii).length() - 1) < 2e-3F);
        }));
    }

    void onceTheNetworkIsQuietEveryClientEqualsTheServer()
    {
        QVERIFY(rc::check([] {
            std::vector<Step> steps{{4.5, "move", "client = 'c2', position = [0, 0, 0]"}};
            for (int count = anyInteger(0, 30); count > 0; --count)
                steps.push_back(anyStep());
            // The network is as bad at the end as at the start. Quick refills bring the last change forward.
            sim::WalkerSimulation simulation(Scene::stage(
                60, steps,
                {c1Drives, "walker.brute.parked=true", "walker.brute.position=[20, 0, 0]",
                 "tuning.shield.regen_rate=18000", "rules=" + anyOf({"published", "hardened"}),
                 "network.callback_order=" + anyOf({"after-all", "per-value"}),
                 fmt::format("seed={}", anyInteger(0, 1'000'000)), fmt::format("client.c2.join={}", anyInteger(0, 4)),
                 fmt::format("network.latency_ms={}", anyInteger(0, 400)),
                 fmt::format("network.jitter_ms={}", anyInteger(0, 200)),
                 fmt::format("network.loss={}", anyNumber(0, 0.6F))}));
            while (!simulation.finished())
                simulation.step();

            const auto frames = simulation.frames();
            RC_ASSERT(frames.size() == 3U);
            for (const Frame& client : frames.subspan(1)) {
                for (const Entity& walker : frames.front().entities) {
                    RC_ASSERT(client.entity(walker.id) != nullptr);
                    const State& copy = client.entity(walker.id)->state;
                    for (const BuiltinField& field : builtinFields()) {
                        if (field.info.replicated &&
                            !identical(*copy.value(field.info), *walker.state.value(field.info)))
                            RC_FAIL(client.machine + " differs in " + field.info.name + " of " + walker.name);
                    }
                }
            }
        }));
    }
};

WALKERSCOPE_TEST(PropertyTest)

} // namespace walkerscope::test::propertyTest

#include "PropertyTest.moc"
