// Late is not the same as never: what the checks make of stalls and slow channels in real games.

#include "tests/inspector/analysis/ScriptedLogs.h"
#include "tests/support/Main.h"

#include <QTest>

#include <cmath>

namespace walkerscope::test::lagTest {

using namespace scriptedLogs;

class LagTest : public QObject {
    Q_OBJECT

private slots:
    void realMatches_data()
    {
        QTest::addColumn<QString>("findings");
        QTest::addColumn<QString>("stalls");
        QTest::newRow("healthy") << "" << "";
        QTest::newRow("healthy-frozen") << "" << "c1";
        QTest::newRow("healthy-outage") << "" << "c1,c2,c3";
        QTest::newRow("healthy-lossy") << "" << "c1,c3,c3";
        QTest::newRow("lost-toggle") << "desync c1 p_c1 weapon,desync c2 p_c2 weapon,desync c1 door open,"
                                        "desync c1 p_c3 weapon,desync c3 p_c3 weapon,desync c1 p_c1 weapon"
                                     << "";
        QTest::newRow("never-spawned") << "copy-missing c1 coin1" << "";
        QTest::newRow("bullets-astray") << "body-drift c1 b4" << "";
        QTest::newRow("stale-snapshots") << "" << "";
        QTest::newRow("missed-despawn") << "copy-lingers c1 p_c2,copy-lingers c3 p_c2" << "";
        QTest::newRow("never-corrected") << "body-drift c1 p_c1,body-drift c3 p_c3,body-drift c1 p_c1"
                                         << "";
    }

    void realMatches()
    {
        QFETCH(QString, findings);
        QFETCH(QString, stalls);
        const QString name = QTest::currentDataTag();
        LogCase game;
        const QJsonObject verdict = verdictOf(game.withGodotMatch(name));
        QCOMPARE(listed(verdict).join(','), findings);
        QStringList stalled = listed(verdict, "link-stall").replaceInStrings("link-stall ", "");
        stalled.sort();
        QCOMPARE(stalled.join(','), stalls);
        QVERIFY(name != "healthy-outage" || listed(verdict, "body-snap").isEmpty());
        QCOMPARE(listed(verdict, "body-jitter").isEmpty(), name != "stale-snapshots");
        for (const char* threads : {"1", "4"}) {
            game.space.forgetVerdicts();
            QCOMPARE(game.json({"check", "x.wrec", "--threads", threads}), verdict);
        }
        if (name == "bullets-astray") {
            QCOMPARE_GT(verdict["findings"][0]["count"].toInt(), 100);
            QCOMPARE(verdict["findings"][0]["repeats"].toArray().size() + 1, verdict["findings"][0]["count"].toInt());
        }
    }

    void aSnapshotVouchesOnlyForWhatTravelsWithIt()
    {
        LogCase match;
        match.withGodotMatch("healthy-lossy");
        for (const char* log : {"c1.log", "c2.log", "c3.log"}) {
            QString edited;
            static const QRegularExpression state(R"(^\[\d+ \d+ ([1-9]\d*)\] .*body\.position)");
            for (const QString& line : QString(match.space.read(log)).split('\n')) {
                const auto snapshot = state.match(line);
                const QString tick = QString::number(std::lround(snapshot.captured(1).toDouble() * 0.06));
                edited += line + (snapshot.hasMatch() ? " net.snapshotTick=" + tick : "") + '\n';
            }
            match.with(log, edited);
        }
        QCOMPARE(listed(verdictOf(match)), QStringList());

        // A value that always comes with the snapshots is wrong as soon as one comes without it.
        const auto client = [](int time) {
            const int shown = time >= 10'100 && time < 12'100 ? 4 : (time - 100) / 2000;
            return QString("w=a ammo=%1 net.snapshotTick=%2").arg(shown).arg((time - 100) * 60 / 1000);
        };
        LogCase game;
        game.with("profile.toml", valuesAreReplicated).with("s.log", logOf("server", {counter("a", 2000)}));
        const QJsonObject verdict = verdictOf(game.with("c.log", logOf("c1", {client}, 100)));
        QCOMPARE(listed(verdict), QStringList{"desync c1 a ammo"});
        QCONTAINS(messageOf(verdict), "in the snapshot of tick");
    }

