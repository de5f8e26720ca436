#include "sim/physics/Hills.h"
#include "sim/walker/jump/JumpRules.h"
#include "tests/sim/Scene.h"
#include "tests/support/Main.h"

namespace walkerscope::test::movementTest {

namespace {

constexpr double gravity = 9.81;
const std::string noCooldown = "tuning.jump.cooldown=0";

Step dropFrom(double height)
{
    return {1, "teleport", "position = [0, " + std::to_string(height) + ", 0]"};
}

/// Returns the acceleration during the tick that ends at `tick`.
Vec3 accelerationAt(const View& view, int tick)
{
    return (view.vector("body.velocity", tick) - view.vector("body.velocity", tick - 1)) * 60;
}

} // namespace

class MovementTest : public QObject {
    Q_OBJECT

private slots:
    void everyPressRestartsTheDoubleTapWindow()
    {
        // The gaps are 26, 26 and 27 ticks, and 0.45 s is 27.
        const Scene scene(3, {{1, "jump"}, {86 / 60.0, "jump"}, {112 / 60.0, "jump"}, {139 / 60.0, "jump"}},
                          {c1Drives});
        QCOMPARE(scene.on("c1").each("jump.pressed", "jumpKind"), "hop jet jet hop");
        COMPARE_NEAR(scene.on("c1").events("jump.pressed").value(3).number("gap"), 0.45, 1e-6);
        QCOMPARE(scene.on("c1").ticks("request.sent"), Ticks({60, 86, 112, 139}));
    }

    void theServerRefusesAJumpWithItsReason()
    {
        const Scene scene(6,
                          {{0.5, "jump", "client = 'c2'"},
                           {1, "jump"},
                           {1.5, "unpark"},
                           {2, "jump"},
                           {239 / 60.0, "jump"},
                           {5, "destroy"},
                           {5.5, "jump"}},
                          {c1Drives, "walker.atlas.parked=true"});
        QCOMPARE(scene.server().each("jump.refused", "reason"), "seat parked cooldown parked");
        QCOMPARE(scene.server().ticks("jump.accepted"), Ticks{123});
        QCOMPARE(Scene(4, {{1, "jump"}, {3, "jump"}}).server().ticks("jump.accepted"), Ticks({60, 180}));
    }

    void oneJetSoonAfterAHopPassesTheCooldown()
    {
        const Scene thrice(2, {{1, "jump"}, {1.2, "jump"}, {1.4, "jump"}});
        QCOMPARE(thrice.server().each("jump.accepted", "jumpKind"), "hop jet");
        QCOMPARE(thrice.server().each("jump.refused", "reason"), "cooldown");

        const auto kindsWithThirdPressAt = [](int tick) {
            const Scene scene(2, {{1, "jump"}, {1.5, "jump"}, {tick / 60.0, "jump"}});
            return scene.server().each("jump.accepted", "jumpKind");
        };
        QCOMPARE(kindsWithThirdPressAt(101), "hop jet");
        QCOMPARE(kindsWithThirdPressAt(102), "hop");
    }

    void aJetWithoutFuelIsAHop()
    {
        const std::string dearJets = "tuning.jump.fuel_per_jet=101";
        const Scene scene(2, doubleTap, {dearJets, noCooldown});
        QCOMPARE(scene.server().each("jump.accepted", "requested"), "hop jet");
        QCOMPARE(scene.server().each("jump.accepted", "jumpKind"), "hop hop");
        QCOMPARE(scene.server().changes("jump.fuel"), "100");
        QCOMPARE(Scene(2, doubleTap, {dearJets}).server().each("jump.refused", "reason"), "cooldown");
    }

    void aJetCostsFuelThatRefills()
    {
        const Scene scene(9, doubleTap);
        QCOMPARE(scene.server().number("jump.fuel", 72), 65);
        QCOMPARE(scene.on("c1").number("jump.fuel", 75), 65);
        COMPARE_NEAR(scene.server().number("jump.fuel", 132), 70, 0.01);
        QCOMPARE(scene.on("c1").number("jump.fuel", 540), 100);
    }

