#include "app/scripts/LintText.h"
#include "tests/sim/enforce/EveryConstruct.h"
#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QFile>
#include <QTest>

namespace walkerscope::test::lintTest {

using namespace enforce;

namespace {

/// A "RULE LINE" for each finding, and a "parse LINE: MESSAGE" for each file that cannot be read.
QStringList lintOf(const QStringList& files, const QString& game = {})
{
    std::vector<Source> sources{{parseScript("game.c", game.toStdString()), Origin::Game}};
    for (const QString& file : files)
        sources.push_back({parseScript("mod.c", file.toStdString())});
    const Program program(std::move(sources));
    const LintResult result = lint(program);
    QStringList lines;
    for (const auto& [script, error] : result.unparsed)
        lines << QString("parse %1: %2").arg(script->locate(error.range.begin).line).arg(error.message.c_str());
    for (const enforce::Finding& finding : result.findings)
        lines << QString("%1 %2")
                     .arg(std::string(finding.rule->name).c_str())
                     .arg(finding.script->locate(finding.range.begin).line);
    return lines;
}

QString gate(const QString& members, const QString& base = "ScriptComponent")
{
    return "class Gate : " + base + " { " + members + " }";
}

const QString withProp = "[RplProp()] int m_iOpen; ";
const QString toServer = "[RplRpc(RplChannel.Reliable, RplRcver.Server)] ";
const QString toAll = "[RplRpc(RplChannel.Reliable, RplRcver.Broadcast)] ";

QString saving(const QString& writes, const QString& reads)
{
    return gate("int m_i; bool m_b; float m_f; override bool RplSave(ScriptBitWriter w) { " + writes +
                " return true; } override bool RplLoad(ScriptBitReader r) { " + reads + " return true; }");
}

} // namespace

class LintTest : public QObject {
    Q_OBJECT

private slots:
    void eachRulesExamplesHold()
    {
        QCOMPARE(allRules().size(), 19);
        for (const Rule& rule : allRules()) {
            const QStringList found = lintOf({std::string(rule.wrong).c_str()});
            QVERIFY2(found.size() == 1 && found[0].section(' ', 0, 0).toStdString() == rule.name,
                     (std::string(rule.name) + ": " + found.join(',').toStdString()).c_str());
            QCOMPARE(lintOf({std::string(rule.right).c_str()}), QStringList());
        }
    }

    /// WALKERSCOPE_PIN=1 writes that part of the page anew.
    void theDocsAreMadeFromTheRules()
    {
        QFile page(WALKERSCOPE_SOURCE_DIR "/docs/lint.md");
        QVERIFY(page.open(QFile::ReadOnly));
        const QByteArray written = page.readAll();
        const QByteArray heading = "\n## The rules\n";
        QByteArray wanted = written.left(written.indexOf(heading)) + heading;
        for (const Rule& rule : allRules())
            wanted += ('\n' + explanationOf(rule)).c_str();
        page.close();
        if (qEnvironmentVariableIsSet("WALKERSCOPE_PIN") && page.open(QFile::WriteOnly))
            page.write(wanted);
        else
            QCOMPARE(written, wanted);
    }

