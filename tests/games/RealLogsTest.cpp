// What the checks make of a real game's logs: the folders in cases/, and their relatives.

#include "tests/games/Case.h"

#include <QTest>

using namespace walkerscope::test;

namespace {

const QString ammoIsReplicated = "replicated = ['ammo']\n";

std::function<QString(int)> always(const QString& values)
{
    return [values](int) { return values; };
}

/// Ten metres a second along x, as it was `lag` milliseconds ago.
std::function<QString(int)> walking(int lag, const QString& more = {})
{
    return [=](int time) { return QString("w=a body.position=<%1, 0, 0> ").arg((time - lag) / 100.0) + more; };
}

} // namespace

class RealLogsTest : public QObject {
    Q_OBJECT

private slots:
    void eachCaseGetsItsFindingsAndNoOthers_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QStringList>("findings");
        const auto row = [](const char* name, int status, const QStringList& findings = {}) {
            QTest::newRow(name) << status << findings;
        };
        row("player-quits", 0);
        row("server-ends-first", 0);
        row("lost-record", 3);
        row("bogus-time", 3);
        row("rounded-position", 0);
        row("map-height", 0);
        row("home-in-a-value", 0);
        row("odd-values", 3);
        row("mistyped-watch", 0);
        row("client-rejoins", 0, {"jump-kind c1 1866"});
        row("clock-behind", 0, {"jump-kind c2 3994"});
        row("same-tick", 0, {"fuel-stays-positive server 120", "non-finite server 180"});
        row("same-name", 0, {"ammo-ok server 120"});
        row("exception", 0, {"script-error server 810", "crash server 962"});
        row("ghost", 0, {"copy-lingers c2 840"});
        row("two-copies", 0, {"copy-doubled c2 722"});
        row("two-owners", 0, {"owner-conflict c1 842"});
        row("stale-position", 0, {"body-drift c2 962"});
        row("jump-unplayed", 0, {"jump-skipped c2 842"});
        row("nan-hides-nan", 0, {"non-finite server 60", "non-finite server 120", "non-finite server 120"});
    }
    void eachCaseGetsItsFindingsAndNoOthers()
    {
        QFETCH(int, status);
        QFETCH(QStringList, findings);
        const Case game(QTest::currentDataTag());
        const Outcome imported = game.import();
        QVERIFY2(imported.status == status, qPrintable(imported.err));
        QCOMPARE(game.recordings(), QStringList{"x.wrec"});
        QCOMPARE(game.findings(), findings);
    }

    void aMachineThatStoppedShowsNothing()
    {
        const Case game("player-quits");
        game.import();
        const QJsonArray ranges =
            game.json({"find", "x.wrec", "jump.number == 0", "--machine", "c2"})["ranges"].toArray();
        QCOMPARE(ranges.size(), 1);
        QCOMPARE(ranges[0]["last"], 3784);
        QCOMPARE(game.space.run({"export", "x.wrec", "--machine", "c2"}).rows().last()["tick"], 3784);
        QCOMPARE(game.space.run({"export", "x.wrec", "--machine", "c2", "--events"}).rows().last()["tick"], 4502);
        QCOMPARE(game.space.run({"check", "x.wrec", "--require", "desync"}).status, 0);
    }

    void findHoldsValuesBetweenRecords()
    {
        Case game;
        game.with("s.log", "@WK1 t=0 m=server w=a x=0\n@WK1 t=1000 w=a x=1\n@WK1 t=3000 w=a x=0\n@WK1 t=3000 w=a x=2\n")
            .import();
        const auto ticksOf = [&game](const QStringList& more) {
            const QJsonValue range = game.json(QStringList{"find", "x.wrec"} + more).value("ranges")[0];
            return std::pair(range["first"].toInt(), range["last"].toInt());
        };
        QCOMPARE(ticksOf({"x == 1"}), std::pair(60, 179));
        QCOMPARE(ticksOf({"x == 1", "--from", "100", "--to", "110"}), std::pair(100, 110));
        QCOMPARE(ticksOf({"x == 0", "--from", "100"}), std::pair(180, 180));
    }

    void aValueThatIsNeverLoggedAgainIsADesyncUnlessARecordIsLost_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<bool>("found");
        QTest::newRow("nothing lost") << "@WK1 t=2000 seq=3 m=c1 w=a body.yaw=2\n" << true;
        QTest::newRow("malformed") << "@WK1 t=2000 seq=3 m=c1 w=a amm\n" << false;
        QTest::newRow("a bad value") << "@WK1 t=2000 seq=3 m=c1 w=a ammo=<3>\n" << false;
        QTest::newRow("a stray time") << "@WK1 t=99999999 seq=3 m=c1 w=a ammo=39\n" << false;
        QTest::newRow("a stray seq") << "@WK1 t=2000 seq=3000 m=c1 w=a ammo=39\n" << false;
    }
    void aValueThatIsNeverLoggedAgainIsADesyncUnlessARecordIsLost()
    {
        QFETCH(QString, line);
        QFETCH(bool, found);
        Case game("lost-record");
        game.edit("c1.log", "^(?=@WK1 t=3000)", line);
        QCOMPARE(game.importAndCheck(), found ? QStringList{"desync c1 120"} : QStringList());
        QCOMPARE(game.space.run({"find", "x.wrec", "ammo == 40", "--machine", "c1", "--from", "180"}).status,
                 found ? 0 : 1);
    }

    void seqDecidesTheOrderWhereTimeDisagrees()
    {
        Case game;
        game.with("s.log", "@WK1 t=0 seq=1 m=server w=a x=1\n@WK1 t=1000 seq=2 w=a x=2\n@WK1 t=900 seq=3 w=a x=3\n"
                           "@WK1 t=2100 seq=5 w=a y=5\n@WK1 t=2000 seq=4 w=a y=4\n@WK1 t=3000 seq=6 w=a z=6\n");
        QCOMPARE(game.import().status, 0);
        const QJsonObject last = game.space.run({"export", "x.wrec"}).rows().last();
        QCOMPARE(last["x"], 3);
        QCOMPARE(last["y"], 5);
    }

    void aLossBetweenNeighboursIsStillAGap()
    {
        Case game;
        game.with("s.log", "@WK1 t=0 seq=1 m=server w=a x=1\n@WK1 t=17 seq=3 w=a x=2\n@WK1 t=34 seq=4 w=a x=3\n");
        QCOMPARE(game.import().status, 3);
        QCOMPARE(game.space.run({"check", "x.wrec"}).status, 3);
    }

    void recordsThatAreLeftOutCannotPassARequiredCheck()
    {
        Case game;
        game.with("profile.toml", ammoIsReplicated)
            .with("s.log", records("server", 0, 20'000, 500, always("w=a ammo=4")));
        game.with("c.log", records("c1", 0, 10'000, 500, always("w=a ammo=4")) +
                               records("c1", 10'500, 20'000, 500, always("w=a ammo 5")));
        QCOMPARE(game.import().status, 3);
        QCOMPARE(game.space.run({"check", "x.wrec", "--require", "desync"}).status, 3);
    }

    void aSampleIsJudgedAtItsOwnTickOnly()
    {
        const auto ammo = [](int time) { return QString("w=a ammo=%1").arg(time < 11'000 ? 40 : 30); };
        const auto clientWith = [&](int lastSample) {
            QString log;
            for (int time = 0; time <= 30'000; time += 500)
                log += records(
                    "c1", time, time, 1,
                    time % 10'000 == 0 && time <= lastSample ? ammo : +[](int) { return QString("w=b x=1"); });
            return log;
        };
        Case game;
        game.with("profile.toml", ammoIsReplicated).with("s.log", records("server", 0, 31'000, 500, ammo));
        QCOMPARE(game.with("c.log", clientWith(30'000)).importAndCheck(), QStringList());
        // The walker has left the client's range, and the game does not log that.
        QCOMPARE(game.with("c.log", clientWith(10'000)).importAndCheck(), QStringList());
        QCOMPARE(game.with("c.log", clientWith(30'000)).edit("c.log", "ammo=30", "ammo=55").importAndCheck().size(), 1);
    }

    void theServerMayHaveHadAValueBetweenItsSamples()
    {
        Case game;
        game.with("profile.toml", "replicated = ['ammo', 'door']");
        game.with("s.log", records("server", 0, 20'000, 2000,
                                   [](int time) { return QString("w=a door=shut ammo=%1").arg(500 - time / 100); }));
        const auto client = [](int openUntil) {
            return records("c1", 100, 19'000, 100, [=](int time) {
                return QString("w=a door=%1 ammo=%2")
                    .arg(time > 8200 && time < openUntil ? "open" : "shut")
                    .arg(501 - time / 100);
            });
        };
        QCOMPARE(game.with("c.log", client(9800)).importAndCheck(), QStringList());
        QCOMPARE(game.with("c.log", client(12'000)).importAndCheck(), QStringList{"desync c1 498"});
    }

    void aNumberMayDipBetweenSlowSamples()
    {
        Case game;
        game.with("s.log", records("server", 0, 20'000, 2000, always("w=a shield.percent=100")));
        game.with("c.log", records("c1", 1000, 19'000, 2000, [](int time) {
                      return QString("w=a shield.percent=%1").arg(time == 9000 ? 80 : 100);
                  }));
        QCOMPARE(game.importAndCheck(), QStringList());
    }

    void aStaleValueIsFoundInAQuietLog_data()
    {
        QTest::addColumn<QString>("server");
        QTest::addColumn<QString>("client");
        QTest::addColumn<QString>("finding");
        QTest::newRow("both log once more")
            << "@WK1 t=0 m=server w=a ammo=40\n@WK1 t=7300 w=a ammo=39\n@WK1 t=30000 w=a x=1\n"
            << "@WK1 t=100 m=c1 w=a ammo=40\n@WK1 t=30000 w=a x=1\n"
            << "desync c1 438";
        const auto shots = [](int time) { return QString("w=a ammo=%1").arg(40 - time / 100); };
        QTest::newRow("the last shot of a burst")
            << records("server", 0, 800, 100, shots) + records("server", 1000, 20'000, 1000, always("fps=60"))
            << records("c1", 50, 750, 100, shots) + records("c1", 1000, 20'000, 1000, always("fps=60"))
            << "desync c1 48";
        QTest::newRow("a value that was repeated once")
            << records("server", 0, 1000, 1000, always("w=a ammo=40")) + "@WK1 t=3000 w=a ammo=39\n" +
                   records("server", 10'000, 30'000, 1000, always("w=a x=1"))
            << records("c1", 0, 1000, 1000, always("w=a ammo=40")) +
                   records("c1", 2000, 30'000, 1000, always("w=a x=1"))
            << "desync c1 180";
    }
    void aStaleValueIsFoundInAQuietLog()
    {
        QFETCH(QString, server);
        QFETCH(QString, client);
        QFETCH(QString, finding);
        QCOMPARE(
            Case().with("profile.toml", ammoIsReplicated).with("s.log", server).with("c.log", client).importAndCheck(),
            QStringList{finding});
    }

    void oneFieldThatRunsAheadIsNoWrongClock()
    {
        const auto ammo = [](int wrongFrom) {
            return [=](int time) { return QString("w=a ammo=%1").arg(90 - time / 6000 - (time >= wrongFrom ? 1 : 0)); };
        };
        Case game;
        game.with("profile.toml", ammoIsReplicated).with("s.log", records("server", 0, 60'000, 250, ammo(INT_MAX)));
        QCOMPARE(game.with("c.log", records("c1", 0, 60'000, 250, ammo(24'000))).import().err, "");
        QCONTAINS(game.findings().join(','), "desync c1 1440");
    }

    void aValueInTheTickOfADeletionIsSeen()
    {
        Case game("same-tick");
        game.with("server.log", "@WK1 t=0 m=server w=a jump.fuel=5\n@WK1 t=1000 w=a jump.fuel=-1 heat=nan\n@WK1 t=1000 "
                                "w=a ev=stream.out\n");
        QCOMPARE(game.importAndCheck(), (QStringList{"fuel-stays-positive server 60", "non-finite server 60"}));
    }

    void aCopyThatGoesFarTooLateHasLingered()
    {
        Case game;
        game.with("s.log", "@WK1 t=0 m=server w=a x=1\n@WK1 t=6000 w=a ev=stream.out\n@WK1 t=40000 fps=60\n");
        QCOMPARE(game.with("c.log", "@WK1 t=0 m=c1 w=a x=1\n@WK1 t=30000 w=a ev=stream.out\n").importAndCheck(),
                 QStringList{"copy-lingers c1 360"});
    }

    void aJumpIsSkippedInALogOfEventsAlone()
    {
        const auto jumps = [](const char* kind) {
            return [=](int time) { return QString("w=a ev=%1 number=%2").arg(kind).arg(time / 4000); };
        };
        Case game;
        game.with("s.log", records("server", 4000, 12'000, 4000, jumps("jump.accepted")));
        QCOMPARE(game.with("c.log", records("c1", 4100, 12'100, 8000, jumps("jump.played"))).importAndCheck(),
                 QStringList{"jump-skipped c1 726"});
    }

    void theClientThatTakesAnOwnedBodyIsNamed()
    {
        Case game;
        game.with("c2.log", records("c2", 0, 30'000, 500, always("w=a body.owner=true")));
        game.with("c1.log", records("c1", 0, 30'000, 500,
                                    [](int time) { return QString("w=a body.owner=%1").arg(time >= 20'000); }));
        QCOMPARE(game.importAndCheck(), QStringList{"owner-conflict c1 1200"});
    }

    void aCrashBeforeAnyRecordIsNotPassedOver()
    {
        const Outcome imported = Case("player-quits").with("c3.log", "20:00:01.000 ENGINE    (F): Crashed\n").import();
        QCOMPARE(imported.status, 3);
        QCONTAINS(imported.err, "c3.log:1: the game crashed");
    }

    void whatTheUserNamedMustBeJudged()
    {
        Case game;
        game.with("s.log", records("server", 0, 9000, 500, always("w=a ammo=1 hull.percent=100")));
        game.with("c.log", records("c1", 0, 9000, 500, always("w=a hull.percent=100")) + "@WK1 t=9000 w=b ammo=7\n");
        game.with("profile.toml", ammoIsReplicated).import();
        QCOMPARE(game.space.run({"check", "x.wrec", "--require", "desync"}).status, 1);
        game.with("profile.toml", "[[expect]]\nname = 'mine'\nwalker = 'b'\nalways = 'hull.percent > 0'").import();
        QCOMPARE(game.space.run({"check", "x.wrec"}).status, 1);
    }

    void aNewRecordingProvesAFixOnlyIfItCouldHaveShownTheFault()
    {
        const auto client = [](int ammo) {
            return records("c1", 0, 30'000, 500, [=](int time) {
                return QString("w=a hull.percent=100 ammo=%1").arg(time < 8000 ? 4 : ammo);
            });
        };
        Case game;
        game.with("profile.toml", ammoIsReplicated)
            .with("s.log", records("server", 0, 30'000, 500, always("w=a hull.percent=100 ammo=4")));
        game.with("c.log", client(7)).import();
        // The fault began before these ticks, and goes on in them.
        QCOMPARE(game.space.run({"bundle", "x.wrec", "--from", "0:15", "--to", "0:25", "-o", "bug.zip"}).status, 0);
        const auto verdict = [&game] {
            game.import();
            return game.space.run({"verify", "bug.zip", "--fixed", "--against", "x.wrec"}).out;
        };
        QCONTAINS(verdict(), "Not fixed.");
        game.with("profile.toml", ammoIsReplicated + "allowed_lag = 60");
        QCONTAINS(verdict(), "network.allowed_lag is 60 in the new recording, and was 3");
        game.with("profile.toml", ammoIsReplicated)
            .edit("c.log", " ammo=\\d", "")
            .edit("c.log", "\\z", "@WK1 t=30000 w=b ammo=4\n");
        QCONTAINS(verdict(), "no occasion to compare ammo");
        game.with("c.log", client(4));
        QCONTAINS(verdict(), "\nFixed.");
    }

    void aChangeOfThePlayIsNoFix()
    {
        const Workspace here;
        QCOMPARE(here.run({"run", "jump-kind", "-o", "a.wrec"}).status, 0);
        QCOMPARE(here.run({"bundle", "a.wrec", "-o", "a.zip"}).status, 0);
        const Outcome oneHop =
            here.run({"verify", "a.zip", "--fixed", "--set", "action=[{at=1,do='jump',walker='atlas'}]"});
        QCOMPARE(oneHop.status, 1);
        QCONTAINS(oneHop.out, "changes the play");
        QCOMPARE(here.run({"verify", "a.zip", "--fixed", "--runs", "4", "--set", "walker.atlas.yaw=30", "--set",
                           "rules=hardened"})
                     .status,
                 0);
    }

    void aFaultAfterALossIsFoundOnce()
    {
        Case game;
        game.with("profile.toml", ammoIsReplicated)
            .with("s.log", records("server", 0, 20'000, 500, always("w=a ammo=4")));
        game.with("c.log", records("c1", 0, 5000, 500, always("w=a ammo=4")) + "@WK1 ?\n" +
                               records("c1", 6000, 9000, 500, always("w=a ammo=7")) + "@WK1 ?\n" +
                               records("c1", 10'000, 19'000, 500, always("w=a ammo=7")));
        QCOMPARE(game.importAndCheck(), QStringList{"desync c1 360"});
    }

    void aClockThatIsBehindIsNamedWithItsOffset()
    {
        Case game("clock-behind");
        const Outcome imported = game.import();
        const int offset = QRegularExpression("--offset c2=(\\d+)").match(imported.err).captured(1).toInt();
        QVERIFY2(offset > 2300 && offset < 2700, qPrintable(imported.err));
        const Outcome checked = game.space.run({"check", "x.wrec", "--ignore", "jump-kind"});
        QCOMPARE(checked.status, 3);
        QCONTAINS(checked.err, "--offset c2=");
        QVERIFY(!game.space.run({"check", "x.wrec"}).out.contains("per-value"));

        QCOMPARE(game.import({"--offset", QString("c2=%1").arg(offset)}).err, "");
        QCOMPARE(game.space.run({"check", "x.wrec", "--ignore", "jump-kind", "--require", "desync,body-drift"}).status,
                 0);
        QCONTAINS(game.import({"--offset", "c2=-3000"}).err, "--offset c2=24");
    }

    void aClockFarBehindIsToldFromPositionsAlone()
    {
        Case game;
        game.with("s.log", records("server", 0, 60'000, 250, walking(0)))
            .with("c.log", records("c1", 0, 40'000, 250, walking(-15'000)));
        QCONTAINS(game.import().err, "--offset c1=15000");
        QCOMPARE(game.findings(), QStringList());
    }

    void aClockThatIsAheadShowsInCauses()
    {
        Case game;
        game.with("profile.toml", ammoIsReplicated);
        const auto ammo = [](int lag) {
            return [lag](int time) { return QString("w=a ammo=%1").arg(time < 12'000 + lag ? 9 : 8); };
        };
        game.with("s.log", records("server", 0, 11'500, 500, ammo(0)) + "@WK1 t=12000 w=a ev=shot id=1 cause=c1:1\n" +
                               records("server", 12'000, 30'000, 500, ammo(0)));
        game.with("c.log", records("c1", 6000, 17'500, 500, ammo(6000)) + "@WK1 t=17950 w=a ev=trigger id=1\n" +
                               records("c1", 18'000, 30'000, 500, ammo(6000)));
        QCONTAINS(game.import().err, "--offset c1=-5950");
        QCOMPARE(game.findings(), QStringList());
    }

    void repeatsOfAnExceptionAreOneFinding()
    {
        Case game("exception");
        game.edit("server.log", "(?s)(20:00:13.497.*Despawn\n)", "\\1\\1\\1\\1")
            .edit("server.log", "(?s)\\A(.*?)Component.c:88", "\\1Component.c:90")
            .import();
        const QJsonArray findings = game.json({"check", "x.wrec"})["findings"].toArray();
        QCOMPARE(findings.size(), 3);
        QCOMPARE(findings[1]["count"], 3);
        QCONTAINS(findings[1]["message"].toString(),
                  "NULL pointer to instance. Variable 'gunner', at scripts/Game/MY_TurretComponent.c:88 Function "
                  "OnSeatLeft (3 times)");
    }

    void aCopyLingersOnlyWhileItsMachineShowsItAndHasBeenTold()
    {
        const QString late = "^.* t=(1[5-9]|[23]\\d)040 .*w=\"scout\".*\n";
        QCOMPARE(Case("ghost").edit("c2.log", late, "").edit("c2.log", " seq=\\d+", "").importAndCheck(),
                 QStringList());
        QCOMPARE(Case("ghost").edit("c2.log", "fuel=100$", "fuel=100 net.snapshotTick=600").importAndCheck(),
                 QStringList());
        QCOMPARE(Case("ghost").edit("server.log", "^.* t=(1[7-9]|[23]\\d)000 .*\n", "").importAndCheck(),
                 QStringList());
        QCOMPARE(Case("ghost").with("profile.toml", "allowed_lag = 20").importAndCheck(), QStringList());

        Case mended("ghost");
        mended.edit("c2.log", late, "")
            .edit("c2.log", "(t=14040.*w=\"scout\").*", "\\1 ev=stream.out")
            .edit("c2.log", " seq=\\d+", "")
            .import();
        QCOMPARE(mended.json({"check", "x.wrec"})["judged"].toObject()["copy-lingers"], 1);
    }

    void aCopyThatLeftBeforeTheNextCameIsNotDoubled()
    {
        const auto visit = [](int from) {
            return records("c1", from, from, 1, always("w=a ev=stream.in")) +
                   records("c1", from, from + 2000, 500, always("w=a x=1"));
        };
        Case game;
        QCOMPARE(game.with("c.log", visit(0) + visit(20'000)).importAndCheck(), QStringList());
        QCOMPARE(game.with("c.log", visit(0) + "@WK1 t=2100 w=a ev=stream.out\n" + visit(2200)).importAndCheck(),
                 QStringList());
        QCOMPARE(game.with("c.log", visit(0) + "@WK1 t=2100 w=a ev\n" + visit(2200)).importAndCheck(), QStringList());
        QCOMPARE(game.with("c.log", visit(0) + visit(2200)).importAndCheck(), QStringList{"copy-doubled c1 132"});
    }

    void aHandOverIsNoConflict()
    {
        QCOMPARE(
            Case("two-owners").edit("server.log", "( t=(1[4-9]|20).*)owner=true", "\\1owner=false").importAndCheck(),
            QStringList());
        QCOMPARE(Case("two-owners").edit("c1.log", "fuel=100$", "fuel=100 net.snapshotTick=600").importAndCheck(),
                 QStringList());
        QCOMPARE(Case("two-owners").edit("server.log", "^.* t=(1[4-9]|20).*\n", "").importAndCheck(), QStringList());
    }

    void aBodyIsJudgedByItsUpdateOrElseByTheAllowedLag()
    {
        Case game;
        game.with("s.log", records("server", 0, 30'000, 250, walking(0, "body.owner=true")));
        const auto findsWith = [&game](const std::function<QString(int)>& client) {
            return game.with("c.log", records("c1", 10'000, 28'000, 250, client)).importAndCheck().join(',');
        };
        QCOMPARE(findsWith(walking(2500)), "");
        QCOMPARE(findsWith(walking(6000)), "body-drift c1 600");
        QCOMPARE(findsWith(walking(6000, "body.updateAge=360")), "");
        QCOMPARE(findsWith(walking(2500, "body.updateAge=6")), "body-drift c1 600");
        const auto beside = [](int time) { return QString("w=a body.position=<%1, 0, 3>").arg(time / 100); };
        QCOMPARE(findsWith(beside), "body-drift c1 600");
        game.with("profile.toml", "drift_m = 4");
        QCOMPARE(findsWith(beside), "");
    }

    void aBodyThatIsTurnedAwayDrifts()
    {
        Case game;
        game.with("s.log", records("server", 0, 20'000, 250, always("w=a body.yaw=175")));
        QCOMPARE(game.with("c.log", records("c1", 5000, 15'000, 250, always("w=a body.yaw=-175"))).importAndCheck(),
                 QStringList());
        QCOMPARE(game.with("c.log", records("c1", 5000, 15'000, 250, always("w=a body.yaw=150"))).importAndCheck(),
                 QStringList{"body-drift c1 300"});
        QCOMPARE(game.with("profile.toml", "drift_deg = 30").importAndCheck(), QStringList());
    }

    void aServerThatLosesTheOwnersBodyIsOneFinding()
    {
        Case game;
        game.with("c1.log", records("c1", 0, 20'000, 250, walking(0, "body.owner=true")));
        game.with("s.log", records("server", 0, 20'000, 250, always("w=a body.position=<0, 0, 0> body.owner=false")));
        game.with("c2.log", records("c2", 0, 20'000, 250, always("w=a body.position=<0, 0, 0> body.owner=false")));
        QCOMPARE(game.importAndCheck(), QStringList{"body-drift server 15"});
    }

    void jumpsAreNotSkippedInAGameThatDoesNotLogThem()
    {
        QCOMPARE(Case("jump-unplayed").without("c1.log").importAndCheck(), QStringList());
    }

    void aNameThatTheRecordingLacksCannotPass()
    {
        Case game("mistyped-watch");
        QCONTAINS(game.import().err, "did you mean \"leftLeg\"");
        QCONTAINS(game.space.run({"check", "x.wrec"}).err, "did you mean \"leftLeg\"");
        QCOMPARE(game.space.run({"check", "x.wrec", "--require", "desync"}).status, 1);
        QCOMPARE(game.with("profile.toml", "replicated = ['leftLeg']").import().err, "");
        QCONTAINS(game.findings().join(','), "desync c2");

        const std::map<QString, QString> mistakes{{"always = 'leftleg == fine'", "leftLeg"},
                                                  {"always = 'hull.points > 0'", "hull.percent"},
                                                  {"always = 'leftLeg == fine'\nwalker = 'altas'", "atlas"},
                                                  {"eventually = 'leftLeg == fine'\nmachine = 'c3'", "c2"}};
        for (const auto& [keys, nearest] : mistakes) {
            game.with("profile.toml", "[[expect]]\nname = 'mine'\n" + keys).import();
            const Outcome checked = game.space.run({"check", "x.wrec"});
            QCOMPARE(checked.status, 1);
            QCONTAINS(checked.err, "did you mean \"" + nearest + '"');
        }
    }

    void aTextThatNeverOccursGetsAWarning()
    {
        Case game("mistyped-watch");
        game.with("profile.toml", "[[expect]]\nname = 'mine'\nnever = 'leftLeg == fien'").import();
        QCONTAINS(game.space.run({"check", "x.wrec"}).err, "did you mean \"fine\"");
        QCONTAINS(game.space.run({"find", "x.wrec", "leftLeg != fien"}).err, "did you mean \"fine\"");
        QCOMPARE(game.space.run({"find", "x.wrec", "leftLeg == fine"}).err, "");
    }

    void aWalkerWithoutItsOwnWatchReadsTheMachines()
    {
        Case game("same-name");
        game.edit("server.log", "\\z", "@WK1 t=3000 w=brute heat=9\n").import();
        QCOMPARE(game.json({"find", "x.wrec", "ammo == 500 and heat == 9"}).value("ranges")[0]["walker"], "brute");
    }

    void checksThatJudgedNothingTakeOneLine()
    {
        const Case game("rounded-position");
        game.import();
        const Outcome brief = game.space.run({"check", "x.wrec"});
        QCOMPARE(brief.out.count('\n'), 1);
        QCONTAINS(brief.out, "of 25 checks had nothing to judge");
        QCONTAINS(game.space.run({"check", "x.wrec", "--verbose"}).out,
                  "not run: copy-lingers, which lacks an occasion");
        const QJsonObject judged = game.json({"check", "x.wrec"})["judged"].toObject();
        QCOMPARE(judged.size(), 25);
        QCOMPARE(judged["jump-kind"], 0);
        QVERIFY(judged["body-drift"].toInt() > 0);
        QCOMPARE(game.space.run({"check", "x.wrec", "--require", "copy-lingers"}).status, 1);
    }

    void whereARecordStoodIsNoDifference()
    {
        Case game("equal-records");
        const auto compare = [&game](const QStringList& more = {}) {
            game.space.run({"import", "a.log", "-o", "a.wrec"});
            game.space.run({"import", "b.log", "-o", "b.wrec"});
            return game.space.run(QStringList{"diff", "a.wrec", "b.wrec"} + more);
        };
        game.edit("a.log", "\\z", "@WK1 t=15000 w=atlas ev=paid\n")
            .edit("b.log", "\\z", "20:00:15.000 SCRIPT : @WK1 t=15000 w=atlas ev=paid\n");
        QCOMPARE(compare().out, "No difference.\n");
        game.edit("b.log", "(t=12000.*credits=)950", "\\1-950");
        QCOMPARE(compare().status, 1);
        QCOMPARE(compare({"--ignore", "credits"}).status, 0);
        QCOMPARE(compare({"--ignore", "loadout"}).status, 1);
        QCONTAINS(compare({"--ignore", "credit"}).err, "did you mean \"credits\"");
    }

    void redactingSparesTheGamesValues()
    {
        Case game("home-in-a-value");
        game.edit("server.log", "\\z", "@WK1 t=3000 w=atlas save=/home/ada fuel=3 game=1.9.0.37 from=203.0.113.7\n")
            .import();
        const QJsonObject last = game.space.run({"export", "x.wrec"}).rows().last();
        QCOMPARE(last["zone"], "base/home/north");
        QCOMPARE(last["ammo"], 40);
        QCOMPARE(last["heat"], 7);
        QCOMPARE(last["save"], "/home/[user]");
        QCOMPARE(last["fuel"], 3);
        QCOMPARE(last["game"], "1.9.0.37");
        QCOMPARE(last["from"], "[address-1]");
        QCOMPARE(game.space.run({"export", "x.wrec", "--events"}).rows().first()["hp"], 100);
    }

    void redactedWalkersStayApartHoweverMany()
    {
        const auto visit = [](int time) {
            const QString name = QString("w=0f8fad5b-d9cb-469f-a165-%1").arg(time, 12, 10, QChar('0'));
            return QString("%1 x=1\n@WK1 t=%2 %1 ev=stream.out").arg(name).arg(time + 20);
        };
        Case game;
        QCOMPARE(game.with("s.log", records("server", 40, 200'000, 40, visit)).import().status, 0);
        QCOMPARE(game.json({"info", "x.wrec"})["walkers"].toArray().size(), 5000);
    }

    void aBadValueCostsOnlyItself()
    {
        Case game("odd-values");
        game.edit("server.log", "\\z", "@WK1 t=1300 w=atlas jump.fuel=3.4028235e38\n");
        QCONTAINS(game.import().err, "server.log:1: shield.percent must be a whole number");
        const auto rows = game.space.run({"export", "x.wrec"}).rows();
        QCOMPARE(rows.last()["body.position.z"], 2);
        QCOMPARE(rows.last()["jump.fuel"], 3.4028235e38);
        QVERIFY(!rows.last().contains("shield.percent"));
        QCOMPARE(game.space.run({"export", "x.wrec", "--events"}).rows().first()["jumpKind"], "dash");
    }

    void tooManyNamesCostOnlyTheirRecords()
    {
        Case game;
        const Outcome imported =
            game.with("s.log", records("server", 1, 66'000, 1, [](int time) { return QString("ev=e%1").arg(time); }))
                .import();
        QCOMPARE(imported.status, 3);
        QCONTAINS(imported.err, "s.log:60001: e60001 is one too many");
    }
};

QTEST_GUILESS_MAIN(RealLogsTest)
#include "RealLogsTest.moc"
