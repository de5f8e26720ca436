// The expression language: what each part means, and which message each error gives.

#include "inspector/analysis/questions/Statistics.h"
#include "recordings/store/Writer.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"
#include "tests/support/TestRun.h"

#include <QTest>

namespace walkerscope::test::expressionTest {

using namespace analysis;

namespace {

/// A recording at 10 ticks a second. The server has a frame in every tick, and c1 in every third. c1 owns the body of
/// `a` from tick 20, and loses ticks 50 to 59.
std::unique_ptr<Recording> smallGame()
{
    Bytes bytes;
    Writer writer(sinkInto(bytes), {.tickRate = 10, .producer = "a game"});
    std::uint64_t counter = 0;
    for (Tick tick = 0; tick < 200; ++tick) {
        if (tick == 50)
            writer.addGap("c1", Role::Client, {{50, 59}});
        for (const std::string machine : {"server", "c1"}) {
            const bool isServer = machine == "server";
            if (!isServer && (tick % 3 != 0 || tick / 10 == 5))
                continue;
            Frame frame{machine, tick, isServer ? Role::Server : Role::Client};
            State& a = frame.entities.emplace_back(Entity{1, "a"}).state;
            a.set(fields::body::position,
                  {static_cast<float>(tick) + (isServer ? 0.0F : 3.0F), isServer ? 0.0F : 4.0F, 0});
            a.set(fields::body::owner, isServer == (tick < 20));
            a.set(fields::body::yaw, 350);
            a.watches()
                .add("heat", tick / 10 * 10 + (isServer ? 0 : 1))
                .add("left-leg", 7)
                .add("left", 100)
                .add("leg", 1)
                .add("gun/heat", 0.5F);
            a.watches().add("state", tick < 30 ? "warm-up" : "on").add("big", INT64_MAX).add("broken", NAN);
            frame.entities.emplace_back(Entity{2, "point A", "", {}, "zone"})
                .state.watches()
                .add("contested", tick >= 40);
            frame.state.watches().add("fps", 60);
            if (tick == 12 || tick == 42)
                frame.events.push_back({{machine, ++counter},
                                        tick,
                                        "hit",
                                        1,
                                        {},
                                        Values()
                                            .add("damage", 0.1F * std::floor(static_cast<float>(tick) / 12))
                                            .add("by", "b")
                                            .add("at", Vec3{1, 2, 3})});
            writer.add(frame);
        }
    }
    writer.finish();
    return std::make_unique<Recording>(storageOf(std::move(bytes)), "game");
}

} // namespace

class ExpressionTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Recording> m_game = smallGame();