    void findsOrIsSilent_data()
    {
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<QString>("found");
        const auto row = [](const char* name, const QStringList& files, const char* found = "") {
            QTest::newRow(name) << files << QString(found);
        };
        row("every construct", {everyConstruct});
        row("a handler in a modded layer",
            {"modded class Gate { void Ask() { Rpc(Do, 1, 2); } }", gate(toServer + "void Do(int a) {}")},
            "rpc-arguments 1");
        row("a handler in a missing base", {gate("void Ask() { Rpc(Do, 1, 2); }", "Unseen")});
        row("a callback in a missing base", {gate("[RplProp(onRplName: \"Shown\")] int m_i;", "Unseen")});
        row("a bool for an int", {gate(toServer + "void Do(int a) {} void Ask() { Rpc(Do, true); }")});
        row("a string for an int", {gate(toServer + "void Do(int a) {} void Ask() { Rpc(Do, \"1\"); }")},
            "rpc-argument-type 1");
        row("a misspelt member", {"class Gate { int m_iOpen; void Set() { m_iOpne = 1; } }\nclass Managed {}"},
            "unknown-name 1");
        row("a member of a missing base", {gate("void Set() { m_iOpen = 1; }", "Unseen")});
        row("a global that the game may declare", {gate("void Set() { SCR_Global.Open(); }")});
        row("all callers bump",
            {gate(withProp + "void Set() { m_iOpen = 1; } void Open() { Set(); Replication.BumpMe(); }")});
        row("one caller does not",
            {gate(withProp +
                  "void Set() { m_iOpen = 1; } void Open() { Set(); Replication.BumpMe(); } void Force() { Set(); }")},
            "missing-bump 1");
        row("a callee bumps",
            {gate(withProp + "void Send() { Replication.BumpMe(); } void Set() { m_iOpen++; Send(); }")});
        row("a local of that name", {gate(withProp + "void Set() { int m_iOpen; m_iOpen = 1; }")});
        row("while it is made", {gate(withProp + "override void OnPostInit(IEntity owner) { m_iOpen = 1; }")});
        row("broadcast and kept for joiners",
            {gate(withProp + toAll + "void Do() {} void Set() { m_iOpen = 1; Rpc(Do); }")});
        row("a list that a broadcast fills",
            {gate("ref array<int> m_a; " + toAll + "void Do(int n) { m_a.Insert(n); }")}, "late-joiner 1");
        row("a feed", {gate("ref array<int> m_a; " + toAll +
                            "void Do(int n) { m_a.Insert(n); if (m_a.Count() > 5) m_a.Remove(0); }")});
        row("saved and loaded alike",
            {saving("w.WriteInt(m_i); w.WriteBool(m_b);", "r.ReadInt(m_i); r.ReadBool(m_b);")});
        row("a read is missing", {saving("w.WriteInt(m_i); w.WriteBool(m_b);", "r.ReadInt(m_i);")}, "save-load 1");
        row("branches leave it unsure", {saving("if (m_b) w.WriteInt(m_i); else w.WriteInt(0);", "r.ReadInt(m_i);")});
        row("allowed by a comment",
            {gate(withProp + "void Set() {\n// walkerscope: allow missing-bump\nm_iOpen = 1; }")});
        row("another rule is allowed",
            {gate(withProp + "void Set() {\n// walkerscope: allow save-load\nm_iOpen = 1; }")}, "missing-bump 3");
        row("left out by a condition", {gate(withProp + "void Set() {\n#ifdef WORKBENCH\nm_iOpen = 1;\n#endif\n}")});
    }

    void findsOrIsSilent()
    {
        QFETCH(QStringList, files);
        QFETCH(QString, found);
        QCOMPARE(lintOf(files).join(','), found);
    }

