#include "sim/physics/Hills.h"
#include "tests/sim/Scene.h"
#include "tests/support/Main.h"

#include <fmt/format.h>

namespace walkerscope::test::combatTest {

namespace {

/// An autocannon (600), a pulse laser (1,000), a rocket pod (1,400), a marksman gun and a radar mast.
const std::string armed = "walker.atlas.loadout=[3, 1, 2, 4, 17]";

Step damage(double at, double amount, const char* kind = "kinetic")
{
    return {at, "damage", fmt::format("amount = {}, kind = '{}'", amount, kind)};
}

Step beamAlongZ(Vec3 from, double range = 800)
{
    return {1, "beam",
            fmt::format("from = [{}, {}, {}], direction = [0, 0, 1], range = {}, amount = 1000", from.x, from.y, from.z,
                        range)};
}

Step fire(double at, int hardpoint, const char* more = "")
{
    return {at, "fire", fmt::format("hardpoint = {}, target = 'brute'{}", hardpoint, more)};
}

} // namespace

class CombatTest : public QObject {
    Q_OBJECT

private slots:
    void theShieldFiltersAHit_data()
    {
        QTest::addColumn<double>("points");
        QTest::addColumn<double>("amount");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<double>("absorbed");
        QTest::addColumn<double>("left");
        QTest::newRow("rocket") << 18000.0 << 1300.0 << "explosive" << 1040.0 << 16960.0;
        QTest::newRow("energy costs double") << 18000.0 << 1000.0 << "energy" << 950.0 << 16100.0;
        QTest::newRow("too few points") << 500.0 << 1000.0 << "energy" << 250.0 << 0.0;
        QTest::newRow("0.4 left") << 900.4 << 1000.0 << "kinetic" << 900.0 << 0.0;
        QTest::newRow("0.5 left") << 900.5 << 1000.0 << "kinetic" << 900.0 << 0.0;
        QTest::newRow("0.75 left") << 900.75 << 1000.0 << "kinetic" << 900.0 << 0.75;
    }

    void theShieldFiltersAHit()
    {
        QFETCH(double, points);
        QFETCH(double, amount);
        QFETCH(QString, kind);
        QFETCH(double, absorbed);
        QFETCH(double, left);
        const Scene scene(1, {damage(1, amount, qPrintable(kind))}, {fmt::format("tuning.shield.points={}", points)});
        const Happening hit = scene.server().only("shield.hit");
        COMPARE_NEAR(hit.number("pointsBefore"), points, 1e-3);
        QCOMPARE(hit.number("absorbed"), absorbed);
        QCOMPARE(hit.number("drained"), absorbed * hit.number("cost"));
        QCOMPARE(hit.number("passed"), amount - absorbed);
        QCOMPARE(scene.server().number("shield.points", 60), left);
        QCOMPARE(scene.server().number("hull.points", 60), 20000 - (amount - absorbed));
        QCOMPARE(scene.server().number("shield.downLeft", 60), left == 0 ? 10 : 0);
    }

    void regenerationWaitsForFiveQuietSeconds()
    {
        // A hit with no damage does not count as a hit.
        const Scene scene(11, {damage(1, 1000), damage(2, 1000), damage(3, 0), damage(4, -500)});
        QCOMPARE(scene.server().spans("shield.points", "16200"), "120-419");
        QCOMPARE(scene.server().number("shield.points", 479), 16800);
        QCOMPARE(scene.server().number("shield.points", 660), 18000);
        QCOMPARE(scene.server().changes("shield.hits"), "0 1 2");
        QCOMPARE(scene.server().changes("hull.points"), "20000 19900 19800");
    }

    void aBrokenShieldPassesAllAndReturnsFromZero()
    {
        const Scene scene(12, {damage(1, 1000), damage(10, 300)}, {"tuning.shield.points=500"});
        QCOMPARE(scene.server().each("shield.hit", "passed"), "500 300");
        QCOMPARE(scene.server().spans("shield.points", "0"), "60-659");
        QCOMPARE(scene.server().number("shield.points", 660), 10);
        QCOMPARE(scene.on("c1").spans("shield.bubble", "false"), "63-662");
    }

