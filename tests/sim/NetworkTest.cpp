#include "tests/sim/Scene.h"
#include "tests/support/Main.h"

#include <QSet>

namespace walkerscope::test::networkTest {

namespace {

Step setLeftArm(double at, int index)
{
    return {at, "set_module", "hardpoint = 0, index = " + std::to_string(index)};
}

/// One request from c1 every tenth of a second, for ten seconds.
std::vector<Step> steadyRequests()
{
    std::vector<Step> steps;
    for (int i = 1; i <= 100; ++i)
        steps.push_back({i / 10.0, "move", "client = 'c1', position = [0, 0, 0]"});
    return steps;
}

QSet<int> delaysOf(const QList<Happening>& arrivals)
{
    QSet<int> delays;
    for (const Happening& arrival : arrivals)
        delays << arrival.tick - static_cast<int>(arrival.number("sentTick"));
    return delays;
}

} // namespace

class NetworkTest : public QObject {
    Q_OBJECT

private slots:
    void delayRoundsUpToWholeTicks_data()
    {
        QTest::addColumn<int>("milliseconds");
        QTest::addColumn<int>("ticks");
        QTest::newRow("none") << 0 << 1;
        QTest::newRow("exact") << 50 << 3;
        QTest::newRow("just over") << 51 << 4;
    }

    void delayRoundsUpToWholeTicks()
    {
        QFETCH(int, milliseconds);
        QFETCH(int, ticks);
        const Scene scene(2, {setLeftArm(1, 1), {1, "park", "client = 'c1'"}},
                          {"client.c1.latency_ms=" + std::to_string(milliseconds), "network.latency_ms=200"});
        QCOMPARE(scene.server().ticks("request.received"), Ticks{60 + ticks});
        QCOMPARE(scene.on("c1").ticks("callback"), Ticks{60 + ticks});
        QCOMPARE(scene.on("c2").ticks("callback"), Ticks{72});
    }

    void valuesBetweenSnapshotsAreNeverSeen()
    {
        const Scene scene(1, {setLeftArm(0.3, 1), setLeftArm(0.4, 2)}, {"network.snapshot_hz=4"});
        QCOMPARE(scene.server().changes("loadout.word"), "0 1 2");
        QCOMPARE(scene.on("c1").changes("loadout.word"), "0 2");
        QCOMPARE(scene.on("c1").changes("net.snapshotTick"), "0 15 30 45");
    }

    void onlyTheServerKnowsItsOwnFigures()
    {
        const Scene scene(0, {});
        for (const char* field : {"shield.points", "hull.points", "jump.cooldownLeft"}) {
            QVERIFY(scene.server().value(field, 0));
            QVERIFY(!scene.on("c1").value(field, 0));
        }
        QVERIFY(!scene.server().value("net.snapshotTick", 0));
    }

    void callbacksRunOnClientsAndOnlyForAChange()
    {
        const Scene scene(3, {setLeftArm(1, 1), setLeftArm(2, 1)}, {listenServer});
        QCOMPARE(scene.on("c1").each("callback", "field"), "loadout.word");
        QCOMPARE(scene.server().ticks("callback"), Ticks());
    }

    void aLostSnapshotIsMadeGood()
    {
        const Scene scene(3, {{0.5, "link", "client = 'c1', loss = 1"}, setLeftArm(1, 1), {2, "link", "loss = 0"}});
        QCOMPARE(scene.on("c1").spans("loadout.word", "1"), "123-180");
        QCOMPARE(scene.on("c2").spans("loadout.word", "1"), "63-180");
        QCOMPARE(scene.on("c1").number("link.snapshotAge", 122), 122 - 27);
    }

    void aStaleSnapshotIsIgnored()
    {
        // Packets sent in the first second arrive in the third.
        const Scene scene(3, {{1, "link", "latency_ms = 40"}, setLeftArm(1, 1)}, {"network.latency_ms=2000"});
        QCOMPARE(scene.on("c1").changes("loadout.word"), "0 1");
        QCOMPARE(scene.on("c1").most("link.snapshotAge", 63, 180), 5);
    }

