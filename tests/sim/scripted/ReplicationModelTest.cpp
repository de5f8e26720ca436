// What docs/scripts.md promises of the engine's replication, and what its switches change.

#include "inspector/analysis/questions/Causes.h"
#include "protocol/model/CommonEvents.h"
#include "tests/support/Main.h"
#include "tests/support/ScriptRun.h"

#include <fmt/format.h>

namespace walkerscope::test::replicationModelTest {

namespace {

using Lines = QStringList;

std::string act(double at, const std::string& verb, const std::string& keys = {})
{
    return fmt::format("[[action]]\nat = {}\ndo = \"{}\"\n{}\n", at, verb, keys);
}

std::string call(double at, const std::string& method, const std::string& on = "server",
                 const std::string& arguments = {})
{
    return act(at, "call", fmt::format("on = \"{}\"\nmethod = \"Thing.{}\"\nargs = [{}]", on, method, arguments));
}

/// One entity with a Thing that has those members. ada and bo are there from the start, and late joins at 3 s.
ScriptRun play(const std::string& members, const std::string& rest, const std::vector<std::string>& overrides = {},
               const std::string& more = {})
{
    return {"class Thing : ScriptComponent {\n" + members + "\n}\n" + more,
            "duration = 5\n[[client]]\nname = \"ada\"\n[[client]]\nname = \"bo\"\n[[client]]\nname = \"late\"\njoin = "
            "3\n[[entity]]\nname = \"thing\"\ncomponents = [\"Thing\"]\n" +
                rest,
            overrides};
}

const std::string counter = R"(
    [RplProp(onRplName: "OnChanged")] int m_iValue;
    void OnChanged() { Print(m_iValue); }
    void Set(int value) { m_iValue = value; Replication.BumpMe(); }
    void SetQuietly(int value) { m_iValue = value; }
)";

const std::string codec = R"(
class Pair {
    int m_iA; string m_sB; int m_iLocal;
    static bool Extract(Pair pair, ScriptCtx ctx, SSnapSerializerBase snapshot) { snapshot.SerializeBytes(pair.m_iA, 4); snapshot.SerializeString(pair.m_sB); return true; }
    static bool Inject(SSnapSerializerBase snapshot, ScriptCtx ctx, Pair pair) { snapshot.SerializeInt(pair.m_iA); snapshot.SerializeString(pair.m_sB); return true; }
    static void Encode(SSnapSerializerBase snapshot, ScriptCtx ctx, ScriptBitSerializer packet) { snapshot.Serialize(packet, 4); snapshot.EncodeString(packet); }
    static bool Decode(ScriptBitSerializer packet, ScriptCtx ctx, SSnapSerializerBase snapshot) { snapshot.Serialize(packet, 4); snapshot.DecodeString(packet); return true; }
    static bool PropCompare(Pair pair, SSnapSerializerBase snapshot, ScriptCtx ctx) { return snapshot.CompareInt(pair.m_iA); }
})";

} // namespace

class ReplicationModelTest : public QObject {
    Q_OBJECT

private slots:
    void routingTable_data()
    {
        QTest::addColumn<QString>("caller");
        QTest::addColumn<QString>("owner");
        QTest::addColumn<QString>("receiver");
        QTest::addColumn<QString>("runsOn");
        const auto row = [](const char* caller, const char* owner, const char* receiver, const char* runsOn) {
            QTest::addRow("%s, owned by %s, to %s", caller, owner, receiver) << caller << owner << receiver << runsOn;
        };
        row("server", "server", "Server", "server");
        row("server", "server", "Owner", "server");
        row("server", "server", "Broadcast", "ada bo");
        row("server", "ada", "Server", "server");
        row("server", "ada", "Owner", "ada");
        row("server", "ada", "Broadcast", "ada bo");
        row("ada", "ada", "Server", "server");
        row("ada", "ada", "Owner", "ada");
        row("ada", "ada", "Broadcast", "ada");
        row("bo", "ada", "Server", "");
        row("bo", "ada", "Owner", "");
        row("bo", "ada", "Broadcast", "bo");
    }