    void onlyAChargeStrictlyInsideTheBubbleBypassesIt()
    {
        const auto chargeAt = [](const char* position) {
            return Step{1, "charge", fmt::format("amount = 500, position = {}", position)};
        };
        const Scene scene(1, {chargeAt("[5.9, 5, 0]"),
                              chargeAt("[6, 5, 0]"),
                              chargeAt("[0, 5, 6.4]"),
                              {1, "damage", "amount = 500, kind = 'explosive', from = [0, 5, 0]"},
                              damage(1, 500, "explosive")});
        QCOMPARE(scene.server().each("shield.hit", "bypassed"), "true false true false false");
        QCOMPARE(scene.server().each("shield.hit", "passed"), "500 100 500 100 100");
        const Scene turned(1, {chargeAt("[0, 5, 6.4]")}, {"walker.atlas.yaw=90"});
        QCOMPARE(turned.server().each("shield.hit", "bypassed"), "false");
    }

    void percentsRoundUp()
    {
        const Scene scene(3, {damage(1, 199), damage(2, 19800)}, {noShields});
        QCOMPARE(scene.on("c1").changes("hull.percent"), "100 1");
        QCOMPARE(Scene(2, {damage(1, 1300, "explosive")}).on("c1").changes("shield.percent"), "100 95");
    }

    void hitsInOneSnapshotShareAFlashInTheLastDirection()
    {
        const Scene scene(2,
                          {{61 / 60.0, "damage", "amount = 10, kind = 'kinetic', from = [0, 50, 0]"},
                           {62 / 60.0, "damage", "amount = 10, kind = 'kinetic', from = [0, 5, 50]"}},
                          {listenServer, "walker.atlas.yaw=90"});
        QCOMPARE(scene.server().ticks("bubble.flashed"), Ticks({61, 62}));
        COMPARE_NEAR((scene.on("c1").only("bubble.flashed").vector("direction") + axisX).length(), 0, 1e-5);
        QCOMPARE(scene.on("c1").spans("show.flash", "0"), "0-65 96-120");
    }

    void aBeamIsTestedAgainstTheEllipsoid_data()
    {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<float>("x");
        QTest::addColumn<float>("z");
        QTest::addColumn<double>("range");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<double>("distance");
        QTest::newRow("head on") << "yaw=0" << 0.0F << -100.0F << 800.0 << "hit" << 93.5;
        QTest::newRow("turned") << "yaw=90" << 0.0F << -100.0F << 800.0 << "hit" << 94.0;
        QTest::newRow("crouched") << "parked=true" << 0.0F << -100.0F << 800.0 << "hit" << 93.5;
        QTest::newRow("moved") << "position=[0, 0, -10]" << 0.0F << -100.0F << 800.0 << "hit" << 83.5;
        QTest::newRow("off centre") << "yaw=0" << 3.0F << -100.0F << 800.0 << "hit" << 94.3708;
        QTest::newRow("beside") << "yaw=0" << 6.1F << -100.0F << 800.0 << "miss" << 0.0;
        QTest::newRow("short") << "yaw=0" << 0.0F << -100.0F << 93.0 << "out-of-range" << 93.5;
        QTest::newRow("past it") << "yaw=0" << 0.0F << 10.0F << 100.0 << "behind" << -16.5;
        QTest::newRow("within") << "yaw=0" << 0.0F << 6.0F << 100.0 << "inside" << 0.0;
    }

    void aBeamIsTestedAgainstTheEllipsoid()
    {
        QFETCH(QString, setting);
        QFETCH(float, x);
        QFETCH(float, z);
        QFETCH(double, range);
        QFETCH(QString, outcome);
        QFETCH(double, distance);
        const Scene scene(1, {beamAlongZ({x, 5, z}, range)}, {"walker.atlas." + setting.toStdString()});
        const Happening test = scene.server().only("beam.tested");
        QCOMPARE(test.text("outcome"), outcome);
        COMPARE_NEAR(test.event.values.number("distance").value_or(0), distance, 1e-3);
        QCOMPARE(scene.server().number("shield.points", 60), outcome == "hit" ? 16100 : 18000);
        QCOMPARE(scene.server().number("hull.points", 60), outcome == "hit" ? 19950 : 20000);
    }

    void aBeamStopsAtTheNearestBubble()
    {
        for (const auto& [setting, nearest] :
             {std::pair{"walker.brute.position=[0, 0, 40]", "atlas"}, {"walker.brute.position=[0, 0, -40]", "brute"}}) {
            const Scene scene(2, {beamAlongZ({0, 5, -100})}, {setting});
            QCOMPARE(scene.server("").each("beam.tested", "outcome"), "hit hit");
            QCOMPARE(scene.server("").ticks("shield.hit"), Ticks{60});
            QCOMPARE(scene.server(nearest).only("beam.stopped").text("by"), "bubble");
            QCOMPARE(scene.on("c1").frame(63)->beams, scene.server().frame(60)->beams);
            QCOMPARE(scene.server().frame(89)->beams.size(), 1U);
            QCOMPARE(scene.server().frame(90)->beams.size(), 0U);
        }
    }

