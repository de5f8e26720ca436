// Questions from the command line: stats, columns, responses, the network, sweeps and aligned runs.

#include "tests/support/Main.h"
#include "tests/support/Program.h"
#include "tests/support/TestRun.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

namespace walkerscope::test::askingTest {

namespace {

constexpr const char* oneJet = R"(duration = 9
client = [{name = "c1"}, {name = "c2", latency_ms = 150}]
walker = [{name = "atlas", driver = "c1", loadout = [3, 1, 2, 4, 17]}]
action = [{at = 1, do = "jump", walker = "atlas"}, {at = 1.1, do = "jump", walker = "atlas"}]
)";

const Expectation everyJumpIsShown{.name = "shown",
                                   .mode = Expectation::Mode::When,
                                   .condition = R"(event("jump.accepted") on server)",
                                   .then = R"(event("jump.played"))",
                                   .within = 60};

TestRun withoutPlayingOn(const std::string& machine)
{
    TestRun run(oneJet, {"rules=hardened"});
    run.alterEvents("jump.played", [&](const Event& event) { return event.id.machine != machine; });
    return run;
}

QStringList findingsOf(const TestRun& run, const Expectation& expectation)
{
    return placesOf(run.verdict({expectation})).filter(text(expectation.name));
}

} // namespace

class AskingTest : public QObject {
    Q_OBJECT

    TestFolder m_here;

private slots:
    void initTestCase()
    {
        m_here.write("jet.toml", oneJet);
        QCOMPARE(m_here.run({"run", "jet.toml", "-o", "jet.wrec"}).status, 0);
        QCOMPARE(m_here
                     .run({"run", WALKERSCOPE_SOURCE_DIR "/tests/inspector/analysis/cases/rubber-band.toml", "-o",
                           "band.wrec"})
                     .status,
                 0);
    }

    void statsAgreeWithAnExportedColumn()
    {
        const QString error = "distance(body.position, body.position on owner)";
        const QStringList scope{"--machine", "server", "--walker", "atlas", "--from", "0:05", "--to", "0:10"};
        const auto rows =
            m_here.run(QStringList{"export", "band.wrec", "--fields", "tick", "--column", "error=" + error} + scope)
                .rows();
        QCOMPARE(rows.size(), 301);
        const auto valueOf = [](const QJsonObject& row) { return row["error"].toDouble(); };
        const QJsonObject worst = *std::ranges::max_element(rows, {}, valueOf);
        const QJsonArray series =
            m_here.run(QStringList{"stats", "band.wrec", error, "--json"} + scope).json()["series"].toArray();
        QCOMPARE(series.size(), 1);
        QCOMPARE_GT(valueOf(worst), 10);
        QCOMPARE(series[0]["max"], worst["error"]);
        QCOMPARE(series[0]["maxTick"], worst["tick"]);
        QCOMPARE(series[0]["last"], rows.last()["error"]);
        QCOMPARE(series[0]["entity"], "atlas");
    }

    void aColumnKeepsItsTypeAndAnUnknownIsLeftOut()
    {
        const Outcome csv = m_here.run({"export", "jet.wrec", "--format", "csv", "--machine", "c2", "--to", "0",
                                        "--fields", "tick", "--column", "=1+1 = 2"});
        QCOMPARE(csv.status, 2);
        const Outcome rows =
            m_here.run({"export", "jet.wrec", "--format", "csv", "--machine", "c2", "--to", "0", "--fields", "tick",
                        "--column", "p=body.position * 0", "--column", "phase=jump.phase on server", "--column",
                        "d=delta(time)", "--column", "-1 < 0"});
        QCOMPARE(rows.out,
                 "tick,time,machine,walker,p.x,p.y,p.z,phase,d,\"'-1 < 0\"\r\n0,0.0000,c2,atlas,0,0,0,ground,,1\r\n");
        QCONTAINS(m_here.run({"export", "jet.wrec", "--column", "tick=1"}).err, "already a column");
    }