    void theCallGraphDecides_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("rules");
        const auto row = [](const char* name, const QString& script, const char* rules = "") {
            QTest::newRow(name) << script << QString(rules);
        };
        const QString later = "GetGame().GetCallqueue().CallLater";
        const QString set = "void Set() { m_iOpen = 1; } ";
        const QString sendsProp =
            withProp + toAll + "void Do(int n) { m_iOpen = n; } void Tell() { Rpc(Do, m_iOpen); } ";
        row("a helper broadcasts it", gate(sendsProp + "void Set() { m_iOpen = 1; Tell(); }"));
        row("a caller broadcasts it", gate(sendsProp + set + "void Open() { Set(); Tell(); }"));
        row("a timer broadcasts it", gate(sendsProp + "void Set() { m_iOpen = 1; " + later + "(Tell); }"));
        row("a helper broadcasts something else",
            gate(withProp + toAll +
                 "void Beep() { Print(1); } void Tell() { Rpc(Beep); } void Set() { m_iOpen = 1; Tell(); }"),
            "missing-bump");
        row("a timer bumps", gate(withProp + set + "void Sync() { Replication.BumpMe(); } void Start() { " + later +
                                  "(Sync, 500, true); }"));
        const QString frame = "override void EOnFrame(IEntity owner, float slice) { if (m_bDirty) "
                              "Replication.BumpMe(); } bool m_bDirty; ";
        row("a frame bumps for a flag", gate(withProp + frame + "void Set() { m_iOpen = 1; m_bDirty = true; }"));
        row("the flag is not set", gate(withProp + frame + set), "missing-bump");
        row("a frame bumps now and then",
            gate(withProp +
                 "float m_fTime; override void EOnFrame(IEntity owner, float slice) { m_iOpen++; m_fTime += slice;"
                 "if (m_fTime > 2) { m_iOpen = 0; Replication.BumpMe(); } }"));
        const QString starts =
            withProp + set + "override void OnPostInit(IEntity owner) { %1 " + later + "(Set, %2); }";
        const QString onServer = "if (Replication.IsServer())";
        row("the game mode finishes loading", gate(starts.arg(onServer, "100"), "SCR_BaseGameModeComponent"));
        row("the game mode waits a minute", gate(starts.arg(onServer, "60000"), "SCR_BaseGameModeComponent"),
            "missing-bump");
        row("an entity may have been spawned", gate(starts.arg(onServer, "100")), "missing-bump");
        row("each machine sets itself up", gate(starts.arg("", "100")));
        row("a getter caches", gate(withProp + "int GetOpen() { m_iOpen = GetOwner().GetFlags(); return m_iOpen; }"));
        row("an action starts",
            gate(withProp + "override void Init(IEntity owner, GenericComponent manager) { m_iOpen = 1; }",
                 "ScriptedUserAction"));
        row("every machine asks the server",
            gate(toServer + "void Ask() {} override void OnPlayerRegistered(int id) { Rpc(Ask); }",
                 "SCR_BaseGameModeComponent"));
        row("meant for clients", gate(withProp + "void Set() { m_iOpen = SCR_PlayerController.GetLocalPlayerId(); }"));
        row("the holder bumps it later",
            gate(withProp + set + "void Send() { Replication.BumpMe(); }") +
                "class Yard { Gate m_Gate; void Open() { m_Gate.Set(); } void Run() { Open(); m_Gate.Send(); } }");
        row("an event of the game mode",
            gate(withProp + "override void OnPlayerKilled(int id) { m_iOpen++; }", "SCR_BaseGameModeComponent"),
            "missing-bump");

        const QString holds = "int m_i; " + toAll + "void Do(int n) { m_i = n; } ";
        row("sent again to a joiner",
            gate(holds + "override void OnPlayerConnected(int id) { Rpc(Do, m_i); } int Get() { return m_i; }",
                 "SCR_BaseGameModeComponent"));
        row("sent again on request",
            gate(holds + toServer + "void Ask_Sync() { Rpc(Do, m_i); } int Get() { return m_i; }"));
        row("worked out in each frame", gate(holds + "void Reset() { m_i = 0; } override void EOnFrame(IEntity owner, "
                                                     "float slice) { if (m_i > 9) Reset(); }"));
        row("sent in each frame", gate(holds + "override void EOnFrame(IEntity owner, float slice) { Rpc(Do, 1); }"));
        row("sent on a change",
            gate(holds +
                 "int m_iNew; override void EOnFrame(IEntity owner, float slice) { if (m_iNew > 0) Rpc(Do, 1); }"),
            "late-joiner");
        row("addressed to one player",
            gate("int m_i; " + toAll +
                 "void Do(int id) { if (id != SCR_PlayerController.GetLocalPlayerId()) return; m_i = 3; }"));
        row("set back to its first value", gate("int m_i = 3; " + toAll + "void Do() { m_i = 3; }"));
        row("set to another value", gate("int m_i = 3; " + toAll + "void Do() { m_i = 0; }"), "late-joiner");
        row("set in a helper", gate("int m_i; void Put(int n) { m_i = n; } " + toAll + "void Do(int n) { Put(n); }"),
            "late-joiner");
        row("saved by OnRplSave",
            gate(holds + "override bool OnRplSave(ScriptBitWriter w) { w.WriteInt(m_i); return true; }"
                         "override bool OnRplLoad(ScriptBitReader r) { return r.ReadInt(m_i); }",
                 "Unseen"));
        row("OnRplLoad differs",
            gate("float m_f; override bool OnRplSave(ScriptBitWriter w) { w.WriteHalf(m_f); return true; }"
                 "override bool OnRplLoad(ScriptBitReader r) { return r.ReadFloat(m_f); }",
                 "ScriptedUserAction"),
            "save-load");
        const QString hide = "void Hide() { GetOwner().ClearFlags(EntityFlags.VISIBLE); } ";
        row("an entity is hidden", gate(hide + toAll + "void Do() { Hide(); }"), "late-joiner");
        row("and for joiners too",
            gate(hide + toAll + "void Do() { Hide(); } [RplProp(onRplName: \"Hide\")] bool m_b;"));
        row("and shown by a timer", gate(hide + toAll + "void Do() { Hide(); " + later +
                                         "(Show, 99); } void Show() { GetOwner().SetFlags(EntityFlags.VISIBLE); }"));
        row("a widget is hidden", gate("Widget m_w; " + toAll + "void Do() { m_w.ClearFlags(WidgetFlags.VISIBLE); }"));
        const auto towns = [&](const QString& saves, const QString& loads) {
            return "class Town { int size; int taxes; int Taxes() { return taxes; } } " +
                   gate("ref Town m_Town = new Town(); " + toAll + "void Do(int n) { m_Town.taxes = n; }" +
                        "override bool RplSave(ScriptBitWriter w) { " + saves + " return true; }" +
                        "override bool RplLoad(ScriptBitReader r) { " + loads + " return true; }");
        };
        row("an object that is saved in part", towns("w.WriteInt(m_Town.size);", "r.ReadInt(m_Town.size);"),
            "late-joiner");
        row("an object that is saved whole", towns("w.WriteInt(m_Town.size); w.WriteInt(m_Town.taxes);",
                                                   "r.ReadInt(m_Town.size); r.ReadInt(m_Town.taxes);"));
        row("an object that is not saved", towns("", ""));

