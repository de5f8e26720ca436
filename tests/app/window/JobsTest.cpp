// The main debugging tasks that the window must support, each done with mouse and keyboard alone.

#include "tests/support/Main.h"
#include "tests/support/TestWindow.h"

namespace walkerscope::test::jobsTest {

using namespace ui;

class JobsTest : public QObject {
    Q_OBJECT

private slots:
    void myDoubleTapOnlyHopped()
    {
        TestWindow tester;
        tester.folder().write("slow.toml", R"(duration = 4
client = [{name = "c1"}]
walker = [{name = "atlas", driver = "c1"}]
action = [{at = 1, do = "jump", walker = "atlas"}, {at = 1.6, do = "jump", walker = "atlas"}])");
        tester.openRun("slow.toml");

        tester.clickTimeline(110);
        const QString jump = tester.card(instruments::jump);
        QCONTAINS(jump, "gap 0.6 s ≥ 0.45 s: asks for a hop");
        QCONTAINS(jump, "server: hop #1");
        QCONTAINS(jump, "then refused: cooldown");

        tester.showPanel("Events");
        tester.choose("kindFilter", "input");
        tester.choose("machineFilter", "c1");
        QCOMPARE(tester.rows("eventsList").size(), 2);
        tester.clickRow("eventsList", "0:01.60");
        QCOMPARE(tester.playhead(), 96);
        QCONTAINS(tester.rows("whyList").join('\n'), "refused");
    }

    void fuelWentAndNothingJumped()
    {
        TestWindow tester;
        tester.openRun("jump-kind");
        tester.clickRow("findingsList", "jump-kind");
        QCOMPARE(tester.cells("jump.kind"), QStringList({"jet", "="}));
        QCONTAINS(tester.rows("whyList").join('\n'), "Played jump 2 as a hop");

        tester.press("Left");
        QCOMPARE(tester.cells("jump.number"), QStringList({"2", "→1"}));
        QCOMPARE(tester.cells("jump.kind"), QStringList({"jet", "→hop"}));
        QCOMPARE(tester.cells("jump.fuel"), QStringList({"65.17", "→100.00"}));

        tester.plot("jump.fuel");
        const QString before = tester.laneAt("atlas jump.fuel", tester.playhead());
        QCONTAINS(before, "server: 65");
        QCONTAINS(before, "c1: 100");
    }

    void thisClientHasTheWrongGun()
    {
        TestWindow tester;
        tester.openRun("mounts-stale");
        tester.clickRow("findingsList", "mounts-stale");
        tester.press("End");
        QCOMPARE(tester.cells("loadout.word"), QStringList({"17958948", "="}));
        QCOMPARE(tester.cells("loadout.mounted.0"), QStringList({"3", "4"}));

        const QString onServer = tester.card(instruments::loadout);
        QCONTAINS(onServer, "17958948 · 0x1120824");
        QCONTAINS(onServer, "has 3");
        QCONTAINS(onServer, "Siege cannon");
        tester.click("machine c1");
        const QString onClient = tester.card(instruments::loadout);
        QCONTAINS(onClient, "Siege cannon");
        QCONTAINS(onClient, "server has Autocannon (left arm)");
        QVERIFY(!onClient.contains("has 3"));
    }

    void whyDidThatHitGetThroughTheShield()
    {
        TestWindow tester;
        tester.openRun("shield-hits");
        tester.clickTimeline(70);
        QCONTAINS(tester.card(instruments::shield), "1,040 absorbed");
        QCONTAINS(tester.card(instruments::shield), "260 passed");
        QCONTAINS(tester.card(instruments::shield), "the shield lets 20 % through");

        tester.clickTimeline(190);
        QCONTAINS(tester.card(instruments::shield), "500 passed");
        QCONTAINS(tester.card(instruments::shield), "bypassed the shield");
    }

    void whyDidTheLaserPassTheBubble_data()
    {
        QTest::addColumn<QString>("beam");
        QTest::addColumn<QString>("answer");
        QTest::newRow("wide") << "from = [7, 5, -100], range = 800" << "it went past";
        QTest::newRow("short") << "from = [0, 5, -100], range = 50" << "93.5 m away";
        QTest::newRow("within") << "from = [0, 5, -5], range = 800" << "it began in the bubble";
    }

    void whyDidTheLaserPassTheBubble()
    {
        QFETCH(QString, beam);
        QFETCH(QString, answer);
        TestWindow tester;
        tester.folder().write("laser.toml", QString(R"(duration = 2
walker = [{name = "atlas"}]
action = [{at = 1, do = "beam", direction = [0, 0, 1], amount = 1000, %1}])")
                                                .arg(beam)
                                                .toUtf8());
        tester.openRun("laser.toml");
        tester.press("Ctrl+Right");
        QCOMPARE(tester.playhead(), 60);
        QCONTAINS(tester.card(instruments::shield), answer);
    }

