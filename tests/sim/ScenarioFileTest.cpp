#include "protocol/base/Error.h"
#include "recordings/text/TextDecoder.h"
#include "sim/scenario/BuiltIns.h"
#include "sim/scenario/ScenarioText.h"
#include "tests/sim/Scene.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QRegularExpression>
#include <QStringEncoder>

namespace walkerscope::test::scenarioFileTest {

namespace {

const QString setUp = R"(duration = 3.0
rules = "hardened"
terrain = "hills"
pitfalls = ["no-speed-limiter"]

[network]
jitter_ms = 30.0
loss = 0.3
callback_order = "per-value"

[tuning]
jump.hop_speed = 6.0

[[client]]
name = "c1"

[[walker]]
name = "atlas"
position = [1.0, 0.0, 2.0]
driver = "c1"
)";
const QString jump = "[[action]]\nat = 1.0\ndo = \"jump\"\nwalker = \"atlas\"\n";
const QString hit = "[[action]]\nat = 2.0\ndo = \"damage\"\nwalker = \"atlas\"\namount = 90000.0\nkind = \"energy\"\n";
const QString plain = setUp + jump + hit;

sim::WalkerScenario parse(const QByteArray& bytes, const Settings& settings = {})
{
    return sim::parseWalkerScenario(decodeText(bytes.toStdString()), "my.toml", settings);
}

QString errorOf(const QByteArray& bytes, const Settings& settings = {})
{
    try {
        parse(bytes, settings);
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

QByteArray edited(const QList<std::pair<QString, QString>>& replacements)
{
    QString text = plain;
    for (const auto& [before, after] : replacements) {
        if (!text.contains(before))
            qFatal("the scenario has no %s", qPrintable(before));
        text.replace(before, after);
    }
    return text.toUtf8();
}

/// Returns `count` tables of one line each, after a first line.
QByteArray numbered(const char* list, int count)
{
    QString text = QString("duration = 1\n%1 = [\n").arg(list);
    for (int i = 0; i < count; ++i)
        text += QString("{name = 'n%1'},\n").arg(i);
    return (text + "]\n").toUtf8();
}

} // namespace

class ScenarioFileTest : public QObject {
    Q_OBJECT

private slots:
    void howItIsTypedChangesNothing_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("CRLF") << edited({{"\n", "\r\n"}});
        QTest::newRow("byte-order mark") << "\xEF\xBB\xBF" + plain.toUtf8();
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(plain));
        QTest::newRow("letter case") << edited({{"hardened", "Hardened"},
                                                {"hills", "HILLS"},
                                                {"no-speed-limiter", "No_Speed_Limiter"},
                                                {"per-value", "Per-Value"},
                                                {"\"jump\"", "\"Jump\""},
                                                {"energy", "ENERGY"}});
        const QByteArray dots(80, '.');
        QTest::newRow("rows of dots") << "# it's " + dots + "\nname = \"\\\"" + dots + "\"\n" + plain.toUtf8();
        QTest::newRow("whole numbers") << edited({{".0", ""}});
        QTest::newRow("actions out of order") << (setUp + hit + jump).toUtf8();
        QTest::newRow("quoted tuning key") << edited({{"jump.hop_speed", "\"jump.hop_speed\""}});
        QTest::newRow("tuning table") << edited({{"[tuning]\njump.", "[tuning.jump]\n"}});
    }

    void howItIsTypedChangesNothing()
    {
        QFETCH(QByteArray, bytes);
        QVERIFY(Scene(parse(bytes)).frames() == Scene(parse(plain.toUtf8())).frames());
    }

    void namesInAnyScriptGiveTheSameRun()
    {
        const Scene original(parse(plain.toUtf8()));
        const Scene renamed(parse(edited({{"atlas", "巨人 Ätlas"}, {"c1", "игрок.١"}})));
        const View view = renamed.on("игрок.١", "巨人 Ätlas");
        QCOMPARE(view.changes("seats.driver"), QString("игрок.١"));
        for (const char* field : {"net.snapshotTick", "body.height", "wreck.seed"}) {
            QVERIFY(view.changes(field).contains(' '));
            QCOMPARE(view.changes(field), original.on("c1").changes(field));
        }
    }