        const auto shown = [](const QString& members) {
            return gate("int m_i; int Get() { return m_i; } " + members) +
                   "class Hud : MenuBase { Gate m_Gate; override void OnMenuOpen() { Print(m_Gate.Get()); } }";
        };
        const QString drains = toServer + "void Ask() { m_i--; } ";
        row("the server's member in a menu", shown(drains), "server-only-member");
        row("and a first value everywhere", shown(drains + "override void OnPostInit(IEntity e) { m_i = 9; }"),
            "server-only-member");
        row("and a timer everywhere",
            shown(drains + "void Tick() { m_i--; } override void OnPostInit(IEntity e) { " + later + "(Tick, 9); }"));
        row("and an RPC that brings it",
            shown(toServer + "void Ask() { m_i--; Rpc(Do, m_i); } [RplRpc(RplChannel.Reliable, RplRcver.Owner)] void "
                             "Do(int n) { m_i = n; }"));
        row("the server's member that no menu reads", gate("int m_i; int Get() { return m_i; } " + drains));
        row("a setter that nothing calls", shown("void Set(int n) { m_i = n; }"));
        const auto system = [&](const QString& location) {
            return shown("void Set(int n) { m_i = n; }") +
                   "class Effect { void Apply(Gate gate); } class Drain : Effect { override void Apply(Gate gate) { "
                   "gate.Set(1); } }"
                   "class Pump : GameSystem { Gate m_Gate; ref Effect m_Effect; override void OnUpdate(int point) { "
                   "m_Effect.Apply(m_Gate); }"
                   "override static void InitInfo(WorldSystemInfo info) { info.SetLocation(WorldSystemLocation." +
                   location + "); } }";
        };
        row("a system of the server's", system("Server"), "server-only-member");
        row("a system on all machines", system("Both"));

        row("a scale", gate(toAll + "void Do() { GetOwner().SetScale(2); }"), "late-joiner");
        row("a scale is restored",
            gate(toAll + "void Do() { float old = GetOwner().GetScale(); GetOwner().SetScale(old); }"));
        row("a light", gate("LightEntity m_Lamp; " + toAll + "void Do(bool on) { m_Lamp.SetEnabled(on); }"),
            "late-joiner");
        row("an entity is activated", gate(toAll + "void Do() { GetOwner().SetFlags(EntityFlags.ACTIVE); }"));

