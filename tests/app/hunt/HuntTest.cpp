#include "app/runs/Runs.h"
#include "sim/walker/scenario/WalkerScenario.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"
#include "tests/support/TestRun.h"

#include <QTest>

namespace walkerscope::test::huntTest {

namespace {

Outcome hunt(const TestFolder& here, const QStringList& options)
{
    return here.run(QStringList{"hunt", "-o", "out", "--json"} + options);
}

QStringList checksOf(const Outcome& outcome)
{
    return columnOf(outcome.json()["found"], "check");
}

sim::WalkerScenario scenarioIn(const TestFolder& here, const QString& name)
{
    return sim::parseWalkerScenario(here.read(name).toStdString(), "found");
}

bool shows(const QString& scenario, const QString& check)
{
    return !placesOf(TestRun(scenario.toStdString()).verdict()).filter(check + ' ').isEmpty();
}

} // namespace

class HuntTest : public QObject {
    Q_OBJECT

private slots:
    void findsAndShrinksEveryWeakSpot()
    {
        const TestFolder here;
        const Outcome outcome = hunt(here, {"--runs", "400"});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.json()["runs"].toInt(), 400);
        for (const KnownBug& bug : std::span(knownBugs).first(sim::weakSpotCount)) {
            QVERIFY2(checksOf(outcome).contains(bug.check), bug.check);
            const QJsonObject found =
                outcome.json()["found"].toArray()[checksOf(outcome).indexOf(bug.check)].toObject();
            const QString scenario = here.read(found["scenario"].toString());
            QVERIFY2(shows(scenario, bug.check), qPrintable(scenario));

            // The actions come last, and none of them can be removed.
            const QStringList parts = scenario.split("[[action]]");
            QVERIFY2(parts.size() - 1 <= 5, qPrintable(scenario));
            for (int action = 1; action < parts.size(); ++action) {
                const QString fewer = (parts.first(action) + parts.sliced(action + 1)).join("[[action]]");
                QVERIFY2(!shows(fewer, bug.check), qPrintable(fewer));
            }
            const QString bundle = found["bundle"].toString();
            QCOMPARE(here.run({"verify", bundle}).status, 0);
            QCOMPARE(here.run({"verify", bundle, "--fixed", "--runs", "4", "--set", "rules=hardened"}).status, 0);
        }
    }

    void findsNothingUnderHardenedRules()
    {
        const TestFolder here;
        const Outcome outcome = hunt(here, {"--runs", "500", "--set", "rules=hardened"});
        QCOMPARE(checksOf(outcome), QStringList());
        QCOMPARE(outcome.status, 0);
        QVERIFY(QDir(here.path("out")).isEmpty());
    }

    void findsEachBugWhenItAloneIsSwitchedOn()
    {
        for (const KnownBug& bug : knownBugs) {
            const TestFolder here;
            QStringList checks;
            for (int seed = 1; seed < 2000 && !checks.contains(bug.check); seed += 25) {
                checks += checksOf(hunt(here, {"--runs", "25", "--seed", QString::number(seed), "--set",
                                               "rules=hardened", "--set", QString("pitfalls=[%1]").arg(bug.pitfall)}));
            }
            // A beam with no direction leaves a NaN behind.
            if (bug.check == QString("beam-direction"))
                checks.removeAll("non-finite");
            QCOMPARE(checks, QStringList{bug.check});
        }
    }

    void givesTheSameOnAnyNumberOfThreads()
    {
        const TestFolder alone;
        const TestFolder crowded;
        const Outcome outcome = hunt(alone, {"--runs", "40", "--seed", "7", "--threads", "1"});
        QCOMPARE(hunt(crowded, {"--runs", "40", "--seed", "7", "--threads", "7"}).out, outcome.out);
        QCOMPARE_GE(checksOf(outcome).size(), 3);
        for (const QString& scenario : columnOf(outcome.json()["found"], "scenario"))
            QCOMPARE(crowded.read(scenario), alone.read(scenario));

        // A run depends on its own seed alone, so machines can share the seeds out.
        const QJsonObject last = outcome.json()["found"].toArray().last().toObject();
        const TestFolder elsewhere;
        QCOMPARE_GT(last["seed"].toInt(), 7);
        hunt(elsewhere, {"--runs", "1", "--seed", QString::number(last["seed"].toInt())});
        QCOMPARE(elsewhere.read(last["scenario"].toString()), alone.read(last["scenario"].toString()));
    }

