// What the checks make of copies in real games that are missing, stray from their path or predict.

#include "tests/inspector/analysis/ScriptedLogs.h"
#include "tests/support/Main.h"

#include <QTest>

#include <cmath>

namespace walkerscope::test::copiesInLogsTest {

using namespace scriptedLogs;

class CopiesInLogsTest : public QObject {
    Q_OBJECT

private slots:
    void aCopyIsMissingOnlyIfThePatternOrTheProfileSaysSo()
    {
        const Script player = living("p", "player", 0);
        const auto coins = [](double earlierX) {
            return std::vector{living("old1", "coin", 0, 99'000, earlierX), living("old2", "coin", 0, 99'000, earlierX),
                               living("new1", "coin", 9000, 99'000, -20), living("new2", "coin", 12'000, 99'000, 20),
                               living("new3", "coin", 15'000)};
        };
        const auto findsWith = [&](double earlierX, const std::vector<int>& shown, const QString& profile = {}) {
            std::vector<Script> all = coins(earlierX);
            std::vector<Script> some{player};
            for (const int index : shown)
                some.push_back(all[index]);
            all.push_back(player);
            LogCase game;
            game.with("profile.toml", profile)
                .with("s.log", logOf("server", all))
                .with("c.log", logOf("c1", some, 5000));
            return listed(verdictOf(game)).join(',');
        };
        QCOMPARE(findsWith(5, {2, 3, 4}), "copy-missing c1 old1");
        // Beyond the streaming distance, hidden from this player, and only on the server.
        QCOMPARE(findsWith(900, {2, 3, 4}), "");
        QCOMPARE(findsWith(5, {2, 4}), "");
        QCOMPARE(findsWith(5, {0, 2, 3, 4}), "");
        QCOMPARE(findsWith(5, {}), "");
        const QString everywhere = "[[kind]]\nname = 'coin'\neverywhere = true";
        QCOMPARE(findsWith(5, {0, 1, 2, 4}, everywhere), "copy-missing c1 new2");
        QCOMPARE(findsWith(5, {0, 1, 2, 3, 4}, everywhere), "");
    }

    void aCopyIsMissingThoughTheServerLogsARestingEntityOnce()
    {
        const auto resting = [](const QString& name, int from, int to = 99'000, double x = 0) -> Script {
            return [=](int time) {
                return time <= from + 100 || time == to ? living(name, "coin", from, to, x)(time) : QString();
            };
        };
        const Script player = [](int time) { return time == 5000 ? "w=a ev=stream.in" : circle(time); };
        std::vector<Script> scripts{player, resting("new1", 9000, 14'000, -20), resting("new2", 12'000, 99'000, 20)};
        LogCase game;
        game.with("c.log", logOf("c1", scripts, 5000));
        scripts.insert(scripts.end(), {resting("old1", 0), resting("old2", 0)});
        QCOMPARE(listed(verdictOf(game.with("s.log", logOf("server", scripts)))), QStringList{"copy-missing c1 old1"});
    }

    void aCopyThatStopsMovingLingersOnlyIfRestingBodiesAreNotLogged()
    {
        const auto walking = [](bool isRemoved) -> Script {
            return [=](int time) {
                if (time == 1000 || (time == 10'000 && isRemoved))
                    return QString(time == 1000 ? "w=a ev=stream.in" : "w=a ev=stream.out");
                return time > 1000 && time < 10'000 ? circling(time) : QString();
            };
        };
        const Script clock = [](int time) { return QString("frame=%1").arg(time); };
        const Script bullet = [](int time) {
            return time == 2000 ? "w=b ev=stream.in" : (time == 3000 ? "w=b ev=stream.out" : "");
        };
        const auto findsWith = [&](const Script& coin) {
            LogCase game;
            game.with("s.log", logOf("server", {walking(true), clock, bullet, coin}));
            return listed(verdictOf(game.with("c.log", logOf("c1", {walking(false), clock, bullet, coin}))));
        };
        const QString place = "w=coin body.position=<1, 0, 1>";
        QCOMPARE(findsWith([&](int time) { return time == 0 ? place : QString(); }), QStringList{"copy-lingers c1 a"});
        QCOMPARE(findsWith(always(place)), QStringList());
    }

    void aHeadingMustMatchTheMomentThatThePositionShows()
    {
        LogCase game;
        game.with("s.log", logOf("server", {circle}));
        const Script keepsHeading = [](int time) {
            return circling(time, 0, std::min(time, 10'000) / 5000.0 * 57.2958);
        };
        const auto stops = [&](int time) { return time < 14'500 ? keepsHeading(time) : circling(time); };
        QCOMPARE(listed(verdictOf(game.with("c.log", logOf("c1", {heldUp(stops)})))), QStringList{"body-drift c1 a"});
        const auto lagsAsAWhole = [](int time) { return circling(std::max(time - 2500, 0)); };
        QCOMPARE(listed(verdictOf(game.with("c.log", logOf("c1", {lagsAsAWhole})))), QStringList());
    }

    void aCopyThatGoesBackAfterATeleportDrifts()
    {
        const auto at = [](double x) { return QString("w=crate body.position=<%1, 0, 0>").arg(x); };
        const auto slide = [](int time) { return std::clamp((time - 2100) * 0.18, 0.0, 90.0); };
        LogCase game;
        game.with("s.log", records("server", 0, 4000, 50, [&](int time) { return at(time < 2000 ? 0 : 90); }));
        game.with("c.log", records("c1", 0, 4000, 50, [&](int time) { return at(slide(time)); }));
        QCOMPARE(listed(verdictOf(game)), QStringList());
        game.with("c.log", records("c1", 0, 4000, 50, [&](int time) { return at(time == 2100 ? 90 : slide(time)); }));
        QCOMPARE(listed(verdictOf(game)), QStringList{"body-drift c1 crate"});
    }

    void aPredictedBodyMayBeWrongUntilItIsCorrected()
    {
        LogCase game;
        game.with("s.log", logOf("server", {[](int time) { return circling(time) + " body.owner=true heat=1"; }}));
        const auto verdictWith = [&game](const std::function<bool(int)>& isOff) {
            const auto client = [&](int time) {
                return circling(time + 200, isOff(time) ? 3 : 0) + " body.predicted=true body.owner=true heat=2";
            };
            return verdictOf(game.with("c.log", logOf("c1", {client})));
        };
        const QJsonObject corrected = verdictWith([](int time) { return time % 8000 >= 6000; });
        QCOMPARE(listed(corrected), QStringList());
        QCONTAINS(messageOf(corrected, "notes"), "a is corrected 3 times on c1, once every 8 s, by 3 m on average");
        QCOMPARE(corrected["links"][0]["corrections"][1]["tick"], 960);
        QCOMPARE(game.space.run({"find", "x.wrec", "heat on owner == 1"}).status, 0);
        QCOMPARE(game.space.run({"find", "x.wrec", "heat on owner == 2"}).status, 1);
        QCOMPARE(listed(verdictWith([](int time) { return time >= 6000; })), QStringList{"body-drift c1 a"});
    }

    void aPredictedBodyThatOnlyPassesNearThePathIsNotCorrected()
    {
        const auto findsWith = [](double nearest) {
            const Script client = [=](int time) {
                const double height = time < 8000 || time > 20'000 ? 0 : (time % 3000 < 800 ? nearest : 5);
                return circling(time, height) + " body.predicted=true";
            };
            LogCase game;
            game.with("s.log", logOf("server", {circle}));
            return listed(verdictOf(game.with("c.log", logOf("c1", {client}))));
        };
        QCOMPARE(findsWith(1.5), QStringList{"body-drift c1 a"});
        QCOMPARE(findsWith(0), QStringList());
    }

    /// The server pushes the body sideways every 3.5 s, to and fro. A client that misses that is crossed by each push.
    void aPushThatCrossesAPredictedCopyIsNoCorrection()
    {
        const auto at = [](int time, double x) {
            return QString("w=a body.position=<%1, 0, %2>").arg(x).arg(time / 200.0);
        };
        const auto side = [](int time) { return time < 7000 || time >= 21'000 ? 0 : (time / 3500 % 2 == 0 ? 4 : -4); };
        LogCase game;
        game.with("s.log", logOf("server", {[&](int time) { return at(time, side(time)); }}));
        const auto findsWith = [&](bool isCorrected) {
            const Script client = [&](int time) {
                return at(time + 200, isCorrected ? side(time - 600) : 0) + " body.predicted=true";
            };
            return listed(verdictOf(game.with("c.log", logOf("c1", {client}))));
        };
        QCOMPARE(findsWith(false), QStringList{"body-drift c1 a"});
        QCOMPARE(findsWith(true), QStringList());
    }

    /// In an outage, the server's body turns, rests for lack of inputs, is pushed across the frozen copy, and walks
    /// back.
    void aPushAcrossAFrozenCopyTellsNothingOfItsHeading()
    {
        const Script server = [](int time) {
            const int walked = std::min(time, 10'200) + std::max(time - 14'000, 0);
            return QString("w=a body.position=<%1, 0, 0> body.yaw=%2")
                .arg(walked / 200.0 - (time >= 12'000 ? 4 : 0))
                .arg(time > 10'000 ? 60 : 0);
        };
        LogCase game;
        game.with("s.log", logOf("server", {server})).with("c.log", logOf("c1", {heldUp(server, 10'000, 14'000)}));
        QCOMPARE(listed(verdictOf(game)), QStringList());
    }

    void steeringTowardThePathIsNoCorrection()
    {
        const auto zigzag = [](int time, double x) {
            return QString("w=a body.position=<%1, 0, %2>")
                .arg(x + std::abs(time % 4000 - 2000) / 400.0)
                .arg(time / 200.0);
        };
        LogCase game;
        game.with("s.log", logOf("server", {[&](int time) { return zigzag(time, 0); }}));
        game.with("c.log", logOf("c1", {[&](int time) { return zigzag(time + 200, 8) + " body.predicted=true"; }}));
        const QJsonObject verdict = verdictOf(game);
        QCOMPARE(listed(verdict), QStringList{"body-drift c1 a"});
        QCOMPARE(listed(verdict, "prediction-corrected"), QStringList());
    }

    void aPredictedFieldMayBeWrongUntilItIsCorrected()
    {
        LogCase game;
        game.with("s.log", logOf("server", {always("w=a ammo=9")}));
        const auto verdictWith = [&game](int until) {
            const auto client = [=](int time) {
                return QString("w=a ammo=%1").arg(time >= 5000 && time < until ? 7 : 9);
            };
            return verdictOf(game.with("c.log", logOf("c1", {client})));
        };
        game.with("profile.toml", "[[field]]\nname = 'ammo'\npredicted = true");
        const QJsonObject corrected = verdictWith(7000);
        QCOMPARE(listed(corrected), QStringList());
        QCOMPARE(messageOf(corrected, "notes"), "ammo of a is corrected once on c1, by 2.");
        QCOMPARE(listed(verdictWith(99'000)), QStringList{"desync c1 a ammo"});
        game.with("profile.toml", valuesAreReplicated);
        QCOMPARE(listed(verdictWith(7000)), QStringList{"desync c1 a ammo"});
        game.with("profile.toml", "[[field]]\nname = 'ammo'\npredicted = true\nreplicated = false");
        QCONTAINS(game.import().err, "replicated cannot be false");
    }
};

WALKERSCOPE_TEST(CopiesInLogsTest)

} // namespace walkerscope::test::copiesInLogsTest

#include "CopiesInLogsTest.moc"
