// What a user asks of a recording: conditions, expectations, why and diff.

#include "inspector/analysis/checks/CheckRunner.h"
#include "inspector/analysis/questions/Causes.h"
#include "inspector/analysis/questions/Diff.h"
#include "inspector/analysis/questions/Search.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"
#include "tests/support/TestRun.h"

#include <QTest>
#include <fmt/format.h>

namespace walkerscope::test::questionsTest {

using namespace analysis;
using Mode = Expectation::Mode;

namespace {

/// Returns each match as "machine walker first-last", sorted.
QStringList matchesOf(const Recording& recording, const std::string& condition)
{
    QStringList ranges;
    for (const Match& match :
         findMatches(recording, parseCondition(condition, recording), SearchScope::everything(recording)))
        ranges << text(fmt::format("{} {} {}-{}", recording.machines()[match.machine].name, match.entity,
                                   match.ticks.first, match.ticks.last));
    ranges.sort();
    return ranges;
}

/// Returns the expected matches in the same form, found by reading every frame.
QStringList matchesOf(const TestRun& take, const std::function<bool(const State&)>& holds)
{
    std::map<std::pair<std::string, EntityId>, std::vector<TickRange>> runs;
    for (const Frame& frame : take.frames) {
        for (const Entity& walker : frame.entities) {
            if (!holds(walker.state))
                continue;
            std::vector<TickRange>& list = runs[{frame.machine, walker.id}];
            if (list.empty() || list.back().last != frame.tick - 1)
                list.push_back({frame.tick});
            list.back().last = frame.tick;
        }
    }
    QStringList ranges;
    for (const auto& [copy, list] : runs) {
        for (const TickRange ticks : list)
            ranges << text(fmt::format("{} {} {}-{}", copy.first, copy.second, ticks.first, ticks.last));
    }
    ranges.sort();
    return ranges;
}

class CountingStorage : public Storage {
public:
    explicit CountingStorage(Bytes bytes) : m_storage(storageOf(std::move(bytes))) {}
    std::uint64_t size() const override { return m_storage->size(); }
    Bytes read(std::uint64_t offset, std::size_t length) const override
    {
        ++reads;
        return m_storage->read(offset, length);
    }

    mutable int reads = 0;

private:
    std::shared_ptr<const Storage> m_storage;
};

} // namespace

class QuestionsTest : public QObject {
    Q_OBJECT

private slots:
    void anUnknownValueNeitherHoldsNorFails()
    {
        // Only the server knows shield.points.
        const auto recording = TestRun("duration = 1\nclient = [{name = 'c1'}]\nwalker = [{name = 'a'}]").recording();
        const QStringList server{"server 1 0-60"};
        const QStringList both{"c1 1 0-60", "server 1 0-60"};
        QCOMPARE(matchesOf(*recording, "shield.points > 0"), server);
        QCOMPARE(matchesOf(*recording, "not shield.points > 0"), QStringList());
        QCOMPARE(matchesOf(*recording, "shield.points != 5"), server);
        QCOMPARE(matchesOf(*recording, "shield.points > 0 or not shield.points > 0"), server);
        QCOMPARE(matchesOf(*recording, "shield.points > 0 or hull.percent == 100"), both);
        QCOMPARE(matchesOf(*recording, "shield.points > 0 and hull.percent == 100"), server);
        QCOMPARE(matchesOf(*recording, "not (shield.points > 0 and hull.percent == 0)"), both);
        QCOMPARE(matchesOf(*recording, "not (shield.points < 0 or hull.percent == 0)"), server);
        QCOMPARE(matchesOf(*recording, "hull.percent == 100 OR body.parked AND body.parked"), both);
        QCOMPARE(matchesOf(*recording, "link.latency == 40"), QStringList{"c1 0 0-60"});
    }

    void integersAreComparedExactly()
    {
        const auto recording = TestRun("duration = 0\nwalker = [{name = 'a', loadout = [3, 1, 2, 4, 17]}]").recording();
        QCOMPARE(matchesOf(*recording, "loadout.word == 17958947").size(), 1);
        QCOMPARE(matchesOf(*recording, "loadout.word == 17958948").size(), 0);

        // Beyond 2^53 a double cannot tell neighbours apart.
        TestRun large("duration = 0\nwalker = [{name = 'a'}]");
        large.alter("server", allTicks, [](State& at) { at.watches().add("serial", INT64_MAX - 1); });
        QCOMPARE(matchesOf(*large.recording(), "serial == 9223372036854775806").size(), 1);
        QCOMPARE(matchesOf(*large.recording(), "serial >= 9223372036854775807").size(), 0);
        QCOMPARE(matchesOf(*large.recording(), "serial < 9223372036854775808.0").size(), 1);
    }

