// The questions that the window is judged by, each answered with mouse and keys alone.

#include "tests/support/Desk.h"
#include "tests/support/Main.h"

namespace walkerscope::test::jobsTest {

using namespace ui;

class JobsTest : public QObject {
    Q_OBJECT

private slots:
    void myDoubleTapOnlyHopped()
    {
        Desk desk;
        desk.folder().write("slow.toml", R"(duration = 4
client = [{name = "c1"}]
walker = [{name = "atlas", driver = "c1"}]
action = [{at = 1, do = "jump", walker = "atlas"}, {at = 1.6, do = "jump", walker = "atlas"}])");
        desk.openRun("slow.toml");

        desk.clickTimeline(110);
        const QString jump = desk.card(Instrument::Jump);
        QCONTAINS(jump, "gap 0.6 s ≥ 0.45 s: asks for a hop");
        QCONTAINS(jump, "server: hop #1");
        QCONTAINS(jump, "then refused: cooldown");

        desk.showPanel("Events");
        desk.choose("kindFilter", "input");
        desk.choose("machineFilter", "c1");
        QCOMPARE(desk.rows("eventsList").size(), 2);
        desk.clickRow("eventsList", "0:01.60");
        QCOMPARE(desk.playhead(), 96);
        QCONTAINS(desk.rows("whyList").join('\n'), "refused");
    }

    void fuelWentAndNothingJumped()
    {
        Desk desk;
        desk.openRun("jump-kind");
        desk.clickRow("findingsList", "jump-kind");
        QCOMPARE(desk.cells("jump.kind"), QStringList({"jet", "="}));
        QCONTAINS(desk.rows("whyList").join('\n'), "Played jump 2 as a hop");

        desk.press("Left");
        QCOMPARE(desk.cells("jump.number"), QStringList({"2", "→1"}));
        QCOMPARE(desk.cells("jump.kind"), QStringList({"jet", "→hop"}));
        QCOMPARE(desk.cells("jump.fuel"), QStringList({"65.167", "→100"}));

        desk.plot("jump.fuel");
        const QString before = desk.laneAt("atlas jump.fuel", desk.playhead());
        QCONTAINS(before, "server: 65");
        QCONTAINS(before, "c1: 100");
    }

    void thisClientHasTheWrongGun()
    {
        Desk desk;
        desk.openRun("mounts-stale");
        desk.clickRow("findingsList", "mounts-stale");
        desk.press("End");
        QCOMPARE(desk.cells("loadout.word"), QStringList({"17958948", "="}));
        QCOMPARE(desk.cells("loadout.mounted.0"), QStringList({"3", "4"}));

        const QString onServer = desk.card(Instrument::Loadout);
        QCONTAINS(onServer, "17958948 · 0x1120824");
        QCONTAINS(onServer, "has 3");
        QCONTAINS(onServer, "Siege cannon");
        desk.click("machine c1");
        const QString onClient = desk.card(Instrument::Loadout);
        QCONTAINS(onClient, "Siege cannon");
        QCONTAINS(onClient, "server has Autocannon (left arm)");
        QVERIFY(!onClient.contains("has 3"));
    }

    void whyDidThatHitGetThroughTheShield()
    {
        Desk desk;
        desk.openRun("shield-hits");
        desk.clickTimeline(70);
        QCONTAINS(desk.card(Instrument::Shield), "1,040 absorbed");
        QCONTAINS(desk.card(Instrument::Shield), "260 passed");
        QCONTAINS(desk.card(Instrument::Shield), "the hold lets 20 % through");

        desk.clickTimeline(190);
        QCONTAINS(desk.card(Instrument::Shield), "500 passed");
        QCONTAINS(desk.card(Instrument::Shield), "it burst inside the bubble");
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
        Desk desk;
        desk.folder().write("laser.toml", QString(R"(duration = 2
walker = [{name = "atlas"}]
action = [{at = 1, do = "beam", direction = [0, 0, 1], amount = 1000, %1}])")
                                              .arg(beam)
                                              .toUtf8());
        desk.openRun("laser.toml");
        desk.press("Ctrl+Right");
        QCOMPARE(desk.playhead(), 60);
        QCONTAINS(desk.card(Instrument::Shield), answer);
    }