    void aMistakeGetsACaret()
    {
        const Outcome outcome = m_here.run({"stats", "jet.wrec", "1 + body.hieght"});
        QCOMPARE(outcome.status, 2);
        QCONTAINS(outcome.err, "did you mean \"body.height\"?\n  1 + body.hieght\n      ^\n");
        QCONTAINS(m_here.run({"stats", "jet.wrec", "jump.fuel on ownr"}).err, "did you mean \"owner\"?");
        QCONTAINS(m_here.run({"stats", "jet.wrec", "body.position"}).err, "take its length()");
        QCOMPARE(m_here.run({"stats", "jet.wrec", "1 / (jump.fuel * 0)"}).status, 1);
    }

    void aResponseIsJudgedOnEachMachine()
    {
        const analysis::Verdict healthy = TestRun(oneJet, {"rules=hardened"}).verdict({everyJumpIsShown});
        QCOMPARE(placesOf(healthy), QStringList());
        QCOMPARE(healthy.judged.at("shown"), 2 * 3);

        const TestRun silent = withoutPlayingOn("c2");
        const std::vector<analysis::Finding> findings = silent.verdict({everyJumpIsShown}).findings;
        const auto finding = std::ranges::find(findings, "shown", &analysis::Finding::check);
        QCOMPARE(findingsOf(silent, everyJumpIsShown), QStringList({"shown c2 63", "shown c2 69"}));
        const auto cause = silent.recording()->event(finding->event);
        QVERIFY(cause);
        QCOMPARE(cause->kind, "jump.accepted");
        QCOMPARE(cause->tick, finding->tick);

        Expectation hasty = everyJumpIsShown;
        hasty.within = 7;
        QCOMPARE(findingsOf(TestRun(oneJet), hasty).size(), 1);
    }

    void aWaitThatIsCutIsNotJudged()
    {
        QCOMPARE(findingsOf(withoutPlayingOn("c2").lose("c2", {100, 101}), everyJumpIsShown), QStringList());
        TestRun gone = withoutPlayingOn("c2");
        for (Frame& frame : gone.frames) {
            if (frame.machine == "c2" && frame.tick >= 100)
                frame.entities.clear();
        }
        QCOMPARE(findingsOf(gone, everyJumpIsShown), QStringList());
        TestRun ended = withoutPlayingOn("c2");
        std::erase_if(ended.frames, [](const Frame& frame) { return frame.tick > 100; });
        QCOMPARE(findingsOf(ended, everyJumpIsShown), QStringList());
        std::erase_if(ended.frames, [](const Frame& frame) { return frame.tick > 30; });
        QVERIFY(notRunOf(ended.verdict({everyJumpIsShown})).contains("shown"));
    }

    void aResponseTravelsWithItsScenario()
    {
        m_here.write(
            "strict.toml",
            QByteArray(oneJet) +
                "[[expect]]\nname = 'lands'\nwhen = 'body.height > 1'\nthen = 'body.height < 0.5'\nwithin = 0.5\n");
        QCOMPARE(m_here.run({"run", "strict.toml", "-o", "strict.wrec"}).status, 0);
        QCOMPARE(columnOf(m_here.run({"check", "strict.wrec", "--json"}).json()["findings"], "machine"),
                 QStringList({"c1", "server", "c2"}));
        QCOMPARE(m_here.run({"bundle", "strict.wrec", "--finding", "1", "-o", "strict.zip"}).status, 0);
        QCOMPARE(m_here.run({"verify", "strict.zip"}).status, 0);
        m_here.write("bad.toml", "[[expect]]\nname = 'x'\nwhen = 'body.parked'\nthen = 'body.parked'");
        QCONTAINS(m_here.run({"check", "jet.wrec", "--expect", "bad.toml"}).err, "within");
        m_here.write("empty.toml", "");
        QCONTAINS(m_here.run({"check", "jet.wrec", "--expect", "empty.toml"}).err, "empty.toml has no [[expect]]");
    }