    void terrainStopsABeamOnlyIfItIsNearer()
    {
        const Scene scene(1, {{1, "beam", "from = [0, 3, -54], direction = [0, -0.6, 0.8], range = 800, amount = 1"},
                              {1, "beam", "from = [0, 35, -40], direction = [0, -0.6, 0.8], range = 800, amount = 1"}});
        QCOMPARE(scene.server("").each("beam.stopped", "by"), "terrain bubble");

        // Two walkers either side of the highest hill.
        const Terrain hills = sim::makeHills(1);
        const std::div_t top =
            std::div(static_cast<int>(std::ranges::max_element(hills.heights) - hills.heights.begin()), hills.side);
        const auto besideTop = [&](const char* walker, float metres) {
            return fmt::format("walker.{}.position=[{}, 0, {}]", walker, top.rem * hills.spacing + metres,
                               top.quot * hills.spacing);
        };
        const Scene hidden(1, {fire(1, 1)},
                           {armed, "terrain=hills", besideTop("atlas", -200), besideTop("brute", 200)});
        QCOMPARE(hidden.server("brute").only("beam.tested").text("outcome"), "hit");
        QCOMPARE(hidden.server("").only("beam.stopped").text("by"), "terrain");
        QCOMPARE(hidden.server("brute").changes("shield.points"), "18000");
    }

    void withNoBubbleInItsWayABeamHitsTheFirstBody()
    {
        const Scene scene(1, {beamAlongZ({0, 5, -100})}, {noShields});
        QCOMPARE(scene.server("").ticks("beam.tested"), Ticks());
        COMPARE_NEAR(scene.server().only("beam.stopped").number("distance"), 100 - capsuleRadius, 0.05);
        QCOMPARE(scene.server().number("hull.points", 60), 20000 - 1000);
        QCOMPARE(scene.server("brute").number("hull.points", 60), 20000);
    }

    void aBodyShieldsTheBubbleBehindIt()
    {
        const Scene scene = Scene::fromCase("beam-through-body");
        QCOMPARE(scene.server("front").only("beam.stopped").text("by"), "body");
        QCOMPARE(scene.server("front").number("hull.points", 59) - scene.server("front").number("hull.points", 60),
                 1000);
        QCOMPARE(scene.server("back").changes("shield.points"), "18000");
    }

    void aTeamMateStandsInALasersWay()
    {
        const Scene scene(
            1, {fire(1, 1)},
            {"walker=[{name = 'atlas', team = 'blue', loadout = [3, 1]}, {name = 'brute', position = [0, 0, 200]}, "
             "{name = 'mate', team = 'blue', position = [1.5, 0, 100]}]"});
        QCOMPARE(scene.server("mate").only("beam.stopped").text("by"), "body");
        QCOMPARE(scene.server("brute").changes("shield.points"), "18000");
    }

    void aLaserOnABubbleMeetsTheArmourAndTheZoneBehindIt()
    {
        const Scene scene = Scene::fromCase("beam-at-leg");
        const View target = scene.server("brute");
        QCOMPARE(target.only("beam.stopped").text("by"), "bubble");
        const Happening armour = target.only("armour.hit");
        QCOMPARE(armour.text("zone"), "left-leg");
        QCOMPARE(target.only("shield.hit").number("damage"), armour.number("damage") - 150);
        COMPARE_NEAR(target.number("hull.leftLegDamage", 60), (armour.number("damage") - 150) * 0.05, 1e-3);
        QCOMPARE(target.changes("hull.points"), "20000");
        QCOMPARE(Scene(1, {fire(1, 1)}, {armed}).server("brute").each("shield.hit", "damage"), "900");
    }

    void whatPassesABubbleGoesToTheZoneBehindItOrElseTheHull()
    {
        // The second is low, but beside the body. The third ends between the bubble and the body.
        const Scene scene(1, {beamAlongZ({1, 3, -100}), beamAlongZ({4, 3, -100}), beamAlongZ({-1, 3, -100}, 95)});
        QCOMPARE(scene.server().each("beam.stopped", "by"), "bubble bubble bubble");
        QCOMPARE(scene.server().each("zone.damaged", "zone"), "right-leg hull left-leg");
        QCOMPARE(scene.server().each("shield.hit", "damage"), "1000 1000 1000");
    }