    void aHopDipsThenLiftsOff()
    {
        const Scene scene(4, {{1, "jump"}});
        const View server = scene.server();
        QCOMPARE(server.spans("jump.phase", "dip"), "60-74");
        QCOMPARE(server.most("body.height", 0, 74), 0);
        QCOMPARE_LT(server.number("rig.spring", 74), -0.5);
        QCOMPARE(server.number("rig.stretch", 74), 0);
        QCOMPARE(server.number("rig.stretch", 75), 1);
        COMPARE_NEAR(server.number("body.velocity.y", 75), 5 - gravity / 60, 1e-4);
        QCOMPARE(server.changes("jump.phase"), "ground dip coast damper ground");
        QCOMPARE(scene.on("c1").ticks("jump.played"), Ticks{63});
        QCOMPARE(scene.on("c1").spans("jump.seen", "1"), "63-240");
    }

    void aJetPushesUpAndAlongTheHeading()
    {
        const Scene scene(4, doubleTap, {"walker.atlas.yaw=90"});
        const View server = scene.server();
        QCOMPARE(server.spans("jump.phase", "burn"), "72-167");
        QCOMPARE(scene.on("c1").spans("show.flames", "true"), "75-170");
        COMPARE_NEAR(server.number("jump.burnLeft", 72), 1.6, 1e-6);
        COMPARE_NEAR((accelerationAt(server, 167) - Vec3{6, 14 - gravity, 0}).length(), 0, 1e-3);
        COMPARE_NEAR((accelerationAt(server, 168) - Vec3{0, -gravity, 0}).length(), 0, 1e-3);
        // The hop was still dipping when the jet lit.
        COMPARE_NEAR(accelerationAt(server, 75).y / 60, 5, 0.1);
    }

    void theBrakingBurnNeedsBothHeightAndSinkRate()
    {
        const Scene high(8, {dropFrom(20)});
        const auto starts = high.server().events("brake.started");
        QCOMPARE_GE(starts.size(), 2);
        COMPARE_NEAR(starts[0].number("height"), 13.9, 0.1);
        COMPARE_NEAR(accelerationAt(high.server(), starts[0].tick).y, 20 - gravity, 1e-3);
        COMPARE_NEAR(high.server().events("brake.ended").value(0).number("sinkRate"), 2.91, 0.09);
        COMPARE_NEAR(starts[1].number("sinkRate"), 7.09, 0.09);
        QCOMPARE(high.server().changes("jump.fuel"), "100");
        // The other machines receive the update and show the flames.
        QCOMPARE(high.on("c1").text("jump.phase", starts[0].tick + 10), "brake");
        QCOMPARE(high.on("c1").text("show.flames", starts[0].tick + 10), "true");
    }

    void theDamperClampsTheSinkRateAndTheSpringShowsTheRest()
    {
        const Scene scene(5, {dropFrom(4)});
        const View server = scene.server();
        const int first = server.spans("jump.phase", "damper").section('-', 0, 0).toInt();
        QCOMPARE_GE(server.number("body.height", first - 1), 2);
        QCOMPARE_LT(server.number("body.height", first), 2);
        QCOMPARE_LT(server.number("body.velocity.y", first - 1), -6);
        QCOMPARE(server.least("body.velocity.y", first, 300), -3.5);
        QCOMPARE(server.only("ground.touched").number("sinkRate"), 3.5);
        for (const char* machine : {"server", "c1"}) {
            QVERIFY(scene.on(machine).changes("jump.phase").contains("damper"));
            QCOMPARE_LT(scene.on(machine).least("rig.spring", first, 300), -0.3);
            QCOMPARE(scene.on(machine).number("rig.spring", 300), 0);
        }
    }

    void burnWinsOverDamperAndDamperOverBrake()
    {
        QCOMPARE(sim::phaseOf({true, true, true, true, true}), JumpPhase::Burn);
        QCOMPARE(sim::phaseOf({false, true, true, true, true}), JumpPhase::Damper);
        QCOMPARE(sim::phaseOf({false, false, true, true, true}), JumpPhase::Brake);
    }

