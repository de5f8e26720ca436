// How a scenario sets up a mod's entities, and what the run says of itself.

#include "app/runs/Caveats.h"
#include "protocol/model/CommonEvents.h"
#include "sim/engine/Replay.h"
#include "tests/sim/scripted/Thing.h"
#include "tests/support/Main.h"

namespace walkerscope::test::scriptedScenarioTest {

using namespace thing;

class ScriptedScenarioTest : public QObject {
    Q_OBJECT

private slots:
    void attributesAndSetGiveTheFirstValues()
    {
        const ScriptRun run =
            play(R"(
            [Attribute("2.5")] float m_fRate; [Attribute(defvalue: "1")] bool m_bOn; [Attribute("3")] int m_iCoins;
            [Attribute("0 1 0")] vector m_vUp; [Attribute()] ref array<ref Pair> m_aPairs; [Attribute()] ref Pair m_Unset;
            void Tell() { PrintFormat("%1 %2 %3 %4 %5 %6", m_fRate, m_bOn, m_iCoins, m_vUp, m_aPairs[0].m_sB, m_Unset.m_iA); })",
                 "set = { m_iCoins = 10, Thing.m_aPairs = [{ m_sB = \"x\" }] }\n" + call(4, "Tell", "late"), {}, codec);
        QCOMPARE(run.prints("late"), Lines{"2.5 1 10 <0, 1, 0> x unknown"});
    }

    void eachRunSaysWhatItReached()
    {
        const analysis::ScriptedRun reached = *play(counter, call(1, "Set", "server", "5")).verdict().scripts;
        QCOMPARE(reached.missed, std::set<std::string>{"Test.c:6 writes m_iValue"});
        QCOMPARE(reached.reached,
                 std::set<std::string>({"Test.c:4 OnChanged", "Test.c:5 BumpMe", "Test.c:5 writes m_iValue"}));
    }

    void whatAFrameEventRepeatsIsNotedTwice()
    {
        const ScriptRun run = play(R"(
            float m_fTime;
            override void OnPostInit(IEntity owner) { SetEventMask(owner, EntityEvent.FRAME); }
            override void EOnFrame(IEntity owner, float timeSlice) { m_fTime += timeSlice; })",
                                   "");
        const auto writes = run.events("server", commonEvents.scriptWrite);
        QCOMPARE(writes.size(), 2U);
        QVERIFY(writes[1].values.flag("repeats"));
        QCOMPARE_LT(std::abs(run.value("server", "Thing.m_fTime").toDouble() - 5), 1e-3);
    }

    void aShortRunIsReplayedAndALongOneSimulatedAgain()
    {
        const auto scripts = std::make_shared<sim::Scripts>(std::vector<enforce::Source>{
            {enforce::parseScript("Test.c", "class Thing : ScriptComponent {" + counter + "}")}});
        const ScenarioSource source{"duration = 2\nscript.mods = ['Mod']\nclient = [{name = 'ada'}]\n"
                                    "entity = [{name = 'thing', components = ['Thing']}]\n" +
                                        call(1, "Set", "server", "5"),
                                    "test.toml",
                                    {},
                                    ScriptStore::of(scripts)};
        const sim::ScenarioPtr scenario = loadScenarioToKeep(source, {});
        QVERIFY(scenario->keptRun);
        sim::Replay replay(scenario->keptRun);
        const auto simulation = scenario->start();
        QCOMPARE(replay.header().scripts.statements.size(), simulation->header().scripts.statements.size());
        for (;; replay.step(), simulation->step()) {
            QVERIFY(std::ranges::equal(replay.frames(), simulation->frames()));
            QCOMPARE(replay.tick(), simulation->tick());
            QCOMPARE(replay.finished(), simulation->finished());
            if (replay.finished())
                break;
        }
        QVERIFY(!loadScenarioToKeep(source, {"duration=200"})->keptRun);
    }

    void mistakesInAScenarioAreNamed_data()
    {
        QTest::addColumn<QString>("rest");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const std::string& rest, const char* message) {
            QTest::newRow(name) << rest.c_str() << message;
        };
        row("member", "same = [\"m_iValu\"]",
            "test.toml:13: unknown member of thing \"m_iValu\"; did you mean \"m_iValue\"");
        row("value", "set = { m_iValue = \"five\" }", "m_iValue must be");
        row("class", "[[entity]]\nname = \"other\"\ncomponents = [\"Thnig\"]", "did you mean \"Thing\"");
        row("method", call(1, "Sett"), "did you mean \"Set\"");
        row("arguments", call(1, "Set"), "Thing.Set takes 1 argument, and args has 0");
        row("machine", call(1, "Set", "adda", "1"), "did you mean \"ada\"");
        row("switch", "[engine]\njoin_sees = \"later\"", "join_sees");
        row("field", "show = { \"loadout.wort\" = \"m_iValue\" }", "did you mean \"loadout.word\"");
        row("drive", act(1, "drive", "entity = \"thing\""), "only an entity with kind = \"walker\"");
    }

    void mistakesInAScenarioAreNamed()
    {
        QFETCH(const QString, rest);
        QFETCH(const QString, message);
        QCONTAINS(errorOf([&] { play(counter, rest.toStdString()); }), message);
    }
};

WALKERSCOPE_TEST(ScriptedScenarioTest)

} // namespace walkerscope::test::scriptedScenarioTest

#include "ScriptedScenarioTest.moc"
