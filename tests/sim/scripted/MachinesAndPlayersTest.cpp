// What each machine and each player has for itself.

#include "protocol/model/CommonEvents.h"
#include "tests/sim/scripted/Thing.h"
#include "tests/support/Main.h"

namespace walkerscope::test::machinesAndPlayersTest {

using namespace thing;

class MachinesAndPlayersTest : public QObject {
    Q_OBJECT

private slots:
    void eachMachineHasItsOwnStaticsClockAndChance()
    {
        const ScriptRun run = play(R"(
            static int s_iCalls;
            void Tell() { Print(++s_iCalls); Print(GetGame().GetWorld().GetWorldTime()); Print(Math.RandomInt(0, 1000000)); })",
                                   call(4, "Tell") + call(4, "Tell", "late"));
        QCOMPARE(run.prints("server").mid(0, 2), Lines({"1", "4000"}));
        QCOMPARE(run.prints("late").mid(0, 2), Lines({"1", "1000"}));
        QCOMPARE_NE(run.prints("server")[2], run.prints("late")[2]);
    }

    void timersRunRepeatAndAreRemoved()
    {
        const ScriptRun run = play(R"(
            int m_iCount;
            void Start() { GetGame().GetCallqueue().CallLater(Beat, 500, true, "beat"); }
            void Beat(string word) { Print(word + GetGame().GetWorld().GetWorldTime()); if (++m_iCount == 3) GetGame().GetCallqueue().Remove(Beat); })",
                                   call(1, "Start"));
        QCOMPARE(run.prints("server"), Lines({"beat1500", "beat2000", "beat2500"}));
    }

    void aUserActionIsAskedWhereThePlayerIsAndPerformedOnTheServer()
    {
        const std::string action = R"(
            class Push : ScriptedUserAction {
                static bool s_bDone;
                override bool CanBePerformedScript(IEntity user) { return !s_bDone; }
                override void PerformAction(IEntity owner, IEntity user) { s_bDone = true; Print(GetGame().GetPlayerManager().GetPlayerIdFromControlledEntity(user)); }
            })";
        const auto use = [](double at, const std::string& on) {
            return act(at, "use", "entity = \"thing\"\nclass = \"Push\"\non = \"" + on + '"');
        };
        const ScriptRun run = play("", use(1, "ada") + use(1, "bo") + use(2, "bo"), {}, action);
        QCOMPARE(run.prints("server"), Lines({"1", "2"}));
        QCOMPARE(run.prints("ada"), Lines({"1", "2"}));
        QCOMPARE(run.events("bo", commonEvents.inputIgnored).size(), 1U);
    }

    void eachClientOwnsItsController()
    {
        const ScriptRun run = play("",
                                   "[[player]]\ncomponents = [\"Wallet\"]\n" +
                                       act(1, "call", "on = \"bo\"\nmethod = \"SCR_PlayerController.Greet\""),
                                   {}, R"(
            class Wallet : ScriptComponent { int m_iCoins = 4; }
            modded class SCR_PlayerController {
                void Greet() { Rpc(Hello); }
                [RplRpc(RplChannel.Reliable, RplRcver.Server)] void Hello() { PrintFormat("%1 %2", GetPlayerId(), Wallet.Cast(FindComponent(Wallet)).m_iCoins); }
            })");
        QCOMPARE(run.prints("server"), Lines{"2 4"});
        QCOMPARE(run.value("bo", "Wallet.m_iCoins", maxTick, "bo") + run.value("ada", "Wallet.m_iCoins", maxTick, "bo"),
                 "4unknown");
    }
};

WALKERSCOPE_TEST(MachinesAndPlayersTest)

} // namespace walkerscope::test::machinesAndPlayersTest

#include "MachinesAndPlayersTest.moc"