        const QString rings = toAll + "void Do() { Print(1); } void Ring() { Rpc(Do); } ";
        const auto menu = [](const QString& statements) {
            return "class Panel : ChimeraMenuBase { Gate m_Gate; override void OnMenuOpen() { " + statements + " } }";
        };
        row("anything may broadcast", gate(rings));
        row("a menu broadcasts", gate(rings) + menu("m_Gate.Ring();"), "broadcast-from-client");
        row("only on the host", gate(rings) + menu("if (Replication.IsServer()) m_Gate.Ring();"));
        row("a menu also asks", gate(rings + toServer + "void Ask() { Ring(); } void Use() { Rpc(Ask); }") +
                                    menu("m_Gate.Ring(); m_Gate.Use();"));
        row("behind a player's controller",
            gate(toAll +
                 "void Do() { Print(1); } void Say() { if (!GetGame().GetPlayerController()) return; Rpc(Do); }"),
            "broadcast-from-client");
        row("a callback repeats a setter",
            gate(rings + "[RplProp(onRplName: \"Shown\")] int m_i; void Shown() { Ring(); }"));
        row("a callback broadcasts", gate(rings + "[RplProp(onRplName: \"Ring\")] int m_i;"), "broadcast-from-client");
        row("a client calls a helper", gate(rings + "void Go() { if (!Replication.IsServer()) Ring(); }"),
            "broadcast-from-client");
        const QString repeats = withProp + toAll + "void Do() { m_iOpen = 1; } ";
        row("only clients write it", gate(repeats + "void Go() { Rpc(Do); }"), "client-writes-prop");
        row("clients repeat the server", gate(repeats + "void Go() { Do(); Rpc(Do); }"));
        const QString opens = withProp + "void Open() { m_iOpen = 1; Replication.BumpMe(); } ";
        row("a menu writes a property", gate(opens) + menu("m_Gate.Open();"), "client-writes-prop");
        row("and predicts the server",
            gate(opens + toServer + "void Ask() { Open(); } void Use() { Open(); Rpc(Ask); }") + menu("m_Gate.Use();"));
        row("and asks for something else",
            gate(opens + toServer + "void Ask() { Print(1); } void Use() { Open(); Rpc(Ask); }") +
                menu("m_Gate.Use();"),
            "client-writes-prop");

        const QString ends = "void End() { if (!Replication.IsServer()) return; GetOwner().SetOrigin(\"0 0 0\"); } "
                             "void Go() { Rpc(Do); } ";
        row("a helper is for the server", gate(ends + toAll + "void Do() { Print(1); End(); }"),
            "broadcast-never-runs");
        row("clients do something too", gate(ends + toAll + "void Do() { AudioSystem.PlaySound(\"a\"); End(); }"));
        row("from a constructor", gate(rings + "void Gate() { Ring(); }"), "rpc-during-init");
        row("not while it starts", gate(toAll + "void Do() { Print(1); } void Ring(bool starts) { if (!starts) "
                                                "Rpc(Do); } override void EOnInit(IEntity owner) { Ring(true); }"));
        row("through another object", gate(rings) + "class Yard : ScriptComponent { Gate m_Gate; override void "
                                                    "EOnInit(IEntity owner) { m_Gate.Ring(); } }");
        row("nine values", gate("void Go() { Rpc(Do, 1, 2, 3, 4, 5, 6, 7, 8, 9); }", "Unseen"), "rpc-arguments");
        row("eight values", gate("void Go() { Rpc(Do, 1, 2, 3, 4, 5, 6, 7, 8); }", "Unseen"));
        row("a property on a missing base", gate(withProp, "Unseen"));
        row("a property without a base", "class Gate { " + withProp + "}", "prop-not-replicated");
        row("an item of a node", "class Gate { " + withProp + "void Add(RplNode node) { node.InsertItem(this); } }");
        row("a list without a codec", "class Key {}" + gate(toServer + "void Ask(array<ref Key> keys) {}"),
            "codec-incomplete");

