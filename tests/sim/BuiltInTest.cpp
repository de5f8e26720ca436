// Each built-in scenario does what its opening comment says.

#include "tests/sim/Scene.h"
#include "tests/support/Main.h"

namespace walkerscope::test::builtInTest {

namespace {

/// A weak spot or pitfall: what its scenario shows with the flaw, and without.
struct Symptom {
    const char* scenario;
    QString (*observe)(const Scene&);
    const char* flawed;
    const char* sound;
};

// In the order of sim::flawNames.
const Symptom symptoms[] = {
    {"jump-replayed", [](const Scene& scene) { return scene.on("c2").spans("jump.phase", "burn"); }, "603-698", ""},
    {"jump-skipped", [](const Scene& scene) { return scene.on("c1").each("jump.played", "jumpKind"); }, "jet",
     "hop jet"},
    {"jump-kind", [](const Scene& scene) { return scene.on("c1").each("jump.played", "jumpKind"); }, "hop hop",
     "hop jet"},
    {"swap-replayed", [](const Scene& scene) { return scene.on("c2").spans("loadout.swapProgress.1", "0"); }, "663-720",
     "423-720"},
    {"collapse-late", [](const Scene& scene) { return scene.on("c2", "brute").text("wreck.time", 153); }, "0", "1.5"},
    {"collapse-side",
     [](const Scene& scene) {
         return scene.server("brute").changes("wreck.side") + " / " + scene.on("c1", "brute").changes("wreck.side");
     },
     "0 1 / 0 -1 1", "0 1 / 0 1"},
    {"loadout-spill",
     [](const Scene& scene) {
         return scene.on("c1").changes("loadout.mounted.1") + scene.server().each("loadout.refused", "reason");
     },
     "2 3", "2index"},
    {"beam-direction",
     [](const Scene& scene) {
         const Happening test = scene.server().only("beam.tested");
         return test.text("outcome") + ' ' + QString::number(test.number("distance"), 'f', 2);
     },
     "hit 46.75", "out-of-range 93.50"},
    {"mounts-stale",
     [](const Scene& scene) {
         return scene.server().changes("loadout.mounted.0") + " / " + scene.on("c1").changes("loadout.mounted.0");
     },
     "3 / 3 4", "3 4 / 3 4"},
    {"weapon-scan-early",
     [](const Scene& scene) {
         return QString("%1 at height %2")
             .arg(scene.server().only("weapons.rescanned").tick)
             .arg(scene.server().only("weapon.fired").vector("muzzle").y);
     },
     "60 at height 0", "84 at height 5.7"},
    {"overspeed", [](const Scene& scene) { return QString::number(scene.on("c1").speed(60) * 3.6, 'f', 1); }, "89.6",
     "42.5"},
    {"sound-swallowed",
     [](const Scene& scene) {
         return scene.on("c1").each("sound.requested", "sound") + " / " + scene.on("c1").each("sound.started", "sound");
     },
     "hop ignition / hop", "hop ignition / hop ignition"},
    {"hard-landing",
     [](const Scene& scene) { return QString::number(scene.on("c1").number("body.velocity.y", 100), 'f', 1); }, "-6.7",
     "-3.5"},
    {"explosion-unseen", [](const Scene& scene) { return scene.server("brute").each("message.sent", "to"); }, "",
     "c1 gm"},
    {"wreck-skipped",
     [](const Scene& scene) {
         return scene.on("c1", "brute").text("hull.percent", 180) + ' ' +
                scene.server("brute").text("wreck.state", 180);
     },
     "0 intact", "0 collapsing"},
    {"crew-survived", [](const Scene& scene) { return scene.server("brute").each("crew.killed", "seat"); }, "driver",
     "driver gunner"},
};
static_assert(std::size(symptoms) == sim::flawNames.size());

} // namespace

class BuiltInTest : public QObject {
    Q_OBJECT

private slots:
    void eachFlawShowsWhenItAloneIsOn_data()
    {
        QTest::addColumn<int>("flaw");
        for (int flaw = 0; flaw < std::ssize(symptoms); ++flaw)
            QTest::newRow(symptoms[flaw].scenario) << flaw;
    }