    void aMistakeGetsItsPositionAndTheNearestName_data()
    {
        QTest::addColumn<int>("position");
        QTest::addColumn<QString>("cause");
        QTest::newRow("jump.fuel < 5 and body.hieght > 2") << 19 << "did you mean \"body.height\"";
        QTest::newRow("jump.phase == brak") << 15 << "did you mean \"brake\"";
        QTest::newRow("seats.driver == 'é' or jump.fule > 1") << 24 << "did you mean \"jump.fuel\"";
        QTest::newRow("jump.fuel = 5") << 11 << "is not one of";
        QTest::newRow("(jump.fuel < 5") << 15 << "expected \")\"";
        QTest::newRow("jump.fuel <") << 12 << "not the end";
        QTest::newRow("jump.fuel < 5 body.parked") << 15 << "expected \"and\" or \"or\"";
        QTest::newRow("seats.driver == \"c1") << 17 << "never closed";
        QTest::newRow("seats.driver == jump.fuel") << 17 << "only one is text";
        QTest::newRow(QByteArray(200, '(').constData()) << 102 << "100 deep";
    }
    void aMistakeGetsItsPositionAndTheNearestName()
    {
        QFETCH(int, position);
        QFETCH(QString, cause);
        try {
            parseCondition(QTest::currentDataTag(), FieldTable());
            QFAIL("it was taken");
        } catch (const ExpressionError& error) {
            QCOMPARE(error.position(), position);
            QCONTAINS(error.what(), cause);
        }
    }

    void findAgreesWithLookingAtEveryFrame()
    {
        using namespace fields;
        TestRun take("tour");
        take.lose("c1", {700, 720}).alter("server", {1500, 1500}, [](State& at) { at.set(jump::fuel, NAN); });
        const std::map<std::string, std::function<bool(const State&)>> questions{
            {"body.height > 5", [](const State& at) { return at.get(body::height) > 5; }},
            {"5 <= body.height", [](const State& at) { return at.get(body::height) >= 5; }},
            {"jump.phase == damper", [](const State& at) { return at.get(jump::phase) == JumpPhase::Damper; }},
            {"jump.fuel != 100", [](const State& at) { return at.get(jump::fuel) != 100; }},
            {"not jump.fuel >= 0", [](const State& at) { return std::isnan(*at.get(jump::fuel)); }},
            {"hull.percent < shield.percent",
             [](const State& at) { return at.get(hull::percent) < at.get(shield::percent); }},
            {"seats.driver == c1 and not body.owner",
             [](const State& at) { return at.get(seats::driver) == "c1" && at.get(body::owner) == false; }},
            {"wreck.state != intact or not (jump.number <= 1 or body.parked)", [](const State& at) {
                 return at.get(wreck::state) != WreckState::Intact ||
                        (at.get(jump::number) > 1 && !*at.get(body::parked));
             }}};
        const auto recording = take.recording();
        for (const auto& [condition, holds] : questions) {
            const QStringList expected = matchesOf(take, holds);
            QVERIFY2(!expected.isEmpty(), condition.c_str());
            QCOMPARE(matchesOf(*recording, condition), expected);
        }
    }

    void findSkipsChunksByTheirSummaries()
    {
        const Bytes bytes = TestRun("double-tap", {"duration=300"}).bytes();
        const auto readsFor = [&bytes](const std::string& condition) {
            const auto storage = std::make_shared<CountingStorage>(bytes);
            return matchesOf(Recording(storage, "counted"), condition).isEmpty() ? INT_MAX : storage->reads;
        };
        QCOMPARE_LT(readsFor("body.height > 12"), readsFor("body.height < 12") / 4);
    }