    void theRigsSpringSwingsAtItsFrequency()
    {
        // Released at lift-off, the spring rises through 0 once in each period of one second.
        const Scene scene(
            5, {{1, "jump"}},
            {"tuning.rig.spring_frequency=6.2832", "tuning.rig.spring_damping=0.05", "tuning.jump.hop_speed=40"});
        Ticks rises;
        for (int tick = 75; tick <= 300; ++tick) {
            if (scene.server().number("rig.spring", tick - 1) < 0 && scene.server().number("rig.spring", tick) >= 0)
                rises << tick;
        }
        QCOMPARE(rises.size(), 4);
        COMPARE_NEAR(rises[3] - rises[0], 180, 1);
    }

    void theRigsSpringSurvivesAnyFall()
    {
        const Scene scene(
            20, {dropFrom(900)},
            {"pitfalls=no-landing-damper", "tuning.rig.spring_frequency=40", "tuning.rig.spring_damping=1"});
        QCOMPARE_GT(scene.server().least("rig.spring", 0, 1200), -1.5);
        QCOMPARE_LT(scene.server().most("rig.spring", 0, 1200), 1.5);
        COMPARE_NEAR(scene.server().number("body.height", 1200), 0, 0.01);
    }

    void aRootDeepUnderTheTerrainIsLiftedOut()
    {
        const Scene deep(2, {dropFrom(-0.7)}, {c1Drives, "walker.atlas.parked=true"});
        COMPARE_NEAR(deep.on("c1").only("ground.rescued").number("depth"), 0.7, 0.05);
        QCOMPARE(deep.on("c1").number("body.height", 60), 0);
        QCOMPARE(deep.on("c1").most("body.height", 60, 120), 0);
        QCOMPARE(deep.causesOf(deep.on("c1").only("ground.rescued")), "c1:input c1:ground.rescued");
        QCOMPARE(deep.server().ticks("ground.rescued"), Ticks());

        const Scene shallow(3, {dropFrom(-0.55)});
        QCOMPARE(shallow.server().ticks("ground.rescued"), Ticks());
        COMPARE_NEAR(shallow.server().number("body.height", 180), 0, 0.01);
    }

    void aTeleportLeavesTheWalkerAtRest()
    {
        const Scene scene(1, {{0.1, "drive", "throttle = 1"}, dropFrom(10)});
        QCOMPARE_GT(scene.server().speed(59), 5);
        QCOMPARE(scene.server().speed(60), 0);
    }

    void soundsThatOverlapPlayFreeOfAnySource()
    {
        const Scene scene(3, doubleTap);
        QCOMPARE(scene.on("c1").each("sound.started", "sound"), "hop ignition");
        QCOMPARE(scene.on("c1").spans("sound.free", "2"), "75-92");
    }

    void theLegsDriveAtAShareOfTopSpeed()
    {
        const Scene scene(
            12, {{0.1, "drive", "throttle = 1"}, {4, "drive", "throttle = 0.5"}, {7, "drive", "throttle = -1"}},
            {"walker.atlas.loadout=[4, 0, 0, 0, 4]", "pitfalls=no-speed-limiter"});
        const View server = scene.server();
        COMPARE_NEAR(accelerationAt(server, 30).z, 6, 1e-3);
        COMPARE_NEAR(server.most("body.velocity.z", 0, 720) * 3.6, 40, 1e-3);
        COMPARE_NEAR(server.number("body.velocity.z", 400) * 3.6, 20, 1e-3);
        COMPARE_NEAR(server.number("body.velocity.z", 720) * 3.6, -20, 1e-3);
        QCOMPARE(server.number("rig.gait", 200), 1);
        QCOMPARE_NE(server.number("rig.stride", 200), server.number("rig.stride", 201));
    }

    void steeringRightTurnsZTowardX()
    {
        const Scene scene(2, {{1, "drive", "throttle = 1, steer = 1"}});
        COMPARE_NEAR(scene.server().number("body.yaw", 119), 40, 0.01);
        QCOMPARE_GT(scene.server().number("body.position.x", 119), 0.5);
    }