    void variesAGivenScenario()
    {
        // As written, the scenario has no findings.
        const TestFolder here;
        QStringList checks = checksOf(hunt(here, {"double-tap", "--runs", "150"}));
        checks.sort();
        QCOMPARE(checks, (QStringList{"jump-kind", "jump-replayed", "jump-skipped"}));
        const sim::WalkerScenario shrunk = scenarioIn(here, "out/jump-replayed.toml");
        QCOMPARE(shrunk.actions.size(), 1);
        QCOMPARE_LT(shrunk.lastTick, 720);

        const QStringList pinned{"double-tap", "--runs", "40", "--set", "network.callback_order=after-all"};
        QVERIFY(!checksOf(hunt(here, pinned)).contains("jump-kind"));
    }

    void treatsAnExpectationLikeAnyCheck()
    {
        const TestFolder here;
        here.write("wall.toml", R"(duration = 6
            client = [{name = "c1"}]
            walker = [{name = "atlas", driver = "c1"}]
            action = [{at = 1, do = "jump", walker = "atlas"}, {at = 1.4, do = "jump", walker = "atlas"}]
            expect = [{name = "../Clears the wall", eventually = "body.height > 8"}])");
        QVERIFY(!shows(here.read("wall.toml"), "../Clears the wall"));
        const Outcome outcome = hunt(here, {"wall.toml", "--runs", "40", "--set", "rules=hardened"});
        QCOMPARE(checksOf(outcome), QStringList{"../Clears the wall"});
        const QString path = columnOf(outcome.json()["found"], "scenario").first();
        QCOMPARE(QFileInfo(path).path(), "out");
        QVERIFY(shows(here.read(path), "../Clears the wall"));
        // Without the jump the check would fail too, but show nothing useful.
        QCOMPARE(scenarioIn(here, path).actions.size(), 2);
    }

    void keepsWhatItFoundOnCtrlC()
    {
        SKIP_ON_WINDOWS("Ctrl+C for one process");
        const TestFolder here;
        const auto process = here.start({"hunt", "-o", "out", "--runs", "1000000", "--json"});
        QVERIFY(QTest::qWaitFor([&] { return !QDir(here.path("out")).entryList({"*.zip"}).isEmpty(); }, 120'000));
        sendSignal(*process, Signal::Interrupt);
        const Outcome outcome = finish(*process);
        QCOMPARE(outcome.status, 1);
        QCONTAINS(outcome.err, QString("--seed %1 continues").arg(outcome.json()["runs"].toInt() + 1));
        const QStringList bundles = columnOf(outcome.json()["found"], "bundle");
        QCOMPARE(QDir(here.path("out")).entryList(QDir::Files | QDir::Hidden).size(), 2 * bundles.size());
        for (const QString& bundle : bundles)
            QCOMPARE(here.run({"verify", bundle}).status, 0);
    }

    void refusesBadInputAtOnce()
    {
        const TestFolder here;
        QCOMPARE(hunt(here, {"--runs", "0"}).status, 2);
        QCOMPARE(hunt(here, {"--set", "client.c2.join=3"}).status, 2);
        QCONTAINS(hunt(here, {"--set", "rules=hardend"}).err, "did you mean \"hardened\"");
        here.write("jump-kind.toml", "duration = 1");
        QCOMPARE(here.run({"hunt", "jump-kind.toml", "-o", "."}).status, 0);
        QCOMPARE(here.run({"hunt", "-o", "jump-kind.toml"}).status, 2);
        QCOMPARE(here.read("jump-kind.toml"), "duration = 1");
    }
};

WALKERSCOPE_TEST(HuntTest)

} // namespace walkerscope::test::huntTest

#include "HuntTest.moc"