    void findAnswersByItsStatus()
    {
        const TestFolder here;
        here.write("a.wrec", TestRun("double-tap").file());
        const Outcome found = here.run({"find", "a.wrec", "jump.phase == burn", "--machine", "c1", "--json"});
        QCOMPARE(found.status, 0);
        const QJsonObject burn{
            {"machine", "c1"}, {"walker", "atlas"}, {"entity", "atlas"}, {"first", 78}, {"last", 78 + 95}};
        QCOMPARE(found.json()["ranges"].toArray(), QJsonArray{burn});
        QCOMPARE(here.run({"find", "a.wrec", "body.height > 500"}).status, 1);
        const Outcome mistyped = here.run({"find", "a.wrec", "body.hieght > 5"});
        QCOMPARE(mistyped.status, 2);
        QCONTAINS(mistyped.err, "position 1");
    }

    void expectationsAreChecks()
    {
        const TestRun take("double-tap");
        const auto placesFor = [&take](const Expectation& expectation) {
            return placesOf(take.verdict({expectation}));
        };
        QCOMPARE(placesFor({"e", Mode::Eventually, "body.height > 12"}), QStringList());
        QCOMPARE(placesFor({"e", Mode::Eventually, "body.height > 12", "atlas", "c2", {0, 90}}),
                 QStringList{"e c2 90"});
        QCOMPARE(placesFor({"n", Mode::Never, "jump.phase == burn"}),
                 (QStringList{"n server 75", "n c1 78", "n c2 81"}));
        QCOMPARE(placesFor({"n", Mode::Never, "jump.phase == burn", "", "c1", {100, 300}}), QStringList{"n c1 100"});
        QCOMPARE(placesFor({"n", Mode::Never, "jump.phase == burn", "", "", {200, 300}}), QStringList());
        QCOMPARE(placesFor({"a", Mode::Always, "shield.points < 0"}), QStringList{"a server 0"});
        QCONTAINS(text(take.verdict({{"a", Mode::Always, "jump.fuel > 80"}}).findings.at(0).message),
                  "jump.fuel is 65");
    }

    void anExpectationThatCannotBeJudgedIsNotRun()
    {
        const TestRun take("double-tap");
        QCOMPARE(notRunOf(take.verdict({{"x", Mode::Always, "shield.points > 0", "", "c1"}})), QStringList{"x"});
        QCOMPARE(notRunOf(take.verdict({{"x", Mode::Always, "jump.fuel > 0", "nobody"}})), QStringList{"x"});

        const Expectation flies{"flies", Mode::Eventually, "body.height > 12"};
        for (const TickRange cut : {TickRange{0, 90}, TickRange{600, 720}}) {
            const Verdict verdict = judge(*clipOf(*take.recording(), cut), {flies});
            QCOMPARE(placesOf(verdict), QStringList());
            QCOMPARE(notRunOf(verdict), QStringList{"flies"});
        }
    }

    void expectationsComeFromTheScenarioOrAFile()
    {
        const TestFolder here;
        here.write("a.wrec", TestRun("duration = 1\nwalker = [{name = 'a'}]\n"
                                     "expect = [{name = 'parks', eventually = 'body.parked'}]")
                                 .file());
        here.write("more.toml", "[[expect]]\nname = 'empty'\nalways = 'jump.fuel == 0'\n");
        here.write("typo.toml", "[[expect]]\nname = 'typo'\nalways = 'jump.feul == 0'\n");
        const Outcome found = here.run({"check", "a.wrec", "--expect", "more.toml", "--json"});
        QCOMPARE(found.status, 1);
        QCOMPARE(columnOf(found.json()["findings"], "check"), (QStringList{"empty", "parks"}));
        const Outcome mistyped = here.run({"check", "a.wrec", "--expect", "typo.toml"});
        QCOMPARE(mistyped.status, 2);
        QCONTAINS(mistyped.err, "did you mean \"jump.fuel\"");
    }