    void aStaleBodyIsIgnored()
    {
        const Scene scene(3, {{1, "link", "latency_ms = 40"}, {1, "teleport", "position = [50, 0, 0]"}},
                          {c1Drives, "network.latency_ms=2010"});
        QCOMPARE(scene.server().spans("body.position.x", "50"), "65-180");
    }

    void aChangedLinkHoldsForThoseWhoJoinLater()
    {
        const Scene scene(2,
                          {{0.5, "link", "latency_ms = 100"},
                           {0.6, "link", "client = 'c1', latency_ms = 7"},
                           {1, "join", "client = 'c3'"}},
                          {"client.c2.join=1"});
        QCOMPARE(scene.on("c1").changes("link.latency"), "40 100 7");
        QCOMPARE(scene.on("c2").changes("link.latency"), "100");
        QCOMPARE(scene.on("c3").changes("link.latency"), "100");
        QCOMPARE(scene.server("").each("input", "action"), "link link join");
    }

    void jitterSpreadsTheDelay()
    {
        const Scene scene(11, steadyRequests(), {"network.latency_ms=100", "network.jitter_ms=40"});
        QCOMPARE(delaysOf(scene.server("").events("request.received")), QSet<int>({4, 5, 6, 7, 8, 9}));
    }

    void requestsArriveInOrderARoundTripLaterForEachLoss()
    {
        const Scene scene(15, steadyRequests(), {"network.loss=0.3"});
        const auto arrivals = scene.server("").events("request.received");
        QCOMPARE(arrivals.size(), 100);
        QVERIFY(std::ranges::is_sorted(arrivals, {}, [](const Happening& one) { return one.number("sentTick"); }));
        QVERIFY(delaysOf(arrivals).contains({3, 9, 15}));
        QVERIFY(std::ranges::all_of(delaysOf(arrivals), [](int delay) { return delay % 6 == 3; }));
    }

    void aMessageOutlastsAnOutage()
    {
        const Scene scene(10, {{1, "destroy"}, {7, "link", "loss = 1"}, {9, "link", "loss = 0"}});
        QCOMPARE(scene.server().ticks("wreck.detonated"), Ticks{480});
        QCOMPARE(scene.on("c1").ticks("wreck.explosionShown"), Ticks{543});
    }

    void lossIsDrawnFromTheSeedForEachLink()
    {
        const auto arrivals = [](const char* seed, const char* client) {
            return Scene(5, {}, {"network.loss=0.5", seed}).on(client).changes("net.snapshotTick");
        };
        COMPARE_NEAR(arrivals("seed=1", "c1").count(' '), 50, 15);
        QCOMPARE(arrivals("seed=1", "c1"), arrivals("seed=1", "c1"));
        QVERIFY(arrivals("seed=1", "c1") != arrivals("seed=2", "c1"));
        QVERIFY(arrivals("seed=1", "c1") != arrivals("seed=1", "c2"));
    }

    void aClientFromTheStartIsInStep()
    {
        const Scene scene(1, {}, {"walker.atlas.loadout=[3]", "walker.atlas.parked=true", c1Drives});
        const View c1 = scene.on("c1");
        QCOMPARE(c1.spans("loadout.mounted.0", "3"), "0-60");
        QCOMPARE(c1.spans("pose.parkBlend", "1"), "0-60");
        QCOMPARE(c1.spans("body.owner", "true"), "0-60");
        QCOMPARE(c1.ticks("callback"), Ticks());
    }

    void aLateJoinerRunsTheCallbacksAndTakesItsSeat()
    {
        const Scene scene(2, {}, {"walker.atlas.loadout=[3]", "client.c1.join=1", c1Drives});
        const View c1 = scene.on("c1");
        QVERIFY(!c1.frame(59) && c1.frame(60));
        QCOMPARE(c1.ticks("stream.in"), Ticks{63});
        QCOMPARE(c1.each("callback", "field"), "seats loadout.word");
        QCOMPARE(c1.ticks("module.spawned"), Ticks{63});
        QCOMPARE(scene.server().spans("seats.driver", "c1"), "60-120");
    }