    void eachFlawShowsWhenItAloneIsOn()
    {
        QFETCH(int, flaw);
        const Symptom& symptom = symptoms[flaw];
        const auto observe = [&](const Settings& settings) {
            return symptom.observe(Scene::builtIn(symptom.scenario, settings));
        };
        const std::string own = sim::flawNames[flaw];
        std::string others;
        for (const std::string name : std::span(sim::flawNames).first(sim::weakSpotCount))
            others += name == own ? "" : "'" + name + "',";
        const bool weakSpot = flaw < static_cast<int>(sim::weakSpotCount);

        QCOMPARE(observe({}), symptom.flawed);
        QCOMPARE(observe({hardened, "pitfalls=" + own}), symptom.flawed);
        QCOMPARE(observe({hardened, "pitfalls=[]"}), symptom.sound);
        QCOMPARE(observe({"pitfalls=[]"}), weakSpot ? symptom.flawed : symptom.sound);
        // Enabling a different weak spot does not trigger this one.
        QCOMPARE(observe({hardened, "pitfalls=[" + others + "]"}), symptom.sound);
    }

    void twoWeakSpotsNeedPerValueCallbacks()
    {
        for (const Symptom& symptom : {symptoms[2], symptoms[5]})
            QCOMPARE(symptom.observe(Scene::builtIn(symptom.scenario, {"network.callback_order=after-all"})),
                     symptom.sound);
    }

    void aBeamWithNoDirectionGivesNaNUnlessHardened()
    {
        const std::string none = "action.1.direction=[0, 0, 0]";
        QCOMPARE(Scene::builtIn("beam-direction", {none}).server().only("beam.tested").text("distance"), "NaN");
        const Scene mended = Scene::builtIn("beam-direction", {none, hardened});
        QCOMPARE(mended.server("").only("beam.refused").text("reason"), "direction");
        QCOMPARE(mended.server().ticks("beam.tested"), Ticks());
    }

    void aNewCopyFlashesForAnOldHitUnlessHardened()
    {
        QCOMPARE(Scene::builtIn("shield-hits", {"client.c1.join=5"}).on("c1").ticks("bubble.flashed"), Ticks{303});
        QCOMPARE(Scene::builtIn("shield-hits", {"client.c1.join=5", hardened}).on("c1").ticks("bubble.flashed"),
                 Ticks());
    }

    void aHardenedLateJoinerPlaysTheJumpsThatFollow()
    {
        const Scene scene(5, {{1, "jump"}, {4, "jump"}}, {hardened, "client.c2.join=2"});
        QCOMPARE(scene.on("c2").each("jump.played", "number"), "2");
    }

    void aHardenedCopyCatchesUpOnEightJumps()
    {
        std::vector<Step> steps;
        for (const double at : {0.1, 0.2, 0.7, 1.2, 1.3, 1.8, 2.3, 2.8, 3.3})
            steps.push_back({at, "jump"});
        const Scene scene(5, steps, {hardened, "tuning.jump.cooldown=0", "network.snapshot_hz=0.25"});
        QCOMPARE(scene.on("c1").each("jump.played", "number"), "2 3 4 5 6 7 8 9");
        QCOMPARE(scene.on("c1").each("jump.played", "jumpKind"), "jet hop hop jet hop hop hop hop");
    }

    void doubleTap()
    {
        const Scene scene = Scene::builtIn("double-tap");
        QCOMPARE(scene.server().each("jump.accepted", "jumpKind"), "hop jet");
        QCOMPARE(scene.server().least("jump.fuel", 0, 720), 65);
        const View c1 = scene.on("c1");
        QCOMPARE(c1.changes("body.owner"), "true");
        QStringList phases = c1.changes("jump.phase").split(' ');
        QCOMPARE_GE(phases.count("brake"), 2);
        QCOMPARE(phases.last(), "ground");
        phases.removeDuplicates();
        QCOMPARE(phases.join(' '), "ground dip burn coast brake damper");
        QCOMPARE(c1.spans("jump.phase", "burn"), "78-173");
        COMPARE_NEAR(c1.most("body.height", 0, 720), 20, 1);
        const View c2 = scene.on("c2");
        QCOMPARE(c2.each("jump.played", "jumpKind"), "hop jet");
        QCOMPARE(c2.changes("body.owner"), "false");
        QCOMPARE(c2.vector("body.position", 720), c1.vector("body.position", 720));
    }