    void whyLeadsAcrossMachinesToTheInput()
    {
        const TestFolder here;
        TestRun take("jump-replayed");
        const QString played = text(take.verdict().findings.at(0).event.text());
        here.write("a.wrec", take.file());
        const Outcome why = here.run({"why", "a.wrec", played, "--json"});
        QCOMPARE(why.status, 0);
        QCOMPARE(columnOf(why.json()["chain"], "kind"),
                 (QStringList{"input", "jump.pressed", "request.sent", "request.received", "jump.accepted", "callback",
                              "jump.played"}));
        QCOMPARE(columnOf(why.json()["chain"], "machine").join(' '), "c1 c1 c1 server server c2 c2");
        const QString told = here.run({"why", "a.wrec", "--finding", "1"}).out;
        QCONTAINS(told, "+8,800 ms");
        QCONTAINS(told, "cost 35");

        QCOMPARE(here.run({"why", "a.wrec", "c2:99999"}).status, 2);
        QCOMPARE(here.run({"why", "a.wrec", "twelve"}).status, 2);
        here.write("gap.wrec", take.lose("c1", {72, 72}).file());
        const Outcome cut = here.run({"why", "gap.wrec", played, "--json"});
        QCOMPARE(cut.status, 3);
        QCOMPARE(columnOf(cut.json()["chain"], "kind").first(), "request.received");
    }

    void effectsAreCausesTheOtherWayRound()
    {
        const TestRun take("jump-replayed");
        const auto recording = take.recording();
        const CauseChain chain = causesOf(*recording, *recording->event(take.verdict().findings.at(0).event));
        const std::vector<Event> effects = effectsOf(*recording, chain.events.front());
        for (const Event& event : chain.events)
            QCOMPARE(std::ranges::count(effects, event), event == chain.events.front() ? 0 : 1);
    }

    void aRingOfCausesEnds()
    {
        TestRun take("jump-replayed");
        const EventId played = take.verdict().findings.at(0).event;
        take.alterEvents("input", [&](Event& input) { return static_cast<bool>(input.cause = played); });
        const auto recording = take.recording();
        QCOMPARE(causesOf(*recording, *recording->event(played)).events.size(), 7);
    }

    void diffNamesTheFirstDifference()
    {
        const TestFolder here;
        TestRun take("double-tap");
        here.write("a.wrec", take.file());
        here.write("again.wrec", TestRun("double-tap").file());
        here.write("gap.wrec", TestRun(take).lose("c1", {70, 90}).file());
        take.alter("c2", {300, 309}, [](State& at) { at.set(fields::body::yaw, *at.get(fields::body::yaw) + 0.25F); });
        take.alter("c1", {400, 400}, [](State& at) { at.set(fields::jump::seen, 3); });
        here.write("b.wrec", take.file());

        QCOMPARE(here.run({"diff", "a.wrec", "again.wrec"}).status, 0);
        QCOMPARE(here.run({"diff", "a.wrec", "gap.wrec"}).status, 3);
        const Outcome differs = here.run({"diff", "a.wrec", "b.wrec", "--json"});
        QCOMPARE(differs.status, 1);
        const QJsonObject first = differs.json()["first"].toObject();
        QCOMPARE(first["tick"].toInt(), 300);
        QCOMPARE(first["machine"].toString() + ' ' + first["walker"].toString(), "c2 atlas");
        QCOMPARE(columnOf(differs.json()["fields"], "field"), (QStringList{"body.yaw", "jump.seen"}));
        QCOMPARE(columnOf(differs.json()["fields"], "count"), (QStringList{"10", "1"}));
        // A tolerance is for floats.
        QCONTAINS(here.run({"diff", "a.wrec", "b.wrec", "--tolerance", "2"}).out,
                  "tick 400, c1, atlas: jump.seen is 2 against 3");
    }

    void diffSeesEventsAndWhatOnlyOneHas()
    {
        const TestRun take("jump-replayed");
        const auto firstAgainst = [&take](const TestRun& other) {
            const auto found = diff(*take.recording(), *other.recording(), {.firstOnly = true});
            return found.empty() ? QString() : text(describe(found.front().first));
        };
        TestRun shorter = take;
        shorter.frames.pop_back();
        QCONTAINS(firstAgainst(shorter), "tick 780, c2: frame is present against absent");
        QCONTAINS(firstAgainst(TestRun(take).alterEvents("jump.pressed", [](const Event&) { return false; })),
                  "tick 60, c1, atlas: events is jump.pressed");
        QCONTAINS(firstAgainst(TestRun(take).alter("c1", {5, 5}, [](State& at) { at.watches().add("ammo", 4); })),
                  "tick 5, c1, atlas: ammo is unknown against 4");
    }
};

WALKERSCOPE_TEST(QuestionsTest)

} // namespace walkerscope::test::questionsTest

#include "QuestionsTest.moc"