    void aJoinActionAddsAClient()
    {
        const Scene scene(2, {{1, "join", "client = 'c3', latency_ms = 100, game_master = true"}});
        QCOMPARE(scene.on("c3").ticks("stream.in"), Ticks{66});
        QCOMPARE(scene.on("c3").spans("player.gameMaster", "true"), "60-120");
    }

    void comingBackIntoRangeIsLikeJoiningLate()
    {
        const Scene scene(4, {{0.5, "jump"},
                              {1, "move", "client = 'c1', position = [0, 0, -1501]"},
                              {2, "park", "client = 'c1'"},
                              {3, "move", "client = 'c1', position = [0, 0, -1499]"}});
        const View c1 = scene.on("c1");
        QCOMPARE(c1.spans("hull.percent", "100"), "0-65 186-240");
        QCOMPARE(c1.ticks("stream.out"), Ticks{66});
        QCOMPARE(c1.changes("player.position.z"), "-30 -1501 -1499");
        QCOMPARE(c1.ticks("stream.in"), Ticks({0, 186}));
        QCOMPARE(c1.ticks("jump.played"), Ticks({33, 186}));
        QCOMPARE(c1.only("input.ignored").text("reason"), "no-copy");
    }

    void aPlayerTravelsWithItsWalkerAndKeepsAllThatItIsAboard()
    {
        const Scene scene(2, {{1, "teleport", "position = [5000, 0, 0]"}}, {c1Drives});
        QCOMPARE(scene.on("c1").number("player.position.x", 120), 5000);
        QCOMPARE(scene.on("c1", "").ticks("stream.out"), scene.on("c1", "brute").ticks("stream.out"));
        QCOMPARE(scene.on("c1", "brute").events("stream.out").size(), 1);
        QCOMPARE(scene.on("c2").events("stream.out").size(), 1);

        const Scene inBoth(2, {{1, "teleport", "position = [5000, 0, 0]"}}, {c1Drives, "walker.brute.gunner=c1"});
        QCOMPARE(inBoth.on("c1", "").ticks("stream.out"), Ticks());
    }

    void aDisconnectFreesTheSeatsAndTheBody()
    {
        const Scene scene(2, {{1, "disconnect", "client = 'c1'"}, {1.5, "park", "client = 'c1'"}},
                          {c1Drives, "walker.atlas.gunner=c1"});
        QCOMPARE(scene.on("c1").only("stream.out").text("reason"), "disconnect");
        QVERIFY(scene.on("c1").frame(60) && !scene.on("c1").frame(61));
        QCOMPARE(scene.server().spans("body.owner", "true"), "63-120");
        QCOMPARE(scene.on("c2").spans("seats.gunner", "c1"), "0-65");
        QCOMPARE(scene.server().only("input.ignored").text("reason"), "not-connected");
    }

    void nothingIsSentToAClientThatHasLeft()
    {
        const Scene scene(9, {{0.5, "disconnect", "client = 'c1'"}, {1, "destroy"}});
        QCOMPARE(scene.server().each("message.sent", "to"), "c2");
    }

    void aSeatHasOneHolder()
    {
        const Scene scene(3,
                          {{1, "board", "client = 'c2', seat = 'driver'"},
                           {1.5, "leave", "client = 'c2', seat = 'driver'"},
                           {2, "board", "client = 'c2', seat = 'gunner'"},
                           {2.5, "park", "client = 'c2'"}},
                          {c1Drives});
        QCOMPARE(scene.server().each("seat.refused", "reason"), "taken seat");
        QCOMPARE(scene.server().only("park.refused").text("reason"), "seat");
        QCOMPARE(scene.server().changes("seats.driver"), "c1");
        QCOMPARE(scene.server().spans("seats.gunner", "c2"), "123-180");
    }