    void aLaserIgnoresTheBubblesOfItsOwnTeam()
    {
        const Scene enemies(1, {fire(1, 1)}, {armed});
        QCOMPARE(enemies.server("brute").only("beam.stopped").text("by"), "bubble");
        QCOMPARE(enemies.server("brute").only("shield.hit").text("damageKind"), "energy");
        QCOMPARE(enemies.server().ticks("beam.tested"), Ticks());
        const Scene friends(1, {fire(1, 1)}, {armed, "walker.atlas.team=blue", "walker.brute.team=blue"});
        QCOMPARE(friends.server("brute").only("beam.stopped").text("by"), "body");
    }

    void projectilesFlyThenPassArmourAndShield()
    {
        const Scene scene(4, {fire(1, 0), fire(1, 2)}, {armed, "walker.atlas.gunner=c1"});
        const View target = scene.server("brute");
        QCOMPARE(target.each("shield.hit", "damageKind"), "kinetic explosive");
        QCOMPARE(target.each("shield.hit", "damage"), "500 1300");
        QCOMPARE(target.each("shield.hit", "bypassed"), "false false");
        QCOMPARE(target.each("zone.damaged", "attacker"), "c1 c1");
        // From the muzzle to the body, not to the bubble, is about 194 m.
        COMPARE_NEAR(target.ticks("shield.hit").value(0), 62 + 194.0 / 700 * 60, 1);
        COMPARE_NEAR(target.ticks("shield.hit").value(1), 62 + 194.5 / 120 * 60, 1);
        for (const char* machine : {"server", "c2"}) {
            const View view = scene.on(machine);
            QCOMPARE(view.frame(70)->projectiles.size(), 2U);
            QVERIFY(view.frame(71)->projectiles[0].velocity.y < view.frame(70)->projectiles[0].velocity.y);
            QCOMPARE(view.frame(71)->projectiles[1].velocity, view.frame(70)->projectiles[1].velocity);
            QVERIFY(view.frame(240)->projectiles.empty());
        }
    }

    void theServerHitsAWalkerWhereItsOwnerHasMovedIt()
    {
        const Scene scene(
            1, {{0.5, "teleport", "position = [40, 0, 0]"}, beamAlongZ({0, 5, -100}, 150), beamAlongZ({40, 5, -100})},
            {c1Drives, noShields});
        QCOMPARE(scene.server("").each("beam.stopped", "by"), "nothing body");
    }

    void aRocketThatIsDodgedHitsTheGround()
    {
        const Scene scene(5, {fire(1, 2, ", zone = 'left-leg'"), {1.5, "teleport", "position = [90, 0, 0]", "brute"}},
                          {armed});
        COMPARE_NEAR(scene.server().only("projectile.landed").vector("position").y, 0, 0.01);
        QCOMPARE(scene.server("").ticks("armour.hit"), Ticks());
    }

    void aProjectileEndsAtItsRange()
    {
        const Scene scene(16, {fire(1, 2)}, {armed, "walker.brute.position=[0, 0, 1600]"});
        QCOMPARE(scene.server().frame(800)->projectiles.size(), 1U);
        QCOMPARE(scene.server().frame(815)->projectiles.size(), 0U);
        QCOMPARE(scene.server("brute").ticks("armour.hit"), Ticks());
    }

    void aLegHasItsOwnArmourAndOnlyCountsItsPoints()
    {
        const Scene scene(3, {fire(1, 0, ", zone = 'left-leg'"), fire(2, 1, ", zone = 'right-leg'")},
                          {armed, noShields});
        const View target = scene.server("brute");
        QCOMPARE(target.each("armour.hit", "zone"), "left-leg right-leg");
        QCOMPARE(target.changes("hull.leftLegDamage"), "0 450");
        QCOMPARE(target.changes("hull.rightLegDamage"), "0 850");
        QCOMPARE(target.changes("hull.points"), "20000");
    }

    void theServerRefusesAShotWithItsReason()
    {
        const Scene scene(5,
                          {fire(0.5, 0, ", client = 'c2'"),
                           fire(1, 4),
                           fire(1.5, 0),
                           fire(1.9, 0),
                           fire(2, 0),
                           {2.5, "set_module", "hardpoint = 1, index = 2"},
                           fire(2.6, 1),
                           {3, "park"},
                           fire(3.5, 0)},
                          {armed});
        QCOMPARE(scene.server().each("fire.refused", "reason"), "seat no-weapon reloading no-weapon parked");
        QCOMPARE(scene.server().ticks("weapon.fired"), Ticks({90, 120}));
    }
};

WALKERSCOPE_TEST(CombatTest)

} // namespace walkerscope::test::combatTest

#include "CombatTest.moc"