    QStringList matchesOf(const std::string& condition)
    {
        QStringList all;
        for (const auto& [machine, entity, ticks] :
             findMatches(*m_game, parseCondition(condition, *m_game), SearchScope::everything(*m_game)))
            all << QString("%1 %2 %3-%4")
                       .arg(text(m_game->machines()[machine].name), text(m_game->entityName(entity)))
                       .arg(ticks.first)
                       .arg(ticks.last);
        return all;
    }

private slots:
    void eachPartHasItsValue_data()
    {
        QTest::addColumn<QString>("expression");
        QTest::addColumn<QString>("machine");
        QTest::addColumn<int>("tick");
        QTest::addColumn<QString>("value");
        const auto row = [](const char* expression, const char* value, int tick = 25, const char* machine = "server") {
            QTest::addRow("%s at %d on %s", expression, tick, machine) << expression << machine << tick << value;
        };
        row("1 + 2 * 3 - -4", "11");
        row("7 / 2", "3.5");
        row("-7 % 4", "-3");
        row("7.5 % 2", "1.5");
        row("1 | 6 & 0xC", "5");
        row("1 << 2 + 1", "8");
        row("heat & 4 == 4", "true");
        row("-16 >> 2", "-4");
        row("abs(-3) + min(4, 2.5, 9) + max(1, 2) + sqrt(16) + round(2.5)", "14.5");
        row("big - 1", "9223372036854775806");
        // An operation without a result is unknown.
        for (const char* none :
             {"big + 1", "big * 2", "-(-9223372036854775808)", "1 << 63", "1 << 64", "1 >> 64", "1 >> -1", "1 / 0",
              "1.5 / 0.0", "1 % 0", "sqrt(-1)", "round(1e30)", "round(broken)", "1.5 & 1", "jump.fuel + 1"})
            row(none, "unknown");
        row("-9223372036854775808 % -1", "0");
        row("broken + 1", "NaN");
        row("min(1, broken)", "NaN");
        row("broken != broken", "true");
        row("broken < 1 or broken >= 1", "false");
        row("changed(broken)", "false");
        // The longest known name wins.
        row("left-leg", "7");
        row("left - leg", "99");
        row("left-leg-leg", "6");
        row("gun/heat/2", "0.25");
        row("state == warm-up", "true");
        row("warm-up == state", "true");
        row("state == on", "true", 30);
        row("state on c1 != on and fps == 60", "true");

        row("body.position on c1 - body.position", "(2, 4, 0)");
        row("2 * body.position / 10", "(5, 0, 0)");
        row("length(body.position on c1 - body.position)", "5", 24);
        row("distance(body.position, body.position on owner)", "5", 24);
        row("distance(body.position, body.position on owner)", "0", 18);
        row("heat on owner", "unknown", 20); // The server has given it up, and c1 has not reported yet.
        row("dot(body.position, body.position)", "625");
        row("angle(body.yaw, 20)", "30");
        row("angle(body.position, -body.position)", "180");
        row("contested of 'point A' on c1", "true", 42);
        row("heat of a on c1 + 1", "22");

        row("time", "2.5");
        row("previous(body.position.x)", "24", 25, "c1");
        row("delta(heat)", "10", 30);
        row("rate(body.position)", "(10, 0, 0)", 25, "c1");
        row("changed(heat)", "true", 21, "c1");
        row("changed(heat)", "false", 22, "c1");
        row("ago(heat, 1.5)", "10");
        row("ago(heat, 3)", "unknown");
        row("held(heat == 20, 0.5)", "true");
        row("held(heat == 20, 0.6)", "false");
        row("held(heat >= 0, 3)", "unknown");
        row("since(heat == 10)", "0.6");
        row("since(heat == 20)", "0");
        row("since(heat == 30)", "unknown");

        row("event(\"hit\")", "true", 12);
        row("event(\"hit\")", "false", 13, "c1");
        row("count(\"hit\")", "2", 199);
        row("last(\"hit\", \"damage\") == 0.1", "true");
        row("last(\"hit\", \"by\")", "b");
        row("last(\"hit\", \"at\")", "(1, 2, 3)");
        row("last(\"hit\", \"damage\")", "unknown", 11);

        row("known(jump.fuel)", "false");
        row("jump.fuel > 1 or heat > 1", "true");
        row("jump.fuel > 1 and heat < 1", "false");
        row("not jump.fuel > 1", "unknown");
        // No function reads across a gap.
        row("heat on c1", "unknown", 55);
        for (const char* blind : {"previous(heat)", "ago(heat, 1.5)", "held(heat > 0, 2)", "since(heat == 41)",
                                  "count(\"hit\")", "last(\"hit\", \"by\")"})
            row(blind, "unknown", 60, "c1");
    }
    void eachPartHasItsValue()
    {
        QFETCH(QString, expression);
        QFETCH(QString, machine);
        QFETCH(int, tick);
        const Expression parsed = parseExpression(expression.toStdString(), *m_game);
        QTEST(
            text(formatRow(Evaluator(*m_game).evaluate(parsed, {*m_game->findMachine(machine.toStdString()), 1}, tick),
                           parsed, 0)),
            "value");
    }

    void findSeesWhatHappensBetweenAMachinesFrames()
    {
        QCOMPARE(matchesOf("time > 1.25 and time < 1.45 and heat > 0"), QStringList({"server a 13-14", "c1 a 13-14"}));
        QCOMPARE(matchesOf("changed(state) on server"), QStringList({"server a 30-30", "c1 a 30-30"}));
        QCOMPARE(matchesOf("event(\"hit\") and heat > 20"), QStringList({"server a 42-42", "c1 a 42-42"}));
        QCOMPARE(matchesOf("contested of 'point A' and time < 5.5"), QStringList({"server  40-54", "c1  42-49"}));
    }

