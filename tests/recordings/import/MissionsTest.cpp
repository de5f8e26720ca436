// Logs of sessions as they really go: missions restart, clients leave and rejoin, and logs begin long before.

#include "tests/recordings/import/LogCase.h"
#include "tests/support/Main.h"

#include <QTest>

namespace walkerscope::test::missionsTest {

namespace {

const QStringList two{"x-2.wrec", "x.wrec"};
const QString clocks = "^\\d\\d:\\d\\d:\\d\\d\\.\\d+";

QStringList machinesIn(const LogCase& game, const QString& file)
{
    QStringList names;
    for (const QJsonValue machine : game.json({"info", file})["machines"].toArray())
        names << (machine.isString() ? machine.toString() : machine["name"].toString());
    return names;
}

std::pair<int, int> ticksOf(const LogCase& game, const QString& file = "x.wrec")
{
    const QJsonObject info = game.json({"info", file});
    return {info["firstTick"].toInt(), info["lastTick"].toInt()};
}

/// Ten seconds of records with the given ammunition.
QString mission(const QString& machine, int from, int ammo)
{
    return records(machine, from, from + 10'000, 500,
                   [=](int time) { return QString("seq=%1 w=a ammo=%2").arg((time - from) / 500 + 1).arg(ammo); });
}

} // namespace

class MissionsTest : public QObject {
    Q_OBJECT

private slots:
    void eachMissionIsARecording_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("leftOut");
        QTest::addColumn<QString>("finding");
        QTest::newRow("t falls") << "mission-restart" << "" << "jump-kind c2 1744";
        QTest::newRow("only t falls") << "mission-restart" << " (seq|id)=\\d+" << "jump-kind c2 1744";
        QTest::newRow("without clocks") << "mission-restart" << clocks << "jump-kind c2 1744";
        QTest::newRow("the counts start again") << "restart-later-time" << "" << "jump-kind c2 3544";
        QTest::newRow("only seq does") << "restart-later-time" << " id=\\d+" << "jump-kind c2 3544";
        QTest::newRow("only id does") << "restart-later-time" << " seq=\\d+" << "jump-kind c2 3544";
    }
    void eachMissionIsARecording()
    {
        QFETCH(QString, name);
        QFETCH(QString, leftOut);
        QFETCH(QString, finding);
        LogCase game(name);
        if (!leftOut.isEmpty())
            game.edit("server.log", leftOut, "").edit("c2.log", leftOut, "");
        const Outcome imported = game.import();
        QVERIFY2(imported.status == 0, qPrintable(imported.err));
        QCONTAINS(imported.err, "mission 2 is in x-2.wrec");
        QCOMPARE(game.recordings(), two);
        QCOMPARE(game.findings("x.wrec"), QStringList());
        QCOMPARE(game.findings("x-2.wrec"), QStringList{finding});
        for (const QString& file : two)
            QCOMPARE(ticksOf(game, file).second - ticksOf(game, file).first, 844);
        QCOMPARE(game.json({"why", "x-2.wrec", "--finding", "1"}).value("chain")[0]["tick"],
                 finding.right(4).toInt() - 4);
    }

    void aSecondMissionDoesNotReplaceAnotherKindOfFile()
    {
        LogCase game("mission-restart");
        QCOMPARE(game.with("x-2.wrec", "notes").import().status, 0);
        QCOMPARE(game.space.read("x-2.wrec"), "notes");
        QCOMPARE(game.recordings(), QStringList({"x-2.wrec", "x-3.wrec", "x.wrec"}));
    }

    void aClientThatRejoinsKeepsItsIdsApart_data()
    {
        QTest::addColumn<bool>("inOneFile");
        QTest::newRow("two files") << false;
        QTest::newRow("one file") << true;
    }
    void aClientThatRejoinsKeepsItsIdsApart()
    {
        QFETCH(bool, inOneFile);
        LogCase game("client-rejoins");
        game.edit("server.log", "\\z", "@WK1 t=35000 w=a id=3 ev=heard cause=c1:1\n");
        if (inOneFile)
            game.edit("c1-first.log", "\\z", game.space.read("c1-again.log")).without("c1-again.log");
        QCOMPARE(game.import().status, 0);
        QCOMPARE(game.recordings(), QStringList{"x.wrec"});
        const QJsonArray chain = game.json({"why", "x.wrec", "server:3"})["chain"].toArray();
        QCOMPARE(chain.size(), 3);
        QCOMPARE(chain[0]["id"], "server:2");
        QCOMPARE(chain[1]["id"], "c1:2");
        QCOMPARE(chain[1]["number"], 2);
        // It is not known what the client had while it was away.
        QCOMPARE(
            game.space.run({"find", "x.wrec", "jump.number >= 0", "--machine", "c1", "--from", "70", "--to", "1790"})
                .status,
            1);

        QCOMPARE(game.without("server.log").import().status, 0);
        QCOMPARE(game.recordings(), two);
    }