    void theParkLockStopsTheLegsAndCrouches()
    {
        const Scene scene(6, {{0.1, "drive", "throttle = 0.2, steer = 1"}, {1, "park"}, {4, "unpark"}});
        const View server = scene.server();
        QCOMPARE(server.speed(120), 0);
        QCOMPARE(server.number("body.yaw", 239), server.number("body.yaw", 60));
        QCOMPARE_GT(server.speed(300), 3);
        QCOMPARE(server.spans("pose.parkBlend", "1"), "149-239");
        QCOMPARE(server.number("pose.pitch", 200), 4);
        COMPARE_NEAR(server.number("pose.offset.y", 200), -1.8, 1e-6);
        QCOMPARE(server.number("pose.parkBlend", 329), 0);
    }

    void theLimiterClampsAPushAndAJet()
    {
        const Scene pushed(2, {{1, "push", "velocity = [30, 9, 40]"}}, {c1Drives});
        COMPARE_NEAR(pushed.on("c1").speed(60) * 3.6, 60, 1e-3);
        COMPARE_NEAR(pushed.on("c1").number("body.velocity.x", 60), 10, 1e-3);
        COMPARE_NEAR(pushed.on("c1").number("body.velocity.y", 60), 9 - gravity / 60, 1e-3);

        const Scene heavy(4, doubleTap, {"walker.atlas.loadout=[4, 4, 0, 0, 8]"});
        COMPARE_NEAR(heavy.server().most("body.velocity.z", 0, 240) * 3.6, 15, 1e-3);
    }

    void theSuspensionFollowsHills()
    {
        const Scene scene(30, {{0.1, "drive", "throttle = 1"}}, {"terrain=hills", "walker.atlas.yaw=70"});
        const View server = scene.server();
        QCOMPARE_GT(server.most("body.position.y", 0, 1800) - server.least("body.position.y", 0, 1800), 5);
        QCOMPARE_GT(server.least("body.height", 0, 1800), -0.2);
        QCOMPARE_LT(server.most("body.height", 0, 1800), 0.3);
        QCOMPARE(server.changes("jump.phase"), "ground");
        QCOMPARE_GT(server.speed(1800), 16);
        QCOMPARE_GT(server.most("body.rotation.x", 0, 1800) - server.least("body.rotation.x", 0, 1800), 0.02);
    }

    void positionsAreAboveTheTerrainThatTheSeedMakes()
    {
        const Scene scene(2, {{1, "teleport", "position = [-3000, 5, 77]"}}, {"terrain=hills", "seed=9"});
        const Terrain hills = sim::makeHills(9);
        QVERIFY(hills != sim::makeHills(10));
        COMPARE_NEAR(scene.server("brute").number("body.position.y", 0), hills.heightAt(0, 200), 1e-4);
        COMPARE_NEAR(scene.server().number("body.position.y", 60), hills.heightAt(-3000, 77) + 5, 0.01);
    }

    void walkersDoNotPassThroughEachOther_data()
    {
        QTest::addColumn<QString>("driver");
        QTest::newRow("one owner") << "server";
        QTest::newRow("two owners") << "c1";
    }

    void walkersDoNotPassThroughEachOther()
    {
        QFETCH(QString, driver);
        const std::string owner = driver.toStdString();
        const Scene scene(6, {{0.1, "drive", "throttle = 0.4"}},
                          {listenServer, "walker.atlas.driver=" + owner, "walker.brute.position=[0, 0, 20]"});
        double nearest = 20;
        for (int tick = 0; tick <= 360; ++tick) {
            nearest = std::min(nearest, scene.on(owner, "brute").number("body.position.z", tick) -
                                            scene.on(owner).number("body.position.z", tick));
        }
        COMPARE_NEAR(nearest, 2 * capsuleRadius, 0.2);
    }

    void walkersPlacedInEachOtherComeApart()
    {
        const Scene scene(10, {}, {"walker.brute.position=[0, 0, 0]"});
        const Vec3 apart =
            scene.server().vector("body.position", 600) - scene.server("brute").vector("body.position", 600);
        COMPARE_NEAR(apart.horizontal().length(), 2 * capsuleRadius, 0.5);
    }
};

WALKERSCOPE_TEST(MovementTest)

} // namespace walkerscope::test::movementTest

#include "MovementTest.moc"
