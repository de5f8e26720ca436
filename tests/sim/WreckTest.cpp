#include "tests/sim/Scene.h"
#include "tests/support/Main.h"

#include <QSet>

namespace walkerscope::test::wreckTest {

namespace {

const Step destroy{1, "destroy"};

} // namespace

class WreckTest : public QObject {
    Q_OBJECT

private slots:
    void anEmptyHullCollapsesAndExplodesAfterTheFuse()
    {
        const Scene scene(
            9, {{0.5, "damage", "amount = 19999, kind = 'kinetic'"}, {1, "damage", "amount = 1, kind = 'kinetic'"}},
            {noShields});
        QCOMPARE(scene.server().spans("wreck.state", "collapsing"), "60-479");
        QCOMPARE(scene.server().ticks("wreck.detonated"), Ticks{480});
        QCOMPARE(scene.on("c1").spans("wreck.state", "exploded"), "483-540");
        QCOMPARE(Scene(9, {destroy}, {listenServer}).server().spans("show.smoke", "true"), "60-479");
    }

    void aGameMasterDestroysWithoutDamageAndOnlyOnce()
    {
        const Scene scene(20, {destroy, {2, "destroy"}, {10, "destroy"}});
        QCOMPARE(scene.server().ticks("shield.hit") + scene.server().ticks("zone.damaged"), Ticks());
        QCOMPARE(scene.server().changes("hull.points"), "20000 0");
        QCOMPARE(scene.server().ticks("wreck.set"), Ticks{60});
        QCOMPARE(scene.server().ticks("wreck.detonated"), Ticks{480});
        // The shield is off permanently.
        QCOMPARE(scene.server().changes("shield.points"), "18000 0");
    }