    void aMistakeGetsFileLineAndCause_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const char* before, const QString& after, const char* message) {
            QTest::newRow(name) << edited({{before, after}}) << message;
        };
        const auto rowWith = [](const char* name, const char* more, const char* message) {
            QTest::newRow(name) << plain.toUtf8() + more << message;
        };
        row("no quotes", "= \"hills\"", "= hills",
            "3: Error while parsing value: could not determine value type; text goes in \"straight quotes\"");
        row("endless key", "terrain", QString("'#'.").repeated(200'000) + "a",
            "3: a dotted key is limited to 32 parts");
        row("no duration", "duration = 3.0", "", "1: this scenario needs the key \"duration\"");
        row("top-level typo", "terrain", "terain", "3: unknown scenario key \"terain\"; did you mean \"terrain\"?");
        row("enum typo", "hardened", "hardend", "2: unknown rules \"hardend\"; did you mean \"hardened\"?");
        row("pitfall typo", "-limiter", "-limit",
            "4: unknown pitfall \"no-speed-limit\"; did you mean \"no-speed-limiter\"?");
        row("tuning typo", "hop_speed", "hopspeed",
            "12: unknown tuning key \"jump.hopspeed\"; did you mean \"jump.hop_speed\"?");
        row("verb typo", "\"jump\"", "\"jmup\"", "23: unknown action \"jmup\"; did you mean \"jump\"?");
        row("key of another verb", "at = 1.0", "at = 1.0\namount = 1", "23: unknown [[action]] key \"amount\"");
        row("missing key", "kind = \"energy\"", "", "25: this [[action]] needs the key \"kind\"");
        row("unknown walker", "name = \"atlas\"", "name = \"Atlas\"",
            "24: unknown walker \"atlas\"; did you mean \"Atlas\"?");
        row("unknown client", "driver = \"c1\"", "driver = \"c2\"", "20: unknown client \"c2\"; did you mean \"c1\"?");
        row("dedicated driver", "driver = \"c1\"", "driver = \"server\"", "20: a dedicated server has no player");
        row("out of range", "0.3", "30", "8: loss must be a number from 0 to 1, not 30");
        row("NaN", "6.0", "nan", "12: jump.hop_speed must be a number from 0 to 100, not nan");
        row("infinity", "[1.0,", "[inf,", "19: position must be a number from -100000 to 100000, not inf");
        row("hold of 1", "jump.hop_speed = 6.0", "shield.hold_energy = 1",
            "12: shield.hold_energy must be a number from 0 to 0.9999");
        row("number in quotes", "0.3", "\"0.3\"", "8: loss must be a number from 0 to 1, not the text \"0.3\"");
        row("short vector", "[1.0, ", "[", "19: position must be three numbers");
        row("tick 0", "at = 1.0", "at = 0.008", "22: at must fall in tick 1");
        row("single brackets", "[[client]]", "[client]", "14: client must be written as [[client]]");
        row("no such index", "driver =", "loadout = [1, 30]\ndriver =", "20: there is no arm module with index 30");
        rowWith("no such module",
                "[[action]]\nat = 1\ndo = 'swap'\nwalker = 'atlas'\nhardpoint = 0\nmodule = 'chaingun'",
                "36: unknown module \"chaingun\"; did you mean \"chain-gun\"?");
        rowWith("duplicate walker", "[[walker]]\nname = 'atlas'", "32: duplicate name: there is already a walker");
        rowWith("duplicate client", "[[client]]\nname = 'c1'", "32: duplicate name: there is already a client");
        rowWith("client named server", "[[client]]\nname = 'server'", "32: a client cannot be named \"server\"");
        rowWith("duplicate index",
                "[[module]]\nid = 'a'\nclass = 'arm'\nindex = 1\nweight_t = 1\nswap_s = 1\n"
                "[[module]]\nid = 'b'\nclass = 'arm'\nindex = 1\nweight_t = 1\nswap_s = 1",
                "40: duplicate index: \"a\" already has 1");
        rowWith("expectation's walker", "[[expect]]\nname = 'e'\nnever = 'x'\nwalker = 'atlass'",
                "34: unknown walker \"atlass\"; did you mean \"atlas\"?");
        rowWith("expectation's machine", "[[expect]]\nname = 'e'\nnever = 'x'\nmachine = 'sever'",
                "34: unknown machine \"sever\"; did you mean \"server\"?");
    }

    void aMistakeGetsFileLineAndCause()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        QVERIFY2(errorOf(bytes).startsWith("my.toml:" + message), qPrintable(errorOf(bytes)));
        QCOMPARE(errorOf(QByteArray(bytes).replace("\n", "\r\n")), errorOf(bytes));
    }

    void anActionAfterTheEndIsAWarning()
    {
        QVERIFY(parse(plain.toUtf8(), {"duration=2"}).warnings.empty());
        QCOMPARE(parse(edited({{"3.0", "1.5"}})).warnings.at(0),
                 "my.toml:25: this action comes after the end of the run");
    }

    void anIndexThatAnOwnCatalogueLacksIsAWarning()
    {
        const sim::WalkerScenario scenario =
            parse(edited({{"driver =", "loadout = [3, 1]\ndriver ="}}),
                  {"module=[{id = 'gun', class = 'arm', index = 3, weight_t = 4.5, swap_s = 6}]"});
        QCOMPARE(scenario.warnings.size(), 1U);
        QCOMPARE(scenario.warnings[0],
                 "my.toml:20: there is no arm module with index 1 for hardpoint 1 (right arm); it mounts nothing");
        QCOMPARE(Scene(scenario).server().changes("loadout.payload"), "4.5");
    }

    void whatIsPastALimitIsRefused()
    {
        QCOMPARE(parse("duration = 86400").lastTick, 24 * 3600 * 60);
        QCOMPARE(errorOf("duration = 86401"), "my.toml:1: duration must be a number from 0 to 86400, not 86401");
        QCOMPARE(errorOf(numbered("walker", 1025)),
                 "my.toml:1027: too many [[walker]] tables: the limit is 1024 walkers");
        QCOMPARE(errorOf(numbered("client", 17)), "my.toml:19: too many [[client]] tables: the limit is 16 clients");
        QVERIFY(errorOf(numbered("client", 16) + "action = [{at = 1, do = 'join', client = 'x'}]")
                    .contains("the limit is 16"));
        QCOMPARE(errorOf(QByteArray((16 << 20) + 1, ' ')), "my.toml: a scenario is limited to 16 MiB");
    }

    void theLargestSceneRuns()
    {
        sim::WalkerSimulation simulation(
            parse(numbered("walker", 1024) + numbered("client", 16).mid(13), {"network.stream_range=9000"}));
        for (int tick = 0; tick < 7; ++tick)
            simulation.step();
        QCOMPARE(simulation.frames().size(), 17U);
        QCOMPARE(simulation.frames().back().entities.at(1023).state.get(fields::net::snapshotTick), 3);
    }

    void overridesReachAnyKeyAndStayInTheText()
    {
        const sim::WalkerScenario scenario =
            parse(plain.toUtf8(), {"rules=published", "network.latency_ms=120", "tuning.jump.cooldown=0",
                                   "client.c1.join=0.5", "pitfalls=[immediate-rescan]", "action.2.amount=5"});
        QVERIFY(scenario.rules.flaws.has(sim::Flaw::JumpKind) && scenario.rules.flaws.has(sim::Flaw::ImmediateRescan));
        QVERIFY(!scenario.rules.flaws.has(sim::Flaw::NoSpeedLimiter));
        QCOMPARE(scenario.clients[0].link.latencyMs, 120);
        QCOMPARE(scenario.clients[0].join, 30);
        QCOMPARE(scenario.rules.tuning.jump.cooldown, 0);
        QCOMPARE(scenario.actions[1].amount, 5);
        QVERIFY(Scene(parse(scenario.text.c_str())).frames() == Scene(scenario).frames());
    }

    void aBadOverrideIsNamed()
    {
        QCOMPARE(errorOf(plain.toUtf8(), {"network.loss=2"}),
                 "--set network.loss=2: loss must be a number from 0 to 1, not 2");
        QCOMPARE(errorOf(plain.toUtf8(), {"client.c9.join=1"}),
                 "--set client.c9.join=1: unknown client \"c9\"; did you mean \"c1\"?");
        QVERIFY(errorOf(plain.toUtf8(), {"hardened"}).startsWith("--set hardened: expected KEY=VALUE"));
    }

    void liveActionsFoldIntoAScenarioThatRepeatsTheRun()
    {
        sim::WalkerSimulation live(parse(plain.toUtf8()));
        std::vector<Frame> frames(live.frames().begin(), live.frames().end());
        std::vector<std::pair<Tick, Values>> inputs;
        while (!live.finished()) {
            if (live.tick() == 10)
                live.inject(Values().add("action", "push").add("walker", "atlas").add("velocity", Vec3{0.1F, 3, 0}));
            if (live.tick() == 59)
                live.inject(Values().add("action", "join").add("client", "late"));
            live.step();
            for (const Frame& frame : live.frames()) {
                frames.push_back(frame);
                for (const Event& event : frame.events) {
                    if (event.kind != "input")
                        continue;
                    inputs.emplace_back(event.tick, event.values);
                    if (event.entity != noEntity)
                        inputs.back().second.add("walker", "atlas");
                }
            }
        }
        QCOMPARE(frames.back().machine, "late");
        QVERIFY(Scene(parse(sim::withLiveActions(live.scenario().text, inputs).c_str())).frames() == frames);
    }

    void aChangedGivenNumberCountsAsAssumed()
    {
        const Header header = sim::WalkerSimulation(parse("duration = 1", {"tuning.jump.burn_time=2"})).header();
        QVERIFY(header.tuningValue("jump.double_tap")->given);
        QVERIFY(!header.tuningValue("jump.cooldown")->given);
        QVERIFY(!header.tuningValue("jump.burn_time")->given);
        QCOMPARE(header.tuningNumber("jump.burn_time"), 2.0F);
    }

    void theProgramListsEveryTuningKeyWithUnitRangeAndOrigin()
    {
        const QString listed = TestFolder().run({"tuning"}).out;
        QCOMPARE(listed.count(QRegularExpression(" to [0-9.]+ +(given|assumed) ")), std::ssize(sim::tuningKeys()));
        QVERIFY(listed.contains(QRegularExpression("\njump.burn_time +1.6 +s +0 to 60 +given ")));
        QVERIFY(listed.contains(QRegularExpression("\nshield.radii +\\[6, 7, 6.5\\] +m +0.1 to 100 +assumed ")));
    }

    void theProgramPrintsABuiltInThatRunsTheSameFromAFile()
    {
        const TestFolder space;
        const QByteArray listed = space.run({"scenarios"}).out;
        QCOMPARE(listed.count('\n'), std::ssize(sim::builtInScenarios()));
        QVERIFY(listed.contains("jump-skipped       Weak spot: two jumps in one snapshot play as one.\n"));
        space.write("mine.toml", space.run({"scenarios", "jump-skipped"}).out);
        QCOMPARE(space.run({"run", "mine.toml", "-o", "a.wrec"}).status, 0);
        QCOMPARE(space.run({"run", "jump-skipped", "-o", "b.wrec"}).status, 0);
        const QByteArray rows = space.run({"export", "a.wrec"}).out;
        QCOMPARE(rows.count('\n'), 2 * 541);
        QVERIFY(rows == space.run({"export", "b.wrec"}).out);
    }

    void aCrowdedTickIsRefusedBeforeItIsParsed()
    {
        TestFolder space;
        space.write(
            "my.toml",
            "duration = 2\nwalker = [{name = 'a'}]\naction = [\n" +
                QByteArray("{at=1,do='park',walker='a'},\n{'at' = 1.001,do='park',walker='a'},\n").repeated(220'000) +
                "]\n");
        space.capMemoryAndCpu(300'000'000, 60);
        const Outcome outcome = space.run({"run", "my.toml", "-o", "a.wrec"});
        QCOMPARE(outcome.status, 2);
        QCONTAINS(outcome.err, "my.toml:65540: too many actions in tick 60: the limit is 65536");
        QVERIFY(!QFile::exists(space.path("a.wrec")));
        QCOMPARE(errorOf("duration = 1\n" + QByteArray("# ,at = 1\n").repeated(70'000)), "accepted");
    }

    void aTickStopsAtTheFirstEventThatNoFrameCouldHold()
    {
        const QByteArray beam =
            "[[action]]\nat = 0.02\ndo = 'beam'\nfrom = [0, 99, 0]\ndirection = [0, 1, 0]\nrange = 9\namount = 1\n";
        sim::WalkerSimulation simulation(parse(numbered("walker", 100) + beam.repeated(700)));
        QCOMPARE(test::errorOf([&] { simulation.step(); }),
                 "in tick 1, the events of server are over the limit of 65536");
    }

    void theProgramRefusesAMistakeInOneLine()
    {
        const TestFolder space;
        space.write("my.toml", edited({{"0.3", "nan"}}));
        const Outcome outcome = space.run({"run", "my.toml", "-o", "a.wrec"});
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.err.endsWith("my.toml:8: loss must be a number from 0 to 1, not nan\n"),
                 qPrintable(outcome.err));
        QCOMPARE(outcome.err.count('\n'), 1);
        QVERIFY(!QFile::exists(space.path("a.wrec")));
    }
};

WALKERSCOPE_TEST(ScenarioFileTest)

} // namespace walkerscope::test::scenarioFileTest

#include "ScenarioFileTest.moc"