    void aFindingFromStatesHasAWhy()
    {
        m_here.write("low.toml", QByteArray(oneJet) + "[[expect]]\nname = 'full'\nalways = 'jump.fuel == jump.fuel on "
                                                      "server or jump.number == 0'\nmachine = 'c2'\n");
        QCOMPARE(m_here.run({"run", "low.toml", "-o", "low.wrec"}).status, 0);
        const Outcome why = m_here.run({"why", "low.wrec", "--finding", "1", "--json"});
        QCOMPARE(why.status, 0);
        QVERIFY(columnOf(why.json()["changes"], "field").contains("jump.number"));
        QVERIFY(!why.json()["before"].toArray().isEmpty());
        QCONTAINS(m_here.run({"why", "low.wrec", "--finding", "1"}).out, "jump.number became 1, from 0");
    }

    void aLeapIsANoteThatSaysWhy()
    {
        const Outcome outcome = m_here.run({"check", "band.wrec", "--json"});
        const QJsonArray notes = outcome.json()["notes"].toArray();
        const auto found = std::ranges::find_if(
            notes, [](const QJsonValue& at) { return at["machine"] == "server" && at["tick"].toInt() > 480; });
        QVERIFY(found != notes.end());
        const QJsonObject note = found->toObject();
        QCOMPARE(note["severity"], "note");
        QCOMPARE(note["entity"], "atlas");
        QCONTAINS(note["message"].toString(), "body updates from victim were lost");
        QCOMPARE(outcome.status, outcome.json()["findings"].toArray().isEmpty() ? 0 : 1);
        QVERIFY(!columnOf(outcome.json()["findings"], "check").contains("body-snap"));
        QCOMPARE(m_here.run({"check", "jet.wrec", "--json"}).json()["notes"].toArray(), QJsonArray());
    }

    void theLinksCountWhatTheyCarry()
    {
        const QJsonObject last =
            m_here.run({"export", "jet.wrec", "--links", "--machine", "c1", "--from", "540"}).rows().at(0);
        QCOMPARE(last["link.snapshots.sent"], 180);
        QCOMPARE(last["link.snapshots.lost"], 0);
        QCOMPARE(last["link.snapshots.bytes"], 180 * (36 + 4 + 59 + 64));

        QCOMPARE(m_here.run({"run", "jet.toml", "--set", "network.loss=0.8", "-o", "lossy.wrec"}).status, 0);
        const QJsonObject lossy =
            m_here.run({"export", "lossy.wrec", "--links", "--machine", "c1", "--from", "540"}).rows().at(0);
        int lost = 0;
        QJsonObject worst;
        for (const QJsonObject& event : m_here.run({"export", "lossy.wrec", "--events"}).rows()) {
            lost += event["kind"] == "request.received" ? event["lost"].toInt() : 0;
            worst = event["lost"].toInt() > worst["lost"].toInt() ? event : worst;
        }
        QCOMPARE_GT(worst["lost"].toInt(), 1);
        QCOMPARE(lossy["link.requests.lost"], lost);
        QCOMPARE(lossy["link.requests.resent"], lost);
        QCONTAINS(m_here.run({"why", "lossy.wrec", worst["id"].toString()}).out,
                  QString(" ms: lost %1 times").arg(worst["lost"].toInt()));
    }

    void aSweepRunsEveryCombination()
    {
        const QStringList command{"sweep",     "jet.toml",
                                  "--vary",    "tuning.jump.jet_up=12,16",
                                  "--vary",    "network.latency_ms=0..100:50",
                                  "--measure", "apex=max:body.height",
                                  "--measure", "never=last:1 / (jump.fuel * 0)",
                                  "--walker",  "atlas"};
        const Outcome outcome = m_here.run(command + QStringList{"--json"});
        QCONTAINS(outcome.err, "\"never\" is unknown in every run");
        const QJsonArray runs = outcome.json()["runs"].toArray();
        QCOMPARE(runs.size(), 6);
        QCOMPARE(runs[4]["set"].toObject(), QJsonObject({{"tuning.jump.jet_up", 16}, {"network.latency_ms", 50}}));
        QVERIFY(runs[4]["measures"]["never"].isNull() &&
                runs[4]["measures"]["apex"].toDouble() > runs[1]["measures"]["apex"].toDouble() + 3);
        QCOMPARE(m_here.run(command + QStringList{"--json", "--threads", "1"}).out, outcome.out);

        QCOMPARE(m_here
                     .run({"run", "jet.toml", "--set", "tuning.jump.jet_up=16", "--set", "network.latency_ms=50", "-o",
                           "one.wrec"})
                     .status,
                 0);
        QCOMPARE(m_here.run({"stats", "one.wrec", "body.height", "--machine", "server", "--json"})
                     .json()["series"][0]["max"],
                 runs[4]["measures"]["apex"]);
        QCONTAINS(m_here.run(command + QStringList{"--format", "csv"}).out,
                  "tuning.jump.jet_up,network.latency_ms,apex,never,findings\r\n12,0,");
    }