    void ownershipMovesWithTheSeatInMidBurn()
    {
        std::vector<Step> steps = doubleTap;
        steps.push_back({1.8, "leave", "client = 'c1', seat = 'driver'"});
        steps.push_back({2.1, "board", "client = 'c2', seat = 'driver'"});
        const Scene scene(10, steps, {c1Drives});
        QCOMPARE(scene.on("c1").spans("body.owner", "true"), "0-113");
        QCOMPARE(scene.server().spans("body.owner", "true"), "111-128");
        const View c2 = scene.on("c2");
        QCOMPARE(c2.spans("body.owner", "true"), "132-600");
        // The new owner has kept its own burn timer, and pushes for what is left of it.
        QCOMPARE(c2.text("jump.phase", 150), "burn");
        COMPARE_NEAR(c2.number("body.velocity.y", 170) - c2.number("body.velocity.y", 140), (14 - 9.81) / 2, 1e-3);
        QCOMPARE_GT(c2.most("body.height", 132, 600), 15);
        QCOMPARE(scene.on("c1").text("jump.phase", 600), "ground");
    }

    void aNewOwnerCarriesOnFromTheNewestBodyWithItsOwnInputs()
    {
        const Scene scene(6, {{0.1, "drive", "throttle = 1"},
                              {3, "board", "client = 'c1', seat = 'driver'"},
                              {4, "board", "client = 'c2', seat = 'gunner'"},
                              {5, "leave", "client = 'c1', seat = 'driver'"}});
        const View c1 = scene.on("c1");
        QCOMPARE(c1.ticks("ownership.gained") + c1.ticks("ownership.lost"), Ticks({186, 306}));
        COMPARE_NEAR(c1.number("body.position.z", 186), scene.server().number("body.position.z", 182) + 60 / 3.6 / 60,
                     0.01);
        QCOMPARE(c1.changes("body.throttle"), "0");
        QCOMPARE(scene.server().changes("body.throttle"), "0 1 0");
    }

    void theOwnerSendsAtTheSnapshotRate()
    {
        const Scene scene(4, {{1.1, "teleport", "position = [50, 0, 0]"}}, {c1Drives, "network.snapshot_hz=1"});
        QCOMPARE(scene.server().spans("body.position.x", "0"), "0-122");
        QCOMPARE(scene.server().spans("body.position.x", "50"), "182-240");
    }

    void theOthersInterpolateWhatTheOwnerSends()
    {
        const Scene scene(6, {{0.1, "drive", "throttle = 0.3, steer = 0.5"}}, {c1Drives});
        const View owner = scene.on("c1");
        // Each hop of the network takes three ticks, and reaching a sample two more.
        for (int tick = 240; tick < 246; ++tick) {
            for (const auto& [other, lag] : {std::pair{scene.server(), 5}, {scene.on("c2"), 8}}) {
                const Vec3 apart = other.vector("body.position", tick) - owner.vector("body.position", tick - lag);
                COMPARE_NEAR(apart.length(), 0, 0.005);
                COMPARE_NEAR(other.number("body.velocity.z", tick), owner.number("body.velocity.z", tick - lag), 0.005);
                COMPARE_NEAR(other.number("body.yaw", tick), owner.number("body.yaw", tick - lag), 0.01);
            }
        }
        QCOMPARE_GT(owner.speed(240), 4);
        QCOMPARE_GT(owner.number("body.yaw", 240), 70);
    }

    void anUpdatesAgeCountsFromTheOwnerOverBothHops()
    {
        const Scene scene(2, {}, {c1Drives});
        QCOMPARE(scene.on("c1").changes("body.updateAge"), "");
        QCOMPARE(scene.server().least("body.updateAge", 60, 120), 3);
        QCOMPARE(scene.server().most("body.updateAge", 60, 120), 5);
        QCOMPARE(scene.on("c2").least("body.updateAge", 60, 120), 6);
        QCOMPARE(scene.on("c2").most("body.updateAge", 60, 120), 8);
    }

    void anUpdateAgesThoughTheServerKeepsPassingItOn()
    {
        const Scene scene(2, {}, {c1Drives, "client.c1.loss=1"});
        QCOMPARE(scene.on("c2").number("link.snapshotAge", 120), 3);
        QCOMPARE(scene.on("c2").number("body.updateAge", 120), 120);
        QCOMPARE(scene.server().number("body.updateAge", 120), 120);
    }