        const QString saves = "int m_i; override bool RplSave(ScriptBitWriter w) { w.WriteInt(m_i); return true; }"
                              "override bool RplLoad(ScriptBitReader r) { return r.ReadInt(m_i); } ";
        row("a setter of a saved member", gate(saves + "void Add() { m_i++; }"), "saved-never-sent");
        row("through a helper", gate(saves + "void Add() { Put(2); } protected void Put(int n) { m_i = n; }"),
            "saved-never-sent");
        row("every machine changes it",
            gate(saves + "override void PerformAction(IEntity owner, IEntity user) { m_i++; }", "ScriptedUserAction"));
        row("it is set at the start",
            gate(saves + "override void EOnInit(IEntity owner) { if (Replication.IsServer()) m_i = 4; }"));
        row("a timer changes it",
            gate(saves + "void Add() { m_i++; } override void EOnInit(IEntity owner) { if (Replication.IsServer()) " +
                 later + "(Add, 500, true); }"),
            "saved-never-sent");
        row("only the server reads it", gate(saves + toServer + "void Ask() { m_i++; Print(m_i); }"));
    }

    void theCallGraphDecides()
    {
        QFETCH(QString, script);
        QFETCH(QString, rules);
        QCOMPARE(lintOf({script}).join(',').remove(" 1"), rules);
    }

    void aFindingLiesInTheCodeThatOnlyClientsRun()
    {
        const QStringList found =
            lintOf({gate(withProp + "void Open() { m_iOpen = 1; Replication.BumpMe(); } void Reset() { Open(); }") +
                    "\nclass Panel : ChimeraMenuBase { Gate m_Gate; override void OnMenuOpen() { Use(); }"
                    "\nvoid Use() { m_Gate.Open(); } }"});
        QCOMPARE(found, QStringList{"client-writes-prop 3"});
    }

    void theGameSettlesWhatAMissingBaseLeavesOpen()
    {
        const QString mod = gate("[RplProp(onRplName: \"Shown\")] int m_i;", "Fence");
        QCOMPARE(lintOf({mod}, "class Fence : ScriptComponent {}"), QStringList{"callback-missing 1"});
        QCOMPARE(lintOf({mod}, "class Fence : ScriptComponent { void Shown() {} }"), QStringList());
    }

    void anEnumValueThatTheGameUsesCountsAsDeclared()
    {
        const QString game = "class Managed {} enum EDevice { MOUSE } enum EOtherDevice { PEN }\n"
                             "int Tilt() { return EDevice.TILT + EOtherDevice.PEN; }";
        QCOMPARE(lintOf({"int Pick() { return EDevice.TILT; }"}, game), QStringList());
        QCOMPARE(lintOf({"int Pick() { return EDevice.TIL; }"}, game), QStringList{"unknown-name 1"});
        QCOMPARE(lintOf({"int Pick() { return EDevice.PEN; }"}, game), QStringList{"unknown-name 1"});
    }

    void theParserGoesOnAfterAnError()
    {
        const auto script =
            parseScript("a.c", "class A { void F() { int x = ; } void G() {} }\nclass B { ) }\nclass C {}");
        QCOMPARE(script->errors.size(), 2);
        QCOMPARE(script->locate(script->errors[0].range.begin).column, 30);
        QCOMPARE(script->classes.size(), 3);
        QCOMPARE(script->classes[0]->methods.back()->name, "G");
    }

    void badScriptsAreRefusedWithTheirCause_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("cause");
        const auto deep = [](const char* piece) { return QString(piece).repeated(100'000); };
        QTest::newRow("brackets") << "int x = " + deep("(") << "500";
        QTest::newRow("blocks") << "void F() " + deep("{") << "500";
        QTest::newRow("a sum") << "int x = 1" + deep("+1") + ";" << "500";
        QTest::newRow("signs") << "int x = " + deep("!") + "1;" << "500";
        QTest::newRow("members") << "int x = a" + deep(".b()") + ";" << "500";
        QTest::newRow("templates") << deep("array<") << "expected a declaration";
        QTest::newRow("a cycle") << "class A : B {} class B : A {}" << "itself";
        QTest::newRow("an open condition") << "class A {\n#ifdef X\n}" << "#endif";
    }

    void badScriptsAreRefusedWithTheirCause()
    {
        QFETCH(QString, script);
        QFETCH(QString, cause);
        QCONTAINS(lintOf({script}).join('\n'), cause);
    }
};

WALKERSCOPE_TEST(LintTest)

} // namespace walkerscope::test::lintTest

#include "LintTest.moc"