    void fieldSwap()
    {
        const Scene scene = Scene::builtIn("field-swap");
        const View server = scene.server();
        QCOMPARE(server.each("swap.refused", "reason"), "class");
        QCOMPARE(server.only("swap.finished").tick - server.only("swap.started").tick, 180);
        for (const View& view : {server, scene.on("c1")}) {
            QCOMPARE(view.changes("loadout.word"), "1 65");
            QCOMPARE(view.changes("loadout.payload"), "12 21");
            QCOMPARE(view.changes("loadout.topSpeed"), "48 29.25");
            QCOMPARE(view.only("weapons.rescanned").tick - view.only("module.spawned").tick, 24);
        }
        QCOMPARE(scene.on("c2").each("module.spawned", "module"), "cannon laser");
        QCOMPARE_GT(scene.on("c2").number("loadout.swapProgress.1", 500), 0);
    }

    void lateJoiners()
    {
        const Scene scene = Scene::builtIn("late-joiners");
        QCOMPARE(scene.server("brute").spans("wreck.state", "collapsing"), "60-479");
        QCOMPARE(scene.on("c1", "brute").spans("wreck.state", "collapsing"), "63-482");
        const View c2 = scene.on("c2", "brute");
        QCOMPARE(c2.only("wreck.collapseBegan").number("time"), 0);
        QCOMPARE(c2.ticks("wreck.effects"), Ticks{393});
        QCOMPARE(c2.spans("pose.pitch", "18"), "483-720");
        const View c3 = scene.on("c3", "brute");
        QCOMPARE(c3.changes("pose.pitch"), "18");
        QCOMPARE(c3.changes("show.smoke"), "false");
        QCOMPARE(c3.ticks("wreck.effects") + c3.ticks("sound.started") + c3.ticks("wreck.explosionShown"), Ticks());
        QCOMPARE(Scene::builtIn("late-joiners", {hardened}).on("c2", "brute").number("wreck.time", 393), 5.5);
    }

    void shieldHits()
    {
        const Scene scene = Scene::builtIn("shield-hits");
        const View server = scene.server();
        QCOMPARE(server.number("shield.points", 60), 16960);
        COMPARE_NEAR(server.only("beam.tested").number("distance"), 93.5, 1e-3);
        QCOMPARE(server.spans("shield.points", "15060"), "120-479");
        QCOMPARE(server.each("shield.hit", "bypassed"), "false false true");
        QCOMPARE(server.changes("hull.points"), "20000 19740 19690 19190");
    }

    void theTourShowsThreeSystemsAtOnceAndStaysNearAtlas()
    {
        const Scene scene = Scene::builtIn("tour");
        const View atlas = scene.server();
        const Beam& beam = atlas.frame(1293)->beams.at(0);
        QCOMPARE(beam.stop, BeamStop::Bubble);
        QCOMPARE(beam.target, 1);
        COMPARE_NEAR(beam.distance, 90, 2);
        QCOMPARE(scene.server("scout").text("jump.phase", 1293), "brake");
        QCOMPARE(scene.server("brute").text("wreck.time", 1293), "1.55");
        for (int tick = 0; tick <= 3600; ++tick) {
            for (const Entity& walker : atlas.frame(tick)->entities) {
                const Vec3 apart = *walker.state.get(fields::body::position) - atlas.vector("body.position", tick);
                QCOMPARE_LT(apart.length(), (tick == 1293 && walker.id <= 3 ? 30 : 62));
            }
        }
        QCOMPARE(scene.server("").ticks("fire.refused") + scene.server("").ticks("input.ignored"), Ticks());
    }

    void aRunRepeatsBitForBit()
    {
        const Settings rough{"network.jitter_ms=30", "network.loss=0.2", "duration=35"};
        QVERIFY(Scene::builtIn("tour", rough).frames() == Scene::builtIn("tour", rough).frames());
    }
};

WALKERSCOPE_TEST(BuiltInTest)

} // namespace walkerscope::test::builtInTest

#include "BuiltInTest.moc"