    void aCopyReachesWhereAnOwnerWasThatManyTicksAgo()
    {
        const Scene scene(12,
                          {{0.1, "drive", "throttle = 1, steer = 0.3"},
                           {4, "leave", "client = 'c1', seat = 'driver'"},
                           {5, "drive", "throttle = 1"},
                           {7, "board", "client = 'c2', seat = 'driver'"},
                           {9, "drive", "throttle = 1, steer = -0.3"}},
                          {c1Drives, "network.latency_ms=180", "network.jitter_ms=90", "network.loss=0.25"});
        const QList<View> machines{scene.server(), scene.on("c1"), scene.on("c2")};
        for (const View& copy : machines) {
            int compared = 0;
            for (int tick = 2; tick <= 720; ++tick) {
                QCOMPARE(copy.value("body.updateAge", tick).has_value(), copy.text("body.owner", tick) == "false");
                // Interpolation to an update ends two ticks after it was received.
                const double age = copy.number("body.updateAge", tick);
                if (age != copy.number("body.updateAge", tick - 2) + 2)
                    continue;
                const int sent = tick - static_cast<int>(age);
                QVERIFY(std::ranges::any_of(machines, [&](const View& owner) {
                    return owner.text("body.owner", sent) == "true" &&
                           owner.vector("body.position", sent) == copy.vector("body.position", tick);
                }));
                ++compared;
            }
            QCOMPARE_GT(compared, 100);
        }
    }

    void nothingMovesOnAMachineThatHearsNothing()
    {
        const Scene scene(3, doubleTap, {c1Drives, "client.c2.loss=1"});
        QCOMPARE_GT(scene.server().number("body.height", 180), 10);
        QCOMPARE(scene.on("c2").changes("body.height"), "0");
        QCOMPARE(scene.on("c2").changes("jump.number"), "0");
    }

    void onlyAListenServerShowsAnything()
    {
        const std::vector<Step> steps{
            {0.5, "damage", "amount = 100, kind = 'kinetic'"}, {1, "jump"}, {1.2, "jump"}, {2, "destroy"}};
        const Scene dedicated(10, steps);
        const Scene listening(10, steps, {listenServer});
        for (const char* kind : {"bubble.flashed", "sound.started", "wreck.effects", "wreck.explosionShown"}) {
            QVERIFY2(dedicated.server().events(kind).isEmpty(), kind);
            QVERIFY2(!listening.server().events(kind).isEmpty(), kind);
        }
        for (const char* field : {"show.flames", "show.smoke", "sound.wreck"})
            QVERIFY2(!dedicated.server().value(field, 130) && listening.server().value(field, 130), field);
        QCOMPARE(dedicated.server().changes("shield.bubble"), "false");
        QCOMPARE(listening.server().changes("shield.bubble"), "true false");
    }

    void aCauseCrossesTheNetwork()
    {
        const Scene scene(2, {{1, "jump"}}, {c1Drives});
        QCOMPARE(scene.causesOf(scene.on("c2").only("jump.played")),
                 "c1:input c1:jump.pressed c1:request.sent server:request.received server:jump.accepted c2:callback "
                 "c2:jump.played");
        QCOMPARE(scene.on("c2").only("callback").number("sentTick"), 63);
    }

    void aCallbacksCauseIsTheServersWrite()
    {
        const Scene scene(10, {{0.5, "park"},
                               {1, "swap", "hardpoint = 0, module = 'cutter-laser'"},
                               {1.5, "damage", "amount = 9, kind = 'kinetic'"},
                               {2, "destroy"}});
        QStringList writes;
        for (const Happening& callback : scene.on("c1").events("callback"))
            writes << scene.causesOf(callback).section(' ', -2, -2);
        QCOMPARE(writes.join(' '),
                 "server:park.set server:swap.started server:shield.hit server:wreck.set server:wreck.detonated");
    }

    void theHeaderNamesWhatIsReplicated()
    {
        const auto names = sim::WalkerSimulation(Scene::stage(0, {})).header().replicated;
        QCOMPARE(std::ranges::count(names, "jump.fuel"), 1);
        QCOMPARE(std::ranges::count(names, "shield.points"), 0);
    }
};

WALKERSCOPE_TEST(NetworkTest)

} // namespace walkerscope::test::networkTest

#include "NetworkTest.moc"