    void routingTable()
    {
        QFETCH(const QString, caller);
        QFETCH(const QString, owner);
        QFETCH(const QString, receiver);
        QFETCH(const QString, runsOn);
        for (const char* server : {"server=dedicated", "server=listen"}) {
            const ScriptRun run =
                play(fmt::format(R"([RplRpc(RplChannel.Reliable, RplRcver.{})] void Do(int n) {{ Print(n); }}
                                                      void Send() {{ Rpc(Do, 7); Print("sent"); }})",
                                 receiver.toStdString()),
                     call(1, "Send", caller.toStdString()), {server, "entity.thing.owner=" + owner.toStdString()});
            Lines machines;
            for (const char* machine : {"server", "ada", "bo", "late"}) {
                if (run.prints(machine).contains("7"))
                    machines << machine;
            }
            QCOMPARE(machines.join(' '), runsOn);
            // A direct call has run before Rpc() returns.
            QCOMPARE(run.prints(caller.toStdString()), runsOn == caller ? Lines({"7", "sent"}) : Lines{"sent"});
            QCOMPARE(run.findings(), runsOn.isEmpty() ? Lines{"error rpc-dropped bo"} : Lines());
        }
    }

    void stateGoesToClientsAfterABumpAndOnlyIfItChanged()
    {
        const ScriptRun run = play(counter, call(1, "Set", "server", "5") + call(2, "Set", "server", "5"));
        QCOMPARE(run.prints("ada"), Lines{"5"});
        QCOMPARE(run.prints("late"), Lines{"5"});
        QCOMPARE(run.prints("server"), Lines());
        QCOMPARE(run.findings(), Lines());
        QCOMPARE(run.verdict().judged.at("never-agrees"), 3U);
        QCOMPARE(run.value("ada", "Thing.m_iValue", 60), "0");
        QCOMPARE(run.value("ada", "Thing.m_iValue", 70), "5");
    }

    void aWriteWithoutABumpNeverArrives()
    {
        const ScriptRun run = play(counter, call(1, "SetQuietly", "server", "5"), {"duration=2"});
        QCOMPARE(run.findings(), Lines({"error never-agrees ada", "error never-agrees bo"}));
        const analysis::Finding& finding = run.verdict().findings[0];
        QCONTAINS(finding.message.c_str(), "Thing.m_iValue of thing is 0 on ada and 5 on the server");
        QCONTAINS(finding.message.c_str(), "no BumpMe of that class has sent it since (Test.c:6)");
        const auto chain = analysis::causesOf(run.recording(), *run.recording().event(finding.event)).events;
        QCOMPARE(chain.size(), 3U);
        QCOMPARE(chain[0].kind, "input");
        QCOMPARE(chain[1].values.integer("line"), 6);
    }

    void aClientsWriteStaysOnTheClient()
    {
        const ScriptRun run = play(counter, "owner = \"ada\"\n" + call(1, "Set", "ada", "5"));
        QCOMPARE(run.value("server", "Thing.m_iValue"), "0");
        QCOMPARE(run.findings(), Lines{"error never-agrees ada"});
        QCONTAINS(run.verdict().findings[0].message.c_str(), "ada wrote it itself");
    }

    void valuesBetweenTwoSnapshotsAreNeverSeenAndALostOneIsMadeGood()
    {
        const std::string actions = call(1.01, "Set", "server", "1") + call(1.03, "Set", "server", "2");
        QCOMPARE(play(counter, actions).prints("ada"), Lines{"2"});
        for (int seed = 1; seed <= 20; ++seed) {
            const ScriptRun run =
                play(counter, actions, {"network.loss=0.6", "network.jitter_ms=100", fmt::format("seed={}", seed)});
            QCOMPARE(run.prints("ada"), Lines{"2"});
            QCOMPARE(run.findings(), Lines());
        }
    }

    void conditionsApply()
    {
        const ScriptRun run =
            play(R"(
            [RplProp(condition: RplCondition.OwnerOnly)] int m_iOwn;
            [RplProp(condition: RplCondition.NoOwner)] int m_iOthers;
            [RplProp(customConditionName: "Never")] int m_iHeld;
            bool Never() { return false; }
            [RplRpc(RplChannel.Reliable, RplRcver.Broadcast, RplCondition.NoOwner)] void ToOthers() { Print("others"); }
            [RplRpc(RplChannel.Reliable, RplRcver.Broadcast, RplCondition.Custom, "Never")] void ToNobody() { Print("nobody"); }
            void Set() { m_iOwn = 1; m_iOthers = 2; m_iHeld = 3; Replication.BumpMe(); Rpc(ToOthers); Rpc(ToNobody); })",
                 "owner = \"ada\"\n" + call(1, "Set") + act(2, "give", "entity = \"thing\"\nto = \"bo\""));
        const auto values = [&run](const char* machine, Tick tick) {
            return run.value(machine, "Thing.m_iOwn", tick) + run.value(machine, "Thing.m_iOthers", tick) +
                   run.value(machine, "Thing.m_iHeld", tick);
        };
        QCOMPARE(Lines({values("ada", 100), values("bo", 100), values("bo", 200), values("late", 300)}),
                 Lines({"100", "020", "120", "020"}));
        QCOMPARE(run.prints("ada") + run.prints("bo"), Lines{"others"});
        QCOMPARE(run.findings(), Lines());
    }

    void reliableCallsKeepTheirOrderAndUnreliableOnesMayBeLost()
    {
        const std::string script = R"(
            int m_iNext;
            [RplRpc(RplChannel.CHANNEL, RplRcver.Broadcast)] void Do(int n) { Print(n); }
            void Send() { Rpc(Do, m_iNext++); if (m_iNext < 20) GetGame().GetCallqueue().CallLater(Send); })";
        const auto heard = [&](const char* channel) {
            return play(QString(script.c_str()).replace("CHANNEL", channel).toStdString(), call(0.1, "Send"),
                        {"network.loss=0.4", "network.jitter_ms=40"})
                .prints("ada");
        };
        Lines all;
        for (int n = 0; n < 20; ++n)
            all << QString::number(n);
        QCOMPARE(heard("Reliable"), all);
        QCOMPARE_LT(heard("Unreliable").size(), 20);
        QVERIFY(!heard("Unreliable").isEmpty());
    }

    void aLateJoinerMissesABroadcast()
    {
        const std::string script = R"(
            bool m_bOpen;
            [RplRpc(RplChannel.Reliable, RplRcver.Broadcast)] void RpcDo_Open() { m_bOpen = true; }
            void Open() { RpcDo_Open(); Rpc(RpcDo_Open); })";
        const std::string rest = "same = [\"m_bOpen\"]\n" + call(1, "Open");
        QCOMPARE(play(script, rest).findings(), Lines{"error never-agrees late"});
        const ScriptRun saved = play(script + R"(
            override bool RplSave(ScriptBitWriter writer) { writer.WriteBool(m_bOpen); return true; }
            override bool RplLoad(ScriptBitReader reader) { return reader.Read(m_bOpen, 1); })",
                                     rest);
        QCOMPARE(saved.findings(), Lines());
        QCOMPARE(saved.value("late", "Thing.m_bOpen"), "true");
    }

    void streamInBuildsThenLoadsThenLands()
    {
        const ScriptRun run = play(counter + R"(
            override void OnPostInit(IEntity owner) { SetEventMask(owner, EntityEvent.INIT); Print("post " + m_iValue); }
            override void EOnInit(IEntity owner) { Print("init"); }
            override bool RplLoad(ScriptBitReader reader) { Print("load " + m_iValue); return true; }
            override void OnDelete(IEntity owner) { Print("gone"); })",
                                   call(1, "Set", "server", "5") + act(4, "delete", "entity = \"thing\""));
        QCOMPARE(run.prints("late"), Lines({"post 0", "init", "load 0", "5", "gone"}));
    }

    void streamOutDestroysOnlyARuntimeProxyThatIsNotOwned()
    {
        const std::string script = "int m_iOwn; void Mark() { m_iOwn = 1; }";
        const std::string actions = call(0.5, "Mark", "ada") +
                                    act(1, "stream_out", "entity = \"thing\"\nclient = \"ada\"") +
                                    act(2, "stream_in", "client = \"ada\"");
        const auto history = [&](const std::string& keys) {
            const ScriptRun run = play(script, keys + actions);
            return run.value("ada", "Thing.m_iOwn", 90) + ' ' + run.value("ada", "Thing.m_iOwn");
        };
        QCOMPARE(history(""), "unknown 0");
        QCOMPARE(history("owner = \"ada\"\n"), "1 1");
        QCOMPARE(history("placed = \"loadtime\"\n"), "1 1");
    }

    void anEntityCanBeSpawnedDeletedAndSpawnedAgain()
    {
        const std::string named = "entity = \"thing\"";
        const ScriptRun run = play(counter, act(1, "spawn", named) + call(1.5, "Set", "server", "5") +
                                                act(2, "delete", named) + act(2, "spawn", named));
        QCOMPARE(Lines({run.value("ada", "Thing.m_iValue", 30), run.value("ada", "Thing.m_iValue", 110),
                        run.value("ada", "Thing.m_iValue")}),
                 Lines({"unknown", "5", "0"}));
        QCOMPARE(run.findings(), Lines());
    }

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

    void whatIsStillUnderWayIsNoFinding()
    {
        const std::string script = counter + R"(
            void Flush() { Replication.BumpMe(); }
            void SetLater(int delay) { m_iValue = 5; GetGame().GetCallqueue().CallLater(Flush, delay); }
            float m_fSince;
            void Poll() { m_iValue = 5; SetEventMask(GetOwner(), EntityEvent.FRAME); }
            override void EOnFrame(IEntity owner, float timeSlice) { m_fSince += timeSlice; if (m_fSince > 2) Flush(); })";
        QCOMPARE(play(script, call(1, "SetLater", "server", "2500")).findings(), Lines());
        QCOMPARE(play(script, call(1, "Poll")).findings(), Lines());
        QCOMPARE(play(script, call(1, "SetLater", "server", "60000")).findings(), Lines());
        const ScriptRun cut = play(script, call(1, "SetLater", "server", "86400000"));
        QCOMPARE(cut.findings(), Lines());
        QCONTAINS(cut.verdict().notes.at(0).message.c_str(), "timer for Thing.Flush");
    }

    void aLoadMustReadWhatWasSaved_data()
    {
        QTest::addColumn<QString>("reads");
        QTest::addColumn<QString>("message");
        QTest::newRow("same") << "reader.ReadInt(a); reader.ReadFloat(b);" << "";
        QTest::newRow("order") << "reader.ReadFloat(b); reader.ReadInt(a);"
                               << "it reads a float of 32 bits where an Int was written (Test.c:2)";
        QTest::newRow("type") << "reader.ReadInt(a); reader.Read(a, 32);"
                              << "it reads a whole number of 32 bits where a float of 32 bits was written";
        QTest::newRow("fewer") << "reader.ReadInt(a);" << "it leaves 32 of 64 bits unread";
        QTest::newRow("more") << "reader.ReadInt(a); reader.ReadFloat(b); reader.ReadInt(a);"
                              << "after all that was written";
    }

    void aLoadMustReadWhatWasSaved()
    {
        QFETCH(const QString, reads);
        QFETCH(const QString, message);
        const ScriptRun run = play(
            "override bool RplSave(ScriptBitWriter writer) { writer.WriteInt(1); writer.WriteFloat(2); return true; }\n"
            "override bool RplLoad(ScriptBitReader reader) { int a; float b; " +
                reads.toStdString() + " return true; }",
            "", {"duration=1"});
        QCOMPARE(run.findings(), message.isEmpty() ? Lines() : Lines({"error save-load ada", "error save-load bo"}));
        QCONTAINS(message.isEmpty() ? "" : run.verdict().findings[0].message.c_str(), message);
    }

    void codecsCarryObjectsAndContainersAreRecorded()
    {
        const std::string script = R"(
            [RplProp()] ref array<ref Pair> m_aPairs = {};
            void Add() { Pair pair = new Pair(); pair.m_iA = -3; pair.m_sB = "b"; pair.m_iLocal = 9; m_aPairs.Insert(pair); Replication.BumpMe(); Rpc(Do, pair); }
            void Rename() { m_aPairs[0].m_sB = "c"; Replication.BumpMe(); }
            [RplRpc(RplChannel.Reliable, RplRcver.Broadcast)] void Do(Pair pair) { PrintFormat("%1 %2 %3", pair.m_iA, pair.m_sB, pair.m_iLocal); })";
        const ScriptRun run = play(script, call(1, "Add"), {}, codec);
        QCOMPARE(run.prints("ada"), Lines{"-3 b 0"});
        QCOMPARE(run.value("late", "Thing.m_aPairs.count"), "1");
        QCOMPARE(run.value("late", "Thing.m_aPairs.digest"), run.value("server", "Thing.m_aPairs.digest"));
        QCOMPARE(run.findings(), Lines());
        // Its PropCompare forgets the text.
        QCONTAINS(play(script, call(1, "Add") + call(2, "Rename"), {}, codec).findings().join(','),
                  "error never-agrees ada");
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

    void switches_data()
    {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("machine");
        QTest::addColumn<QString>("usually");
        QTest::addColumn<QString>("then");
        const QString two =
            R"([RplProp(onRplName: "Tell")] int a; [RplProp()] int b; void Tell() { PrintFormat("%1%2", a, b); })";
        const QString setBoth = two + "void Go() { a = 1; b = 2; Replication.BumpMe(); }";
        QTest::newRow("callback_order") << "engine.callback_order=per-value" << setBoth << "ada" << "12" << "10";
        QTest::newRow("under [network]") << "network.callback_order=per-value" << setBoth << "ada" << "12" << "10";
        QTest::newRow("rpc_vs_state") << "engine.rpc_vs_state=ordered"
                                      << "[RplProp()] int a; [RplRpc(RplChannel.Reliable, RplRcver.Broadcast)] void "
                                         "Do() { Print(a); } void Go() { a = 1; Replication.BumpMe(); Rpc(Do); }"
                                      << "ada" << "0" << "1";
        QTest::newRow("join_sees") << "engine.join_sees=bumped"
                                   << two + "void Go() { a = 1; Replication.BumpMe(); "
                                            "GetGame().GetCallqueue().CallLater(More, 500); } void More() { a = 2; }"
                                   << "late" << "20" << "10";
        QTest::newRow("default_callback")
            << "engine.default_callback=true" << two + "void Go() {}" << "late" << "" << "00";
        QTest::newRow("load_order")
            << "engine.load_order=reversed"
            << R"([RplProp(onRplName: "A")] int a; [RplProp(onRplName: "B")] int b; void A() { Print("a"); } void B() { Print("b"); } void Go() { a = 1; b = 1; Replication.BumpMe(); })"
            << "late" << "a b" << "b a";
        QTest::newRow("timer_after_delete")
            << "engine.timer_after_delete=runs"
            << R"(void Late() { Print("late"); } void Go() { GetGame().GetCallqueue().CallLater(Late, 500); RplComponent.DeleteRplEntity(GetOwner(), false); })"
            << "server" << "" << "late";
        QTest::newRow("self_rpc")
            << "engine.self_rpc=dropped"
            << R"([RplRpc(RplChannel.Reliable, RplRcver.Server)] void Do() { Print("ran"); } void Go() { Rpc(Do); })"
            << "server" << "ran" << "";
    }

    void switches()
    {
        QFETCH(const QString, setting);
        QFETCH(const QString, members);
        QFETCH(const QString, machine);
        QFETCH(const QString, usually);
        QFETCH(const QString, then);
        QCOMPARE(play(members.toStdString(), call(1, "Go")).prints(machine.toStdString()).join(' '), usually);
        QCOMPARE(
            play(members.toStdString(), call(1, "Go"), {setting.toStdString()}).prints(machine.toStdString()).join(' '),
            then);
    }

    void aFindingThatNeedsAnAssumptionIsAWarningWhichNamesIt()
    {
        const ScriptRun ordered = play(
            R"([RplProp(onRplName: "Divide")] int a; [RplProp()] int b; void Divide() { Print(a / b); } void Go() { a = 1; b = 2; Replication.BumpMe(); })",
            call(1, "Go"), {"engine.callback_order=per-value", "duration=2"});
        QCOMPARE(ordered.findings(), Lines({"warning script-error ada", "warning script-error bo"}));
        QCONTAINS(ordered.verdict().findings[0].message.c_str(),
                  "depends on unconfirmed assumptions: callback_order = \"per-value\".");

        const ScriptRun assumed = play("[RplProp()] int a; void Go() { if (FindComponent(Horn)) a = 1; }",
                                       call(1, "Go"), {"duration=2"}, "class Horn : ScriptComponent {}");
        QCOMPARE(assumed.findings(), Lines({"warning never-agrees ada", "warning never-agrees bo"}));
        QCONTAINS(assumed.verdict().findings[0].message.c_str(), "that there is a Horn");
    }

    void anEngineCallIsAnsweredNotedOrUnknown()
    {
        const std::string script = R"(
            float m_fHealth = 1;
            DamageManagerComponent m_Damage;
            void Go() { m_Damage = DamageManagerComponent.Cast(FindComponent(DamageManagerComponent)); Sound.Play("bang", 2); m_fHealth = m_Damage.GetHealth() / 2; }
            void Judge() { if (m_fHealth > 10) Print("alive"); })";
        const std::string actions = call(1, "Go") + call(2, "Judge");
        const ScriptRun stopped = play(script, actions);
        QCOMPARE(stopped.stopReason(),
                 "Test.c:6 on server: cannot go on without DamageManagerComponent.GetHealth. Add an [[answer]].");
        QCOMPARE(stopped.recording().ticks().last, 120);
        QCOMPARE(stopped.value("server", "Thing.m_fHealth", 59) + ' ' + stopped.value("server", "Thing.m_fHealth", 60),
                 "1 unknown");
        const Event played = stopped.events("server", commonEvents.engineCall).at(0);
        QCOMPARE(played.values.text("call") + ' ' + played.values.text("arguments"), "Sound.Play \"bang\", 2");

        const ScriptRun answered =
            play(script, actions + "[[answer]]\ncall = \"DamageManagerComponent.GetHealth\"\nreturns = "
                                   "80.0\n[[answer]]\ncall = \"No.Such\"\n");
        QCOMPARE(answered.prints("server"), Lines{"alive"});
        QCOMPARE(answered.verdict().scripts->unusedAnswers, std::set<std::string>{"No.Such"});
    }

    void aMemberThatAnotherClassWouldSetUpIsAskedFor()
    {
        const std::string script = R"(ref array<int> m_aItems;
            void Init() { m_aItems = {4}; }
            override bool RplSave(ScriptBitWriter writer) { writer.WriteInt(m_aItems.Count()); return true; }
            override bool RplLoad(ScriptBitReader reader) { int n; reader.ReadInt(n); m_aItems = {}; Print(n); return true; })";
        const ScriptRun stopped = play(script, "");
        QCOMPARE(stopped.stopReason(),
                 "Test.c:4 on server: cannot go on without Thing.m_aItems, since nothing here calls Thing.Init "
                 "(Test.c:3). Add set = { m_aItems = [] }, or a stub that makes that call.");
        QCOMPARE(stopped.findings(), Lines());
        const ScriptRun given = play(script, "set = { m_aItems = [] }");
        QCOMPARE(given.prints("ada") + given.findings(), Lines{"0"});
        const ScriptRun stubbed =
            play(script, "", {}, "modded class Thing { override void OnPostInit(IEntity e) { Init(); } }");
        QCOMPARE(stubbed.prints("ada") + stubbed.findings(), Lines{"1"});
        // Set up too late, or by nothing at all, is the game's own fault.
        const std::string timer =
            "override void OnPostInit(IEntity e) { GetGame().GetCallqueue().CallLater(Init, 900); }";
        QVERIFY(play(script, call(1, "Init")).findings().contains("error script-error server"));
        QVERIFY(play(script + timer, "").findings().contains("error script-error server"));
        QCOMPARE(play("ref array<int> m_aItems; void Go() { m_aItems.Clear(); }", call(1, "Go")).findings(),
                 Lines{"error script-error server"});
    }

    void theGamesOwnScriptsRunOrAreGivenUp()
    {
        const std::string game = R"(
            class SCR_Base : ScriptComponent {
                static SCR_Manager s_Manager;
                int m_iLevel;
                proto int Native();
                int Twice(int n) { return 2 * n; }
                void Prepare() { if (Native()) m_iLevel = 1; }
            }
            class SCR_Manager : ScriptComponent {})";
        const ScriptRun run("class Thing : SCR_Base { void Go() { Print(Twice(4)); Print(s_Manager != null); "
                            "Prepare(); Print(m_iLevel); } }",
                            "duration = 2\n[[entity]]\nname = \"thing\"\ncomponents = [\"Thing\"]\n" + call(1, "Go"),
                            {}, game);
        QCOMPARE(run.prints("server"), Lines({"8", "1", "unknown"}));
        QCOMPARE(run.events("server", commonEvents.engineCall).at(0).values.text("call"), "SCR_Base.Prepare");
        QCOMPARE(run.stopReason(), "");
    }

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

WALKERSCOPE_TEST(ReplicationModelTest)

} // namespace walkerscope::test::replicationModelTest

#include "ReplicationModelTest.moc"