    void aMeanIsOverTimeAndLeavesOutWhatIsNotFinite()
    {
        Evaluator evaluator(*m_game);
        const Statistics heat =
            statisticsOf(evaluator, parseExpression("heat", *m_game), scopeOf({1, 1}, {10, 21})).at(0);
        // 1 for two ticks, 11 for nine, and 21 for one.
        QCOMPARE(heat.mean, 122.0 / 12);
        QVERIFY(heat.first == Value(std::int64_t{1}) && heat.max == Value(std::int64_t{21}) && heat.minTick == 10 &&
                heat.maxTick == 21);
        const Statistics broken =
            statisticsOf(evaluator, parseExpression("broken", *m_game), scopeOf({0, 1}, allTicks)).at(0);
        QCOMPARE(broken.ticks, 0);
        QCOMPARE(broken.nonFinite, 200);
    }

    void aMistakeIsNamedAtItsPlace_data()
    {
        QTest::addColumn<int>("position");
        QTest::addColumn<QString>("cause");
        QTest::newRow("1 + haet") << 5 << "did you mean \"heat\"";
        QTest::newRow("left-lge") << 6 << "unknown field";
        QTest::newRow("lenght(body.position)") << 1 << "did you mean \"length\"";
        QTest::newRow("heat on sever") << 9 << "did you mean \"server\"";
        QTest::newRow("heat of 'point B'") << 9 << "did you mean \"point A\"";
        QTest::newRow("event(\"hti\")") << 7 << "unknown kind of event";
        QTest::newRow("last(\"hit\", \"damge\")") << 13 << "did you mean \"damage\"";
        QTest::newRow("length(heat)") << 8 << "a vector is needed";
        QTest::newRow("state + 1") << 1 << "is text";
        QTest::newRow("body.position < body.position") << 1 << "no order";
        QTest::newRow("ago(heat, left)") << 11 << "expected seconds";
        QTest::newRow("ago(heat)") << 1 << "takes two values";
        QTest::newRow("heat and fps > 1") << 5 << "expected <";
        QTest::newRow("heat > 1 && fps > 1") << 10 << "expected \"and\"";
        QTest::newRow("abs(heat") << 9 << "not the end";
    }
    void aMistakeIsNamedAtItsPlace()
    {
        try {
            parseExpression(QTest::currentDataTag(), *m_game);
            QFAIL("it was taken");
        } catch (const ExpressionError& error) {
            QFETCH(QString, cause);
            QCONTAINS(error.what(), cause);
            QTEST(error.position(), "position");
        }
    }

    void whatIsPastALimitIsRefused()
    {
        const auto refusalOf = [this](const QString& expression) {
            return errorOf([&] { parseExpression(expression.toStdString(), *m_game); });
        };
        QCONTAINS(refusalOf(QString("1+").repeated(6000) + '1'), "10000 bytes");
        QCONTAINS(refusalOf(QString("1+").repeated(200) + '1'), "100 deep");
        QCONTAINS(refusalOf(QString("-").repeated(200) + "heat"), "100 deep");
        QCONTAINS(refusalOf(QString("delta(").repeated(40) + "heat" + QString(")").repeated(40)), "nested too deeply");
        QCOMPARE(refusalOf(QString("heat == 1 or ").repeated(700) + "heat == 2"), "");
    }

    void aSilenceOfYearsCostsLittle()
    {
        Bytes bytes;
        Writer writer(sinkInto(bytes), {});
        for (const Tick tick : {Tick{0}, Tick{1} << 40})
            writer.add({"server", tick, Role::Server});
        writer.finish();
        const Recording recording(storageOf(std::move(bytes)), "sleeper");
        const auto matches =
            findMatches(recording, parseCondition("held(time > 1, 1)", recording), SearchScope::everything(recording));
        QCOMPARE(matches.size(), 1);
        QVERIFY(matches[0].ticks == TickRange({121, Tick{1} << 40}));
    }

    void completionsFitThePlace()
    {
        const auto offers = [this](const std::string& typed, const std::string& word) {
            return std::ranges::count(completionsOf(typed, *m_game).words, word) > 0;
        };
        QVERIFY(offers("1 + he", "heat") && offers("di", "distance(") && offers("length(body.p", "body.position"));
        QVERIFY(offers("heat on ", "owner") && offers("heat of p", "point A") && offers("event(\"h", "hit") &&
                offers("jump.phase == b", "brake"));
        QVERIFY(!offers("heat on ", "heat") && !offers("ju", "jump.fuel"));
        QCOMPARE(completionsOf("1 + he", *m_game).start, 4);
    }
};

WALKERSCOPE_TEST(ExpressionTest)

} // namespace walkerscope::test::expressionTest

#include "ExpressionTest.moc"