    void theSeedPicksTheSideOnEveryMachine()
    {
        QSet<int> sides;
        for (int seed = 1; seed <= 12; ++seed) {
            const Scene scene(3.5, {destroy}, {"seed=" + std::to_string(seed)});
            const int drawn = static_cast<int>(scene.server().number("wreck.seed", 60));
            QCOMPARE_GE(drawn, 1);
            QCOMPARE_LE(drawn, 999'999);
            const int side = drawn % 2 == 1 ? 1 : -1;
            QCOMPARE(scene.server().number("wreck.side", 60), side);
            QCOMPARE(scene.on("c1").number("pose.roll", 210), 11 * side);
            sides << side;
        }
        QCOMPARE(sides.size(), 2);
    }

    void thePoseFollowsTheCurves_data()
    {
        QTest::addColumn<int>("ticks");
        QTest::addColumn<QList<double>>("pose");
        QTest::newRow("0.25 s") << 15 << QList<double>{0.15625, 0, 0.0390625, 0.15625, 0.7734375};
        QTest::newRow("0.5 s") << 30 << QList<double>{0.5, 0, 0.125, 0.5, 2.475};
        QTest::newRow("1 s") << 60 << QList<double>{1, 0, 0.25, 1, 4.95};
        QTest::newRow("1.55 s") << 93 << QList<double>{1, 0.25, 0.4375, 5.25, 6.4625};
        QTest::newRow("2.1 s") << 126 << QList<double>{1, 1, 1, 18, 11};
        QTest::newRow("exploded") << 450 << QList<double>{1, 1, 1, 18, 11};
    }

    void thePoseFollowsTheCurves()
    {
        QFETCH(int, ticks);
        QFETCH(QList<double>, pose);
        const Scene scene(9, {destroy});
        // Each machine has its own time 0.
        for (const auto& [view, tick] : {std::pair{scene.server(), 60 + ticks}, {scene.on("c1"), 63 + ticks}}) {
            COMPARE_NEAR(view.number("wreck.stagger", tick), pose[0], 1e-5);
            COMPARE_NEAR(view.number("wreck.blend", tick), pose[1], 1e-5);
            COMPARE_NEAR(view.number("pose.parkBlend", tick), pose[2], 1e-5);
            COMPARE_NEAR(view.number("pose.pitch", tick), pose[3], 1e-5);
            COMPARE_NEAR(view.number("pose.roll", tick) * view.number("wreck.side", tick), pose[4], 1e-5);
            COMPARE_NEAR(view.number("pose.offset.y", tick), -1.8 * pose[2] - 1.4 * pose[1], 1e-5);
            COMPARE_NEAR(view.number("pose.offset.z", tick), 0.6 * pose[1], 1e-5);
        }
    }

    void aCrouchedWalkerDoesNotRiseToFall()
    {
        const Scene scene(4, {{0.25, "park"}, destroy});
        COMPARE_NEAR(scene.server().least("pose.parkBlend", 60, 240), 0.5, 1e-5);
        COMPARE_NEAR(scene.server().number("pose.parkBlend", 140), 0.5, 1e-5);
        QCOMPARE(scene.server().number("pose.parkBlend", 186), 1);
    }

    void theRigJerksSlumpsAndIsKicked()
    {
        const Scene scene(4, {destroy});
        const View server = scene.server();
        QCOMPARE_GT(server.most("rig.kneeJerk", 60, 119), 0.5);
        QCOMPARE(server.most("rig.kneeJerk", 120, 240), 0);
        for (const char* field : {"rig.slump", "rig.armHang"}) {
            QCOMPARE(server.spans(field, "0"), "0-120");
            QCOMPARE(server.spans(field, "1"), "186-240");
        }
        QCOMPARE(server.spans("rig.spring", "0"), "0-185");
        QCOMPARE_LT(server.number("rig.spring", 190), -0.1);
    }

    void aDisplayPlaysTheEffectsOnceAndTheyEndWithTheExplosion()
    {
        const Scene scene(9, {destroy});
        const View c1 = scene.on("c1");
        QCOMPARE(c1.ticks("wreck.effects"), Ticks{63});
        QCOMPARE(c1.spans("show.sparks", "true"), "63-188");
        QCOMPARE(c1.spans("show.smoke", "true"), "63-482");
        QCOMPARE(c1.spans("show.fire", "true"), "189-482");
        QCOMPARE(c1.spans("sound.wreck", "fire"), "189-482");
        QCOMPARE(c1.each("sound.started", "sound"), "impact fire explosion");
    }

    void theParkLockKeepsAWreckFromWalkingAndFiring()
    {
        const Scene scene(4,
                          {{0.1, "drive", "throttle = 1"},
                           destroy,
                           {2, "unpark"},
                           {3, "fire", "hardpoint = 0, target = 'brute'"},
                           {3, "board", "client = 'c2', seat = 'gunner'"}},
                          {c1Drives, "walker.atlas.loadout=[3]"});
        QCOMPARE_GT(scene.on("c1").speed(60), 5);
        QCOMPARE(scene.on("c1").speed(240), 0);
        QCOMPARE(scene.on("c1").spans("body.parked", "true"), "63-240");
        QCOMPARE(scene.server().each("fire.refused", "reason"), "parked");
        QCOMPARE(scene.server().each("seat.refused", "reason"), "wrecked");
    }

    void theBlastFallsLinearlyWithDistance()
    {
        const Scene scene(9, {destroy},
                          {"walker=[{name = 'atlas'}, {name = 'near', position = [10, 0, 0]}, "
                           "{name = 'far', position = [0, 0, -24]}, {name = 'safe', position = [-30, 0, 0]}]"});
        COMPARE_NEAR(scene.server("near").only("shield.hit").number("damage"), 4000, 0.01);
        COMPARE_NEAR(scene.server("far").only("shield.hit").number("damage"), 1200, 0.01);
        COMPARE_NEAR(scene.server("far").number("hull.points", 480), 20000 - 240, 0.01);
        QCOMPARE(scene.server("").each("shield.hit", "damageKind"), "explosive explosive");
        QCOMPARE(scene.on("c1", "").ticks("shield.hit"), Ticks());
    }

    void theBlastSetsOffANeighbourAndPassesOnTheCredit()
    {
        const Scene scene(
            16, {{1, "damage", "amount = 3000, kind = 'kinetic', attacker = 'sniper'"}},
            {noShields, "tuning.hull.points=3000", "walker.brute.position=[10, 0, 0]", "walker.brute.driver=c2"});
        QCOMPARE(scene.server("").ticks("wreck.detonated"), Ticks({480, 900}));
        QCOMPARE(scene.server("brute").only("crew.killed").text("credit"), "sniper");
    }

    void theExplosionGoesToThoseInRangeAndToGameMasters()
    {
        const Scene scene(9, {destroy},
                          {"client=[{name = 'near', position = [1999, 0, 0]}, {name = 'far', position = [2001, 0, 0]}, "
                           "{name = 'gm', position = [9000, 0, 0], game_master = true}]"});
        QCOMPARE(scene.server().each("message.sent", "to"), "near gm");
        QCOMPARE(scene.on("far").ticks("wreck.explosionShown"), Ticks());
        for (const char* client : {"near", "gm"}) {
            QCOMPARE(scene.on(client).ticks("stream.in"), Ticks());
            QCOMPARE(scene.on(client).only("wreck.explosionShown").vector("position"), torsoCentre);
        }
    }

    void everyoneAboardDiesCreditedToTheLastAttacker()
    {
        const Scene scene(9,
                          {{0.5, "damage", "amount = 100, kind = 'kinetic', attacker = 'first'"},
                           {0.7, "damage", "amount = 100, kind = 'kinetic', attacker = 'last'"},
                           destroy,
                           {2, "leave", "client = 'c2', seat = 'commander'"}},
                          {c1Drives, "walker.atlas.commander=c2", "walker.atlas.gunner=c1"});
        QCOMPARE(scene.server().each("crew.killed", "seat"), "driver gunner");
        QCOMPARE(scene.server().each("crew.killed", "credit"), "last last");
        QCOMPARE(scene.on("c2").spans("seats.gunner", "c1"), "0-482");
        QCOMPARE(scene.server().spans("body.owner", "true"), "480-540");
    }

    void theCrewSearchGoesSixLevelsDown()
    {
        const Scene scene(9, {destroy},
                          {"walker.atlas.commander=c1", "walker.atlas.gunner=c2", "tuning.crew.commander_depth=6",
                           "tuning.crew.gunner_depth=7"});
        QCOMPARE(scene.server().each("crew.killed", "seat"), "commander");
    }
};

WALKERSCOPE_TEST(WreckTest)

} // namespace walkerscope::test::wreckTest

#include "WreckTest.moc"