    void itFallsLeftForOnePlayerAndRightForAnother()
    {
        TestWindow tester;
        tester.openRun("collapse-side");
        tester.clickRow("findingsList", "collapse-side");
        tester.press("Shift+Right Shift+Right");
        QCOMPARE(tester.session().view().mode, ViewMode::Split);
        QCOMPARE(tester.session().shownMachines().size(), 2);

        const QStringList roll = tester.cells("pose.roll").replaceInStrings("≠", "");
        QVERIFY2(roll[0].toDouble() * roll[1].toDouble() < -25, qPrintable(roll.join(' ')));
        const QString onClient = tester.card(instruments::collapse);
        tester.click("machine server");
        const QString onServer = tester.card(instruments::collapse);
        QCOMPARE_NE(onClient.contains("· left"), onServer.contains("· left"));
        QCOMPARE_NE(onClient.contains("· right"), onServer.contains("· right"));
    }

    void whoWasSentTheExplosion()
    {
        TestWindow tester;
        tester.openRun("explosion-unseen", {"pitfalls=[]"});
        tester.showPanel("Events");
        tester.search("events", "detonated");
        tester.clickRow("eventsList", "etonated");
        tester.press("Shift+Right");
        const QString audience = tester.card(instruments::collapse);
        QCONTAINS(audience, "explosion sent to 2 of 3");
        for (const char* line : {"c1 · 31 m", "c2 · 3,000 m", "too far", "gm · 5,000 m · game master"})
            QCONTAINS(audience, line);
    }

    void itSinksOnLanding()
    {
        TestWindow tester;
        tester.openRun("hard-landing");
        tester.clickRow("findingsList", "hard-landing");
        const QString onOwner = tester.card(instruments::jump);
        QCONTAINS(onOwner, "sinking 6");
        QCONTAINS(onOwner, "3.5 m/s");
        QCONTAINS(onOwner, "physics on c1");
        tester.click("machine server");
        QCOMPARE_NE(tester.card(instruments::jump), onOwner);

        tester.command("plot body.height");
        tester.command("plot body.velocity.y");
        const QString rates = tester.laneAt("atlas body.velocity.y", tester.playhead());
        QCONTAINS(rates, "c1: -6");
        QCONTAINS(rates, "server: -5");
    }

    void driveRaiseTheLatencyJoinPauseStepAndScrubBack()
    {
        TestWindow tester;
        tester.open("sandbox");
        const Session& session = tester.session();
        const auto newest = [&](const char* machine) {
            return *session.recording().frameAt(*session.recording().findMachine(machine), tester.lastTick());
        };

        QTest::keyPress(tester.top()->windowHandle(), Qt::Key_W);
        tester.waitUntil("it walks", [&] { return tester.cells("body.position.z")[0].toDouble() > 1; });
        QTest::keyRelease(tester.top()->windowHandle(), Qt::Key_W);

        tester.showPanel("Live");
        tester.fill("liveLatency", "250");
        tester.press("Return");
        tester.waitUntil("the link is slow", [&] { return newest("c1").state.get(fields::link::latency) == 250.0F; });

        tester.click("liveJoin");
        tester.waitUntil("c3 has a copy", [&] {
            const auto joiner = session.recording().findMachine("c3");
            return joiner && session.state(*joiner, session.entity());
        });
        QCONTAINS(tester.rows("sceneList").last(), "c3");

        tester.click("livePause");
        tester.waitUntil("it is paused", [&] { return tester.source().startsWith("Simulation paused"); });
        const Tick paused = tester.lastTick();
        for (int step = 1; step <= 3; ++step) {
            tester.press("Right");
            tester.waitUntil("it has stepped", [&] { return tester.playhead() == paused + step; });
        }
        QCOMPARE(tester.lastTick(), paused + 3);

        tester.click("livePause");
        tester.clickTimeline(10);
        tester.waitUntil("it has recorded on", [&] { return tester.lastTick() > paused + 30; });
        QCOMPARE_LE(std::abs(tester.playhead() - 10), 1);
        QCONTAINS(tester.source(), " behind · recording");

        tester.press("End");
        const Tick caughtUp = tester.playhead();
        QCOMPARE_GT(caughtUp, paused + 30);
        tester.waitUntil("it follows", [&] { return tester.playhead() > caughtUp; });
    }
};

WALKERSCOPE_WINDOW_TEST(JobsTest)

} // namespace walkerscope::test::jobsTest

#include "JobsTest.moc"