    void itFallsLeftForOnePlayerAndRightForAnother()
    {
        Desk desk;
        desk.openRun("collapse-side");
        desk.clickRow("findingsList", "collapse-side");
        desk.press("Shift+Right Shift+Right");
        QCOMPARE(desk.session().view().mode, ViewMode::Split);
        QCOMPARE(desk.session().shownMachines().size(), 2);

        const QStringList roll = desk.cells("pose.roll");
        QVERIFY2(roll[0].toDouble() * roll[1].toDouble() < -25, qPrintable(roll.join(' ')));
        const QString onClient = desk.card(Instrument::Collapse);
        desk.click("machine server");
        const QString onServer = desk.card(Instrument::Collapse);
        QVERIFY(onClient.contains("· left") != onServer.contains("· left"));
        QVERIFY(onClient.contains("· right") != onServer.contains("· right"));
    }

    void whoWasSentTheExplosion()
    {
        Desk desk;
        desk.openRun("explosion-unseen", {"pitfalls=[]"});
        desk.showPanel("Events");
        desk.search("events", "detonated");
        desk.clickRow("eventsList", "etonated");
        desk.press("Shift+Right");
        const QString audience = desk.card(Instrument::Collapse);
        QCONTAINS(audience, "explosion sent to 2 of 3");
        for (const char* line : {"c1 · 31 m", "c2 · 3,000 m", "too far", "gm · 5,000 m · game master"})
            QCONTAINS(audience, line);
    }

    void itSinksOnLanding()
    {
        Desk desk;
        desk.openRun("hard-landing");
        desk.clickRow("findingsList", "hard-landing");
        const QString onOwner = desk.card(Instrument::Jump);
        QCONTAINS(onOwner, "sinking 6");
        QCONTAINS(onOwner, "3.5 m/s");
        QCONTAINS(onOwner, "physics on c1");
        desk.click("machine server");
        QVERIFY(desk.card(Instrument::Jump) != onOwner);

        desk.command("plot body.height");
        desk.command("plot body.velocity.y");
        const QString rates = desk.laneAt("atlas body.velocity.y", desk.playhead());
        QCONTAINS(rates, "c1: -6");
        QCONTAINS(rates, "server: -5");
    }

    void driveRaiseTheLatencyJoinPauseStepAndScrubBack()
    {
        Desk desk;
        desk.open("sandbox");
        const Session& session = desk.session();
        const auto newest = [&](const char* machine) {
            return *session.recording().frameAt(*session.recording().findMachine(machine), desk.lastTick());
        };

        QTest::keyPress(desk.top()->windowHandle(), Qt::Key_W);
        desk.waitUntil("it walks", [&] { return desk.cells("body.position.z")[0].toDouble() > 1; });
        QTest::keyRelease(desk.top()->windowHandle(), Qt::Key_W);

        desk.showPanel("Live");
        desk.fill("liveLatency", "250");
        desk.press("Return");
        desk.waitUntil("the link is slow", [&] { return newest("c1").state.get(fields::link::latency) == 250.0F; });

        desk.click("liveJoin");
        desk.waitUntil("c3 has a copy", [&] {
            const auto joiner = session.recording().findMachine("c3");
            return joiner && session.state(*joiner, session.entity());
        });
        QCONTAINS(desk.rows("sceneList").last(), "c3");

        desk.click("livePause");
        desk.waitUntil("it is paused", [&] { return desk.source().startsWith("Paused"); });
        const Tick paused = desk.lastTick();
        for (int step = 1; step <= 3; ++step) {
            desk.press("Right");
            desk.waitUntil("it has stepped", [&] { return desk.playhead() == paused + step; });
        }
        QCOMPARE(desk.lastTick(), paused + 3);

        desk.click("livePause");
        desk.clickTimeline(10);
        desk.waitUntil("it has recorded on", [&] { return desk.lastTick() > paused + 30; });
        QVERIFY(std::abs(desk.playhead() - 10) <= 1);
        QCONTAINS(desk.source(), " behind · recording");

        desk.press("End");
        const Tick caughtUp = desk.playhead();
        QVERIFY(caughtUp > paused + 30);
        desk.waitUntil("it follows", [&] { return desk.playhead() > caughtUp; });
    }
};

WALKERSCOPE_WINDOW_TEST(JobsTest)

} // namespace walkerscope::test::jobsTest

#include "JobsTest.moc"