    void aFrozenClientIsOneNote()
    {
        LogCase game;
        game.with("s.log", "@WK2 t=0 m=server w=door open=true\n@WK2 t=1000 w=b kind=bullet body.position=<0, 0, 0>\n"
                           "@WK2 t=1100 w=b ev=stream.out\n@WK2 t=6000 w=door open=true\n");
        game.with("c.log", "@WK2 t=0 m=c1 w=door open=true\n@WK2 t=1050 w=b kind=bullet body.position=<0, 0, 0>\n"
                           "@WK2 t=5050 w=b ev=stream.out\n@WK2 t=6000 w=door open=true\n");
        const QJsonObject verdict = verdictOf(game);
        QCOMPARE(listed(verdict), QStringList());
        QCOMPARE(listed(verdict, "link-stall"), QStringList{"link-stall c1"});
        QCONTAINS(messageOf(verdict, "notes"), "3.95 s");
        QCOMPARE(verdict["links"][0]["worstLag"], 237);
        QCOMPARE(listed(verdictOf(game.with("profile.toml", "allowed_lag = 3"))), QStringList{"copy-lingers c1 b"});
    }

    void aLateChangeIsAFaultOnlyIfItIsOvertaken()
    {
        LogCase game;
        const Script a = counter("a", 4000);
        const Script b = counter("b", 700);
        game.with("profile.toml", valuesAreReplicated).with("s.log", logOf("server", {a, b}));
        const auto findsWith = [&game](const std::vector<Script>& client) {
            return verdictOf(game.with("c.log", logOf("c1", client)));
        };
        const QJsonObject inOrder = findsWith({heldUp(a, 7000, 14'000), heldUp(b, 7000, 14'000)});
        QCOMPARE(listed(inOrder), QStringList());
        QCOMPARE(listed(inOrder, "link-stall").size(), 1);
        const QJsonObject overtaken = findsWith({heldUp(a, 7000, 10'500), heldUp(b)});
        QCOMPARE(listed(overtaken), QStringList{"desync c1 a ammo"});
        QCONTAINS(messageOf(overtaken), "It healed after 2.5 s");
        QCOMPARE(listed(findsWith({heldUp(a, 7000, 9200), heldUp(b)})), QStringList());
    }

    void aSkippedValueIsAFaultIfItLasted()
    {
        const auto findsWith = [](int period) {
            LogCase game;
            game.with("profile.toml", valuesAreReplicated).with("s.log", logOf("server", {door(period), circle}));
            const Script client = heldUp(door(period), 3 * period - 200, 4 * period + 200);
            return listed(verdictOf(game.with("c.log", logOf("c1", {client, heldUp(circle)}))));
        };
        QCOMPARE(findsWith(1400), QStringList());
        QCOMPARE(findsWith(2000), QStringList{"desync c1 door open"});
        QCOMPARE(findsWith(5500), QStringList{"desync c1 door open"});
    }

    /// As ENet does, which waits ever longer before it sends again.
    void aReliableChannelMayRecoverLongAfterAnOutage()
    {
        LogCase game;
        game.with("profile.toml", valuesAreReplicated).with("s.log", logOf("server", {door(4000), circle}));
        game.with("c.log", logOf("c1", {heldUp(door(4000), 9000, 16'200), heldUp(circle, 9000, 13'200)}));
        const QJsonObject verdict = verdictOf(game);
        QCOMPARE(listed(verdict), QStringList());
        QCOMPARE(listed(verdict, "link-stall"), QStringList{"link-stall c1"});
    }

    /// The server hears no input either, so no body is late.
    void aToggleMayBeSkippedWhileTheWorldStandsStill()
    {
        const Script halting = [](int time) { return circling(time < 9000 ? time : std::max(time - 4000, 9000)); };
        LogCase game;
        game.with("profile.toml", valuesAreReplicated).with("s.log", logOf("server", {door(4000), halting}));
        game.with("c.log", logOf("c1", {heldUp(door(4000), 9000, 16'200), heldUp(halting)}));
        QCOMPARE(listed(verdictOf(game)), QStringList());
    }

    void anInvertedToggleIsNoSteadyLag()
    {
        LogCase game;
        game.with("profile.toml", valuesAreReplicated).with("s.log", logOf("server", {door(4000), circle}));
        const Script inverted = [](int time) { return door(4000)(time + 3900); };
        const QJsonObject verdict = verdictOf(game.with("c.log", logOf("c1", {inverted, heldUp(circle)})));
        QCOMPARE(listed(verdict), QStringList(7, "desync c1 door open"));
    }

    void whatIsOpenAtTheEndMustOutlastTheWorstLag()
    {
        LogCase game;
        const auto server = [](int last) {
            return [=](int time) { return QString("w=a ammo=%1").arg((time >= 5000) + (time >= last)); };
        };
        game.with("profile.toml", valuesAreReplicated);
        game.with("c.log", logOf("c1", {[](int time) { return QString("w=a ammo=%1").arg(int{time >= 11'000}); }}));
        QCOMPARE(listed(verdictOf(game.with("s.log", logOf("server", {server(25'000)})))), QStringList());
        const QJsonObject verdict = verdictOf(game.with("s.log", logOf("server", {server(21'000)})));
        QCOMPARE(listed(verdict), QStringList{"desync c1 a ammo"});
        QCONTAINS(messageOf(verdict), "It had not healed");
    }

    void aStallThatLastsToTheEndIsANote()
    {
        LogCase game;
        game.with("profile.toml", valuesAreReplicated)
            .with("s.log", logOf("server", {door(2000), counter("b", 900), circle}));
        game.with("c.log", logOf("c1", {heldUp(door(2000), 15'000, 99'000), heldUp(counter("b", 900), 15'000, 99'000),
                                        heldUp(circle, 15'000, 99'000)}));
        const QJsonObject verdict = verdictOf(game);
        QCOMPARE(listed(verdict), QStringList());
        QCOMPARE(listed(verdict, "link-stall"), QStringList{"link-stall c1"});
    }

    void aValueThatNeverArrivesIsNoStall()
    {
        LogCase game;
        game.with("profile.toml", valuesAreReplicated);
        game.with("s.log", logOf("server", {counter("a", 24'000), counter("b", 24'000), counter("c", 24'000)}));
        game.with("c.log", logOf("c1", {always("w=a ammo=0"), always("w=b ammo=0"), always("w=c ammo=0")}));
        QCOMPARE(listed(verdictOf(game)).size(), 3);
    }

    /// As when a client joins over a bad link.
    void spawnsThatStayAwayShowABlockedChannel()
    {
        std::vector<Script> server{door(4000), circle};
        std::vector<Script> blocked{heldUp(door(4000), 11'000, 17'000), heldUp(circle)};
        std::vector<Script> flowing = blocked;
        for (int born = 1000; born < 29'000; born += 1000) {
            const QString name = QString("b%1").arg(born);
            server.push_back(living(name, "bullet", born, born + 800));
            flowing.push_back(living(name, "bullet", born + 100, born + 900));
            if (born < 11'000 || born > 17'000)
                blocked.push_back(flowing.back());
        }
        LogCase game;
        game.with("profile.toml", valuesAreReplicated).with("s.log", logOf("server", server));
        const QJsonObject verdict = verdictOf(game.with("c.log", logOf("c1", blocked)));
        QCOMPARE(listed(verdict), QStringList());
        QCOMPARE(listed(verdict, "link-stall"), QStringList{"link-stall c1"});
        QCOMPARE(listed(verdictOf(game.with("c.log", logOf("c1", flowing)))), QStringList{"desync c1 door open"});
    }

    void aClockThatIsALittleBehindHidesNoLostToggle()
    {
        const auto early = [](const Script& script) { return [=](int time) { return script(time + 300); }; };
        const Script bullet = living("b", "bullet", 1000, 2000);
        LogCase game;
        game.with("profile.toml", valuesAreReplicated).with("s.log", logOf("server", {door(4000), circle, bullet}));
        game.with("c.log", logOf("c1", {early(heldUp(door(4000), 11'800, 16'200)), early(circle), early(bullet)}));
        QCOMPARE(listed(verdictOf(game)), QStringList{"desync c1 door open"});
    }

    void whyLeadsWithTheLastAgreement()
    {
        LogCase game;
        game.with("s.log", logOf("server", {circle}));
        game.with("c.log", logOf("c1", {[](int time) { return circling(std::min(time, 10'000)); }})).import();
        const QString drift = game.space.run({"why", "x.wrec", "--finding", "1"}).out;
        QVERIFY2(drift.startsWith("Last agreement:\n  0:10.300  c1 and the server agree on a"), qPrintable(drift));
        QCONTAINS(drift, "server     a has moved 11.9 m in 2 s");
        QCONTAINS(drift, "c1         a has not moved in 2 s");

        LogCase match;
        match.withGodotMatch("missed-despawn").import();
        const QJsonValue agreement = match.json({"why", "x.wrec", "--finding", "1"})["agreement"];
        QCOMPARE(agreement["text"], "c1 and the server both have p_c2");
        QCOMPARE(agreement["next"][0]["event"], "server:88");
        QCONTAINS(agreement["next"].toArray().last().toObject()["text"].toString(), "still has p_c2");
    }
};

WALKERSCOPE_TEST(LagTest)

} // namespace walkerscope::test::lagTest

#include "LagTest.moc"