    void ticksSpanTheRecords()
    {
        const LogCase game("late-start");
        QCOMPARE(game.import().status, 0);
        const auto [first, last] = ticksOf(game);
        QCOMPARE(first, 648'000);
        QCOMPARE(last, 649'204);
        const auto events = game.space.run({"export", "x.wrec", "--events"}).rows();
        QCOMPARE(
            std::ranges::count_if(
                events, [&](const QJsonObject& at) { return at["kind"] == "engine.warning" && at["tick"] == first; }),
            2);
    }

    void aStrayTimeIsLeftOut_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("time");
        QTest::addColumn<QString>("leftOut");
        for (const QString& leftOut : {QString("NOTHING"), " seq=\\d+|" + clocks}) {
            const QByteArray manner = leftOut == "NOTHING" ? "" : ", in a bare log";
            QTest::newRow("ahead" + manner) << "t=7205000" << "t=7235000" << leftOut;
            QTest::newRow("zero" + manner) << "t=7205000" << "t=0" << leftOut;
            QTest::newRow("the first, ahead" + manner) << "t=7200000" << "t=2147483647" << leftOut;
            QTest::newRow("the first, zero" + manner) << "t=7200000" << "t=0" << leftOut;
            QTest::newRow("the last" + manner) << "t=7210000" << "t=2147483647" << leftOut;
            if (leftOut == "NOTHING")
                QTest::newRow("the last, zero") << "t=7210000" << "t=0" << leftOut;
            QTest::newRow("two in a row" + manner) << "t=7205[05]00" << "t=2147483647" << leftOut;
        }
    }
    void aStrayTimeIsLeftOut()
    {
        QFETCH(QString, pattern);
        QFETCH(QString, time);
        QFETCH(QString, leftOut);
        LogCase game("bogus-time");
        game.edit("server.log", "t=2147483647", "t=7201800")
            .edit("server.log", pattern, time)
            .edit("server.log", leftOut + "|\\z", "");
        const Outcome imported = game.import();
        QCOMPARE(imported.status, 3);
        QCONTAINS(imported.err, time + " is far from");
        QCOMPARE(game.recordings(), QStringList{"x.wrec"});
        QCOMPARE_GE(ticksOf(game).first, 432'000);
        QCOMPARE_LE(ticksOf(game).second, 432'600);
    }

    void aLogThatIsSeldomWrittenHasNoStrayTimes()
    {
        LogCase game;
        game.with("s.log",
                  "@WK1 t=0 m=server w=a x=1\n@WK1 t=600000 w=a x=2\n@WK1 t=7200000 w=a x=3\n@WK1 t=7300000 w=a x=4\n");
        QCOMPARE(game.import().status, 0);
        QCOMPARE(ticksOf(game), std::pair(0, 438'000));
    }

    void aStretchPairsWithTheMissionThatItsValuesAreFrom()
    {
        LogCase game;
        game.with("profile.toml", "replicated = ['ammo']");
        game.with("s.log", mission("server", 0, 10) + mission("server", 0, 20) + mission("server", 0, 30));
        QCOMPARE(game.with("c.log", mission("c1", 100, 20)).import().status, 0);
        QCOMPARE(machinesIn(game, "x.wrec"), QStringList{"server"});
        QCOMPARE(machinesIn(game, "x-2.wrec"), (QStringList{"server", "c1"}));
        QCOMPARE(game.findings("x-2.wrec"), QStringList());
    }

    void aStretchPairsWithTheMissionThatItsClockIsFrom()
    {
        const auto timed = [](const QString& machine, const QString& minute, int ammo) {
            QString log;
            for (int second = 0; second < 10; ++second)
                log += QString("%1:0%2.000 SCRIPT : @WK1 t=%5 m=%3 w=a ammo=%4\n")
                           .arg(minute)
                           .arg(second)
                           .arg(machine)
                           .arg(ammo)
                           .arg(second * 1000);
            return log;
        };
        LogCase game;
        game.with("profile.toml", "replicated = ['ammo']")
            .with("s.log", timed("server", "20:00", 10) + timed("server", "20:07", 20));
        QCOMPARE(game.with("c.log", timed("c1", "23:07", 77)).import().status, 0);
        QCOMPARE(game.findings("x.wrec"), QStringList());
        QCOMPARE(game.findings("x-2.wrec").size(), 1);
    }

    void aStretchThatPairsWithNoneIsReportedAndLeftOut()
    {
        LogCase game;
        game.with("profile.toml", "replicated = ['ammo']").with("s.log", mission("server", 0, 20));
        const Outcome extra = game.with("c.log", mission("c1", 100, 10) + mission("c1", 100, 20)).import();
        QCOMPARE(extra.status, 3);
        QCONTAINS(extra.err, "c.log:1: the records of c1 from here to line 21");
        QCOMPARE(game.findings(), QStringList());

        game.with("s.log", mission("server", 0, 10) + mission("server", 0, 20));
        const Outcome unsure = game.with("c.log", mission("c1", 100, 77)).import();
        QCOMPARE(unsure.status, 3);
        QCONTAINS(unsure.err, "fit several");
        for (const QString& file : two) {
            QCOMPARE(game.findings(file), QStringList());
            QCOMPARE(game.space.run({"check", file}).status, 3);
        }
    }

    void aStretchIsNotForcedOnTheOnlyMissionWithItsTimes()
    {
        LogCase game;
        game.with("profile.toml", "replicated = ['ammo']");
        // The second mission's log is cut short before the client joins.
        game.with("s.log",
                  mission("server", 20'000, 10) + "@WK1 t=0 seq=1 w=a ammo=20\n@WK1 t=500 seq=2 w=a ammo=20\n");
        QCOMPARE(game.with("c.log", mission("c1", 20'000, 20)).import().status, 3);
        QCOMPARE(game.findings(), QStringList());
    }

    void aClientsClockTellsOfARestartThatItsTimeDoesNot()
    {
        const auto timed = [](const QString& machine, const QString& minute, int from, int to, int ammo) {
            QString log;
            for (int second = from; second <= to; ++second)
                log += QString("%1:%2.000 SCRIPT : @WK1 t=%3 m=%4 w=a ammo=%5\n")
                           .arg(minute)
                           .arg(second)
                           .arg(second * 1000)
                           .arg(machine)
                           .arg(ammo);
            return log;
        };
        LogCase game;
        game.with("profile.toml", "replicated = ['ammo']");
        game.with("s.log", timed("server", "20:00", 10, 50, 10) + timed("server", "20:07", 10, 50, 20));
        QCOMPARE(
            game.with("c.log", timed("c1", "20:00", 10, 20, 10) + timed("c1", "20:07", 22, 45, 20)).import().status, 0);
        for (const QString& file : two)
            QCOMPARE(game.space.run({"check", file, "--require", "desync"}).status, 0);
    }

    void aClientMayStayThroughARestart()
    {
        LogCase game;
        game.with("profile.toml", "replicated = ['ammo']")
            .with("s.log", mission("server", 0, 10) + mission("server", 20'000, 20));
        game.with("c.log", records("c1", 0, 30'000, 500,
                                   [](int time) { return QString("w=a ammo=%1").arg(time < 15'000 ? 10 : 20); }));
        QCOMPARE(game.import().status, 0);
        for (const QString& file : two)
            QCOMPARE(game.space.run({"check", file, "--require", "desync"}).status, 0);
    }

    void aServersLogMayBeSplitOverFiles()
    {
        LogCase game;
        game.with("b.log", "@WK1 t=0 seq=1 m=server w=a x=1\n")
            .with("a.log", "@WK1 t=1000 seq=2 m=server w=a x=2\n")
            .import();
        QCOMPARE(game.recordings(), QStringList{"x.wrec"});
        game.with("c.log", "@WK1 t=9000 seq=1 m=server w=a x=3\n").import();
        QCOMPARE(game.recordings(), two);
    }
};

WALKERSCOPE_TEST(MissionsTest)

} // namespace walkerscope::test::missionsTest

#include "MissionsTest.moc"