    void aBadSweepIsRefused_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("limited to 100000 runs") << QStringList{"--vary", "seed=1..1e12"};
        QTest::newRow("a sweep is limited")
            << QStringList{"--vary", "seed=1..1000", "--vary", "network.latency_ms=1..1000"};
        QTest::newRow("with a step above 0") << QStringList{"--vary", "seed=1..5:0"};
        QTest::newRow("is not like KEY") << QStringList{"--vary", "seed=1,,2"};
        QTest::newRow("varied twice") << QStringList{"--vary", "seed=1", "--vary", "seed=2"};
        QTest::newRow("jet_up") << QStringList{"--vary", "tuning.jump.jet_upp=1,2"};
        QTest::newRow("loss") << QStringList{"--vary", "network.loss=0..2:0.01"};
        QTest::newRow("did you mean \"max\"") << QStringList{"--vary", "seed=1", "--measure", "a=mx:time"};
        QTest::newRow("did you mean \"body.height\"")
            << QStringList{"--vary", "seed=1..9", "--measure", "a=max:body.hight"};
        QTest::newRow("needs one copy") << QStringList{"--vary",    "seed=1", "--measure", "a=last:body.height",
                                                       "--machine", "c1",     "--machine", "c2"};
    }
    void aBadSweepIsRefused()
    {
        QFETCH(QStringList, options);
        const Outcome outcome = m_here.run(QStringList{"sweep", "jet.toml"} + options);
        QCOMPARE(outcome.status, 2);
        QCONTAINS(outcome.err, QTest::currentDataTag());
    }

    void runsThatBeganAtDifferentTimesAreAligned()
    {
        const auto import = [this](const QString& name, int start, int ammo) {
            QString log;
            for (int time = 0; time <= 3000; time += 100) {
                log += QString("@WK2 t=%1 m=server w=a ammo=%2\n").arg(start + time).arg(time < 2000 ? 9 : ammo);
                log += time == 1000 ? QString("@WK2 t=%1 w=a ev=fired\n").arg(start + time) : "";
            }
            m_here.write("game.log", log.toUtf8());
            return m_here.run({"import", "game.log", "-o", name}).status;
        };
        QCOMPARE(import("a.wrec", 1000, 8) + import("b.wrec", 61'000, 8) + import("c.wrec", 61'000, 7), 0);
        QCOMPARE(m_here.run({"diff", "a.wrec", "b.wrec"}).status, 1);
        QCOMPARE(m_here.run({"diff", "a.wrec", "b.wrec", "--align", "fired"}).status, 0);
        QCOMPARE(m_here.run({"diff", "b.wrec", "a.wrec", "--shift", "-3600"}).status, 0);
        const QJsonObject found = m_here.run({"diff", "a.wrec", "c.wrec", "--align", "fired", "--json"}).json();
        QVERIFY(found["shift"] == 3600 && found["first"]["tick"] == 180 && found["first"]["field"] == "ammo" &&
                found["first"]["b"] == 7);
        QCONTAINS(m_here.run({"diff", "a.wrec", "b.wrec", "--align", "fire"}).err, "did you mean \"fired\"");
        QCONTAINS(m_here.run({"diff", "a.wrec", "b.wrec", "--shift", "0"}).err, "no tick in common");
    }
};

WALKERSCOPE_TEST(AskingTest)

} // namespace walkerscope::test::askingTest

#include "AskingTest.moc"
