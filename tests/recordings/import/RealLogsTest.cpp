// What is known from a real game's logs, with their flaws: the folders in cases/, and their relatives.

#include "tests/recordings/import/LogCase.h"
#include "tests/support/Main.h"

#include <QTest>

namespace walkerscope::test::realLogsTest {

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
        row("clock-behind", 0, {"jump-kind c2 4143"});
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
        const LogCase game(QTest::currentDataTag());
        const Outcome imported = game.import();
        QVERIFY2(imported.status == status, qPrintable(imported.err));
        QCOMPARE(game.recordings(), QStringList{"x.wrec"});
        QCOMPARE(game.findings(), findings);
    }

    void aMachineThatStoppedShowsNothing()
    {
        const LogCase game("player-quits");
        game.import();
        const QJsonArray ranges =
            game.json({"find", "x.wrec", "jump.number == 0", "--machine", "c2"})["ranges"].toArray();
        QCOMPARE(ranges.size(), 1);
        QCOMPARE(ranges[0]["last"], 3784);
        QCOMPARE(game.space.run({"export", "x.wrec", "--machine", "c2"}).rows().last()["tick"], 3784);
        QCOMPARE(game.space.run({"export", "x.wrec", "--machine", "c2", "--events"}).rows().last()["tick"], 4502);
        QCOMPARE(game.space.run({"check", "x.wrec", "--require", "desync"}).status, 0);
    }

    void aLastRecordDoesNotHoldForEver()
    {
        const LogCase game("server-ends-first");
        game.import();
        QCOMPARE(game.json({"find", "x.wrec", "ammo == 39", "--machine", "server"}).value("ranges")[0]["last"], 60);
    }

    void aClientMayShowWhatTheServerHadInALostRecord()
    {
        const auto ammo = [](int time) { return QString("w=a ammo=%1").arg(time >= 9000 && time <= 11'500 ? 7 : 40); };
        const auto rests = always("w=a ammo=40");
        LogCase game;
        game.with("profile.toml", ammoIsReplicated).with("c.log", records("c1", 0, 20'000, 100, ammo));
        QCOMPARE(game.with("s.log", records("server", 0, 20'000, 100, rests)).importAndCheck(),
                 QStringList{"desync c1 540"});
        game.with("s.log",
                  records("server", 0, 8000, 100, rests) + "@WK1 ?\n" + records("server", 8900, 20'000, 100, rests));
        QCOMPARE(game.importAndCheck(), QStringList());
    }

    void findHoldsValuesBetweenRecords()
    {
        LogCase game;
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
        LogCase game("lost-record");
        game.edit("c1.log", "^(?=@WK1 t=3000)", line);
        QCOMPARE(game.importAndCheck(), found ? QStringList{"desync c1 120"} : QStringList());
        QCOMPARE(game.space.run({"find", "x.wrec", "ammo == 40", "--machine", "c1", "--from", "180"}).status,
                 found ? 0 : 1);
    }

    void seqDecidesTheOrderWhereTimeDisagrees()
    {
        LogCase game;
        game.with("s.log", "@WK1 t=0 seq=1 m=server w=a x=1\n@WK1 t=1000 seq=2 w=a x=2\n@WK1 t=900 seq=3 w=a x=3\n"
                           "@WK1 t=2100 seq=5 w=a y=5\n@WK1 t=2000 seq=4 w=a y=4\n@WK1 t=3000 seq=6 w=a z=6\n");
        QCOMPARE(game.import().status, 0);
        const QJsonObject last = game.space.run({"export", "x.wrec"}).rows().last();
        QCOMPARE(last["x"], 3);
        QCOMPARE(last["y"], 5);
    }

    void aLossBetweenNeighboursIsStillAGap()
    {
        LogCase game;
        game.with("s.log", "@WK1 t=0 seq=1 m=server w=a x=1\n@WK1 t=17 seq=3 w=a x=2\n@WK1 t=34 seq=4 w=a x=3\n");
        QCOMPARE(game.import().status, 3);
        QCOMPARE(game.space.run({"check", "x.wrec"}).status, 3);
    }

    void recordsThatAreLeftOutCannotPassARequiredCheck()
    {
        LogCase game;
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
        LogCase game;
        game.with("profile.toml", ammoIsReplicated).with("s.log", records("server", 0, 31'000, 500, ammo));
        QCOMPARE(game.with("c.log", clientWith(30'000)).importAndCheck(), QStringList());
        // The walker has left the client's range, and the game does not log that.
        QCOMPARE(game.with("c.log", clientWith(10'000)).importAndCheck(), QStringList());
        QCOMPARE(game.with("c.log", clientWith(30'000)).edit("c.log", "ammo=30", "ammo=55").importAndCheck().size(), 1);
    }

    void theServerMayHaveHadAValueBetweenItsSamples()
    {
        LogCase game;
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
        LogCase game;
        game.with("s.log", records("server", 0, 20'000, 2000, always("w=a shield.percent=100")));
        game.with("c.log", records("c1", 1000, 19'000, 2000, [](int time) {
                      return QString("w=a shield.percent=%1").arg(time == 9000 ? 80 : 100);
                  }));
        QCOMPARE(game.importAndCheck(), QStringList());
    }

    void aModeMayGoRoundBetweenSamples()
    {
        LogCase game;
        game.with("profile.toml", "replicated = ['weapon']")
            .with("s.log", records("server", 0, 20'000, 1000, always("w=a weapon=1")));
        const auto findsWith = [&game](int weapon) {
            const auto client = [=](int time) { return QString("w=a weapon=%1").arg(time == 9500 ? weapon : 1); };
            return game.with("c.log", records("c1", 0, 20'000, 100, client)).importAndCheck();
        };
        QCOMPARE(findsWith(8), QStringList());
        QCOMPARE(findsWith(800), QStringList{"desync c1 570"});
    }

    void aCrashBeforeAnyRecordIsNotPassedOver()
    {
        QCONTAINS(
            LogCase("player-quits").with("c3.log", "20:00:01.000 ENGINE    (F): Crashed\n").importAndCheck().join(','),
            "crash c3");
    }

    void aFaultAfterALossIsFoundOnce()
    {
        LogCase game;
        game.with("profile.toml", ammoIsReplicated)
            .with("s.log", records("server", 0, 20'000, 500, always("w=a ammo=4")));
        game.with("c.log", records("c1", 0, 5000, 500, always("w=a ammo=4")) + "@WK1 ?\n" +
                               records("c1", 6000, 9000, 500, always("w=a ammo=7")) + "@WK1 ?\n" +
                               records("c1", 10'000, 19'000, 500, always("w=a ammo=7")));
        QCOMPARE(game.importAndCheck(), QStringList{"desync c1 360"});
    }

    void whereARecordStoodIsNoDifference()
    {
        LogCase game("equal-records");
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
        LogCase game("home-in-a-value");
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
        LogCase game;
        QCOMPARE(game.with("s.log", records("server", 40, 200'000, 40, visit)).import().status, 0);
        QCOMPARE(game.json({"info", "x.wrec"})["walkers"].toArray().size(), 5000);
    }

    void aBadValueCostsOnlyItself()
    {
        LogCase game("odd-values");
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
        LogCase game;
        const Outcome imported =
            game.with("s.log", records("server", 1, 66'000, 1, [](int time) { return QString("ev=e%1").arg(time); }))
                .import();
        QCOMPARE(imported.status, 3);
        QCONTAINS(imported.err, "s.log:60001: e60001 is one too many");
    }

    void aLossLeavesEveryValueOfItsMachineUnknown()
    {
        const auto lastRowAfter = [](const QString& lines) {
            LogCase game;
            game.with("s.log",
                      "@WK1 t=0 seq=1 m=server w=a x=1 jump.phase=dip\n" + lines + "@WK1 t=2000 seq=3 w=a y=1\n")
                .import();
            return game.space.run({"export", "x.wrec", "--walker", "a"}).rows().last();
        };
        QVERIFY(lastRowAfter("@WK1 t=1000 seq=2 w=a z=1\n").contains("x"));
        QVERIFY(!lastRowAfter("").contains("x"));
        // The line ends within a name, so more may have followed.
        QVERIFY(!lastRowAfter("@WK1 t=1000 seq=2 w=a jump.phase=bu\n").contains("x"));
        QVERIFY(lastRowAfter("@WK1 t=1000 seq=2 w=a jump.phase=fly\n").contains("x"));
        QVERIFY(!lastRowAfter("@WK1 t=900 seq=2 w=\"a10:00:00.000 SCRIPT : @WK1 t=1000 w=\"a\" z=1\n").contains("x"));
    }

    void whatIsLeftOfANumberIsNotBelieved()
    {
        const auto client = [](const QString& odd) {
            return records("c1", 0, 20'000, 500,
                           [=](int time) { return time == 9000 ? odd : "w=a jump.fuel=100 hull.percent=100 ammo=40"; });
        };
        LogCase game;
        game.with("profile.toml", ammoIsReplicated + "[[expect]]\nname = 'loaded'\nalways = 'ammo >= 1'");
        game.with("s.log", records("server", 0, 20'000, 500, [](int time) {
                      return QString("w=a jump.fuel=100 hull.percent=%1 ammo=40").arg(time < 9000 ? 100 : 99);
                  }));
        game.with("c.log", client("w=a jump.fuel=100 hull.percent=100 ammo=4x"))
            .edit("c.log", "(t=(9500|1\\d{4}|20000) .*)percent=100", "\\1percent=99");
        QCONTAINS(game.import().err, "ammo is \"4x\" here");
        QCOMPARE(game.findings(), QStringList());
        game.edit("c.log", "ammo=4x", "ammo=4").import();
        QCOMPARE(
            game.space
                .run({"export", "x.wrec", "--machine", "c1", "--from", "540", "--to", "540", "--fields", "log.held"})
                .rows()
                .first()["log.held"],
            "ammo");
    }

    void aLineOfTheEnginesVouchesForNothing()
    {
        const QString head = "10:00:00.000 SCRIPT : @WK1 t=0 m=c1 w=a x=1\n10:00:05.000 SCRIPT : @WK1 t=5000 w=a "
                             "ev=sound.requested sound=hop\n";
        LogCase game;
        game.with("s.log", "@WK1 t=0 m=server w=a ev=sound.started sound=hop\n@WK1 t=9000 fps=60\n");
        QCOMPARE(game.with("c.log", head + "10:00:05.900 SCRIPT : @WK1 t=5900 w=a x=2\n").importAndCheck(),
                 QStringList{"sound-swallowed c1 300"});
        QCOMPARE(game.with("c.log", head + "10:00:05.900 RESOURCES (E): leaks\n").importAndCheck(), QStringList());
        QCOMPARE(
            game.space.run({"export", "x.wrec", "--machine", "c1", "--fields", "log.held"}).rows().last()["log.held"],
            "*");
    }

    void aValueThatIsALittleEarlyOrNewIsNoDesync()
    {
        const auto ammo = [](int changes) {
            return [=](int time) { return QString("w=a ammo=%1").arg(time < changes ? 40 : 25); };
        };
        LogCase game;
        game.with("profile.toml", ammoIsReplicated);
        // The first change shows that the clock is right.
        const QString early =
            records("c1", 0, 4000, 100, always("w=a ammo=50")) + records("c1", 4100, 30'000, 100, ammo(18'000));
        const auto server = [&](int until) {
            return records("server", 0, 3900, 100, always("w=a ammo=50")) +
                   records("server", 4000, until, 100, ammo(20'500));
        };
        QCOMPARE(game.with("c.log", early).with("s.log", server(30'000)).importAndCheck(), QStringList());
        QCOMPARE(game.with("s.log", server(20'000)).importAndCheck(), QStringList());

        game.with("s.log", records("server", 0, 20'000, 100, always("w=a ammo=47")));
        const auto joins = [](int landed) {
            return records("c1", 9000, 15'000, 100,
                           [=](int time) { return QString("w=a ammo=%1").arg(time < landed ? 0 : 47); });
        };
        QCOMPARE(game.with("c.log", joins(9200)).importAndCheck(), QStringList());
        // A value that is only late is lag, and one that never comes is not.
        QCOMPARE(game.with("c.log", joins(11'000)).importAndCheck(), QStringList());
        QCOMPARE(game.with("c.log", joins(99'000)).importAndCheck(), QStringList{"desync c1 540"});
    }

    void whatALossHidesIsNoDifference()
    {
        LogCase game("lost-record");
        game.space.run({"import", "c1.log", "-o", "a.wrec"});
        game.edit("c1.log", "^(?=@WK1 t=3000)", "@WK1 t=2000 seq=3 m=c1 w=a body.yaw=2\n")
            .space.run({"import", "c1.log", "-o", "b.wrec"});
        QCOMPARE(game.space.run({"diff", "a.wrec", "b.wrec"}).out, "No difference.\n");
        QCOMPARE(game.space.run({"diff", "b.wrec", "a.wrec"}).out, "No difference.\n");
    }

    void anIdThatIsGivenTwiceStaysUnique()
    {
        LogCase game;
        game.with("s.log", "@WK1 t=0 m=server ev=a id=1\n@WK1 t=100 ev=b id=2\n@WK1 t=200 ev=c id=2\n").import();
        QCOMPARE(game.space.run({"export", "x.wrec", "--events"}).rows().last()["id"], "server:1000000001");
    }
};

WALKERSCOPE_TEST(RealLogsTest)

} // namespace walkerscope::test::realLogsTest

#include "RealLogsTest.moc"
