// A hunt that is given only a mod's folder.

#include "tests/support/Main.h"
#include "tests/support/ScriptRun.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

namespace walkerscope::test::modHuntTest {

namespace {

QByteArray prefabWith(const QByteArrayList& components, const QByteArrayList& actions = {},
                      const QByteArray& head = "GenericEntity")
{
    QByteArray text = head + " {\n components {\n";
    int id = 0;
    const auto item = [&id](const QByteArray& name) {
        return name + " \"{" + QByteArray::number(++id).rightJustified(16, '0') + "}\" {\n";
    };
    for (const QByteArray& name : components)
        text += item(name) + "}\n";
    text += item("ActionsManagerComponent") + "additionalActions {\n";
    for (const QByteArray& name : actions)
        text += item(name) + "}\n";
    return text + "}\n}\n}\n}\n";
}

/// A mod with one script, and a prefab that has its component Thing, and its action Act if there is one.
class Mod : public TestFolder {
public:
    explicit Mod(const QByteArray& script)
    {
        QDir().mkpath(path("Mod"));
        write("Mod/Thing.c", script);
        write("Mod/Thing.et", prefabWith({"Thing", "RplComponent"},
                                         script.contains("class Act ") ? QByteArrayList{"Act"} : QByteArrayList()));
    }

    Outcome hunt(const QStringList& options = {}) const
    {
        return run(QStringList{"hunt", "Mod", "-o", "found", "--json"} + options);
    }
};

QByteArray thing(const QByteArray& body)
{
    return "class Thing : ScriptComponent\n{\n" + body + "\n}\n";
}

QByteArray action(const QByteArray& perform, const QByteArray& more = {})
{
    return "class Act : ScriptedUserAction\n{\n" + more +
           "override void PerformAction(IEntity owner, IEntity user) { Thing thing = "
           "Thing.Cast(owner.FindComponent(Thing)); " +
           perform + " }\n}\n";
}

QStringList namesIn(const Outcome& outcome, const char* list)
{
    QStringList names;
    for (const auto& found : outcome.json()[list].toArray())
        names << found.toObject()["check"].toString() + ' ' + found.toObject()["subject"].toString();
    names.sort();
    return names;
}

const QByteArray broadcast = "[RplRpc(RplChannel.Reliable, RplRcver.Broadcast)] ";
const QByteArray unbumped = thing("[RplProp()] int m_iCount;\nvoid Add() { m_iCount++; }");
const QByteArray opensByBroadcast =
    "bool m_bOpen;\nbool IsOpen() { return m_bOpen; }\nvoid Open() { Do(); Rpc(Do); }\n" + broadcast +
    "void Do() { m_bOpen = true; }\n";
const QByteArray savesOpen =
    "override bool RplSave(ScriptBitWriter writer) { writer.WriteBool(m_bOpen); return true; }\n"
    "override bool RplLoad(ScriptBitReader reader) { return reader.ReadBool(m_bOpen); }";

QByteArray crewWith(const QByteArray& sendsScore, const QByteArray& savesScore, const QByteArray& loadsScore)
{
    return "class Member { int score; int Score() { return score; } }\n" +
           thing("ref array<ref Member> m_aCrew = {};\n"
                 "void Hire() { DoHire(); Rpc(DoHire); }\n" +
                 broadcast +
                 "protected void DoHire() { m_aCrew.Insert(new Member()); }\n"
                 "void Reward() { if (!Replication.IsServer() || m_aCrew.IsEmpty()) return; m_aCrew[0].score = 5; " +
                 sendsScore + " }\n" + broadcast +
                 "protected void DoReward() { m_aCrew[0].score = 5; }\n"
                 "override bool RplSave(ScriptBitWriter w) { w.WriteInt(m_aCrew.Count()); foreach (Member m : m_aCrew) "
                 "{ " +
                 savesScore +
                 " } return true; }\n"
                 "override bool RplLoad(ScriptBitReader r) { int n; r.ReadInt(n); for (int i = 0; i < n; i++) { Member "
                 "m = new Member(); " +
                 loadsScore + " m_aCrew.Insert(m); } return true; }");
}

} // namespace

class ModHuntTest : public QObject {
    Q_OBJECT

private slots:
    void aFaultIsFoundAndItsFixIsProved_data()
    {
        QTest::addColumn<QByteArray>("wrong");
        QTest::addColumn<QByteArray>("right");
        QTest::addColumn<QString>("found");
        QTest::addColumn<int>("line");
        const auto row = [](const char* name, const QByteArray& wrong, const QByteArray& before,
                            const QByteArray& after, const char* found, int line) {
            QTest::newRow(name) << wrong << QByteArray(wrong).replace(before, after) << found << line;
        };
        row("no bump", unbumped, "++;", "++; Replication.BumpMe();", "never-agrees Thing.m_iCount", 4);
        row("an unknown value",
            thing("[RplProp()] string m_sTag;\nvoid Roll() { m_sTag = Names.Next(); }") +
                "class Names { static proto string Next(); }",
            "Next(); }\n}", "Next(); Replication.BumpMe(); }\n}", "never-agrees Thing.m_sTag", 4);
        row("a broadcast alone", thing(opensByBroadcast + "//"), "//", savesOpen, "clients-differ Thing.m_bOpen", 6);
        QTest::newRow("a property beside a broadcast")
            << thing(opensByBroadcast)
            << thing(QByteArray(opensByBroadcast)
                         .replace("bool m_bOpen;", "[RplProp()] bool m_bOpen;")
                         .replace("Rpc(Do);", "Rpc(Do); Replication.BumpMe();"))
            << "clients-differ Thing.m_bOpen" << 6;
        QTest::newRow("a property in place of a broadcast")
            << thing(opensByBroadcast)
            << thing("[RplProp()] bool m_bOpen;\nbool IsOpen() { return m_bOpen; }\nvoid Open() { m_bOpen = true; "
                     "Replication.BumpMe(); }")
            << "clients-differ Thing.m_bOpen" << 6;
        row("an action alone", thing("bool m_bOpen;\n//") + action("thing.m_bOpen = true;"), "//", savesOpen,
            "clients-differ Thing.m_bOpen", 8);
        row("a local action",
            thing("[RplProp()] bool m_bOpen;\nvoid Open() { m_bOpen = true; Replication.BumpMe(); }") +
                action("thing.Open();", "override bool HasLocalEffectOnlyScript() { return true; }"),
            "return true", "return false", "never-agrees Thing.m_bOpen", 4);
        row("a text that the code compares with",
            thing("[RplProp()] int m_iMode;\nvoid Say(string word) { if (word == \"sesame\") { m_iMode = 2; } }"),
            "= 2;", "= 2; Replication.BumpMe();", "never-agrees Thing.m_iMode", 4);
        row("behind a list that the engine fills",
            thing("[RplProp()] int m_iCount;\nvoid Add() { array<int> ids = {}; Radar.Scan(ids); foreach (int id : "
                  "ids) { Print(id); } m_iCount++; }") +
                "class Radar { static proto void Scan(out array<int> ids); }",
            "t++;", "t++; Replication.BumpMe();", "never-agrees Thing.m_iCount", 4);
        row("behind a list that the engine gives",
            thing("[RplProp()] int m_iCount;\nvoid Add() { if (Radar.All().Count() > 3) return; m_iCount++; }") +
                "class Radar { static proto array<int> All(); }",
            "t++;", "t++; Replication.BumpMe();", "never-agrees Thing.m_iCount", 4);
        row("behind a slow timer",
            thing("[RplProp()] int m_iCount;\nvoid Add() { m_iCount++; }\nprotected void Log() { Print(1); }\n"
                  "override void OnPostInit(IEntity e) { GetGame().GetCallqueue().CallLater(Log, 600000, true); }"),
            "++;", "++; Replication.BumpMe();", "never-agrees Thing.m_iCount", 4);
        const QByteArray whole = crewWith("Rpc(DoReward);", "w.WriteInt(m.score);", "r.ReadInt(m.score);");
        QTest::newRow("not saved within a list")
            << crewWith("Rpc(DoReward);", "", "") << whole << "clients-differ Member.score" << 8;
        QTest::newRow("not sent within a list") << crewWith("", "w.WriteInt(m.score);", "r.ReadInt(m.score);") << whole
                                                << "clients-differ Member.score" << 7;
    }

    void aFaultIsFoundAndItsFixIsProved()
    {
        QFETCH(QByteArray, wrong);
        QFETCH(QByteArray, right);
        QFETCH(QString, found);
        QFETCH(int, line);
        const Mod mod(wrong);
        const Outcome hunted = mod.hunt();
        QCOMPARE(namesIn(hunted, "found"), QStringList{found});
        QCOMPARE(hunted.status, 1);
        const QJsonObject first = hunted.json()["found"][0].toObject();
        QCOMPARE(first["file"].toString() + ':' + QString::number(first["line"].toInt()),
                 "Mod/Thing.c:" + QString::number(line));
        QCOMPARE(mod.run({"run", first["scenario"].toString(), "-o", "case.wrec"}).status, 0);
        QCONTAINS(mod.run({"check", "case.wrec"}).out, first["message"].toString());

        const QStringList proof{"verify", first["bundle"].toString(), "--fixed", "--mod", "Mod", "--runs", "20"};
        QCOMPARE(mod.run(proof).status, 1);
        mod.write("Mod/Thing.c", right);
        const Outcome proved = mod.run(proof);
        QVERIFY2(proved.status == 0, proved.out);
        const Outcome again = mod.hunt();
        QCOMPARE(namesIn(again, "found") + namesIn(again, "leads"), QStringList());
        QCOMPARE(again.status, 0);
    }

    void aPropertyReplacesOnlyTheBroadcastThatCarriedIt()
    {
        const Mod mod(
            thing(QByteArray(opensByBroadcast).replace("m_bOpen = true;", "m_bOpen = true;\nGetOwner().Update();")));
        const QStringList proof{
            "verify", mod.hunt().json()["found"][0]["bundle"].toString(), "--fixed", "--mod", "Mod", "--runs", "5"};
        mod.write("Mod/Thing.c",
                  thing("[RplProp()] bool m_bOpen;\nvoid Open() { m_bOpen = true; Replication.BumpMe(); }"));
        QCONTAINS(mod.run(proof).out, "in Thing.Do, no longer runs");
        mod.write("Mod/Thing.c", thing("bool m_bOpen;\nvoid Open() { m_bOpen = true; GetOwner().Update(); }"));
        QCONTAINS(mod.run(proof).out, "Not shown to be fixed");
    }

    void aHealthyModGetsNothing_data()
    {
        QTest::addColumn<QByteArray>("script");
        QTest::newRow("the caller bumps") << thing(
            "[RplProp()] int m_i;\nprotected void Set() { m_i++; }\nvoid Add() { Set(); Replication.BumpMe(); }");
        QTest::newRow("set as it starts")
            << thing("[RplProp()] int m_i;\nvoid Init() { m_i = 3; }\noverride void OnPostInit(IEntity e) { Init(); }");
        QTest::newRow("a timer bumps") << thing(
            "[RplProp()] int m_i;\nvoid Add() { m_i++; }\nprotected void Send() { Replication.BumpMe(); }\n"
            "override void OnPostInit(IEntity e) { GetGame().GetCallqueue().CallLater(Send, 30000, true); }");
        QTest::newRow("the joiner asks") << thing(opensByBroadcast +
                                                  "protected void Tell() { if (m_bOpen) Rpc(Do); }\n"
                                                  "override void OnPostInit(IEntity e) { if (Replication.IsServer()) "
                                                  "GetGame().GetCallqueue().CallLater(Tell, 20000, true); }");
        QTest::newRow("an effect that ends")
            << thing("bool m_bLit;\nvoid Flash() { Rpc(Do); }\nprotected void Off() { m_bLit = false; }\n" + broadcast +
                     "protected void Do() { m_bLit = true; GetGame().GetCallqueue().CallLater(Off, 5000); }");
        QTest::newRow("a value that nothing reads") << thing("protected int m_iRings;\nvoid Ring() { Rpc(Do); }\n" +
                                                             broadcast + "protected void Do() { m_iRings++; }");
        QTest::newRow("a zero for a float") << thing("void Mute() { Rpc(Do, 0); }\n" + broadcast +
                                                     "protected void Do(float volume) { Print(volume); }");
        QTest::newRow("a cache") << thing(
            "ref array<int> m_aCache;\nint Size() { return m_aCache.Count(); }\nvoid Ring() { Rpc(Do); }\n" +
            broadcast + "protected void Do() { if (!m_aCache) m_aCache = {}; }");
        QTest::newRow("an unknown vector is saved")
            << thing("vector m_v = Map.Centre();\nint m_i;\n"
                     "override bool RplSave(ScriptBitWriter w) { w.WriteVector(m_v); w.WriteInt(m_i); return true; }\n"
                     "override bool RplLoad(ScriptBitReader r) { vector v; r.ReadVector(v); return r.ReadInt(m_i); }") +
                   "class Map { static proto vector Centre(); }";
        QTest::newRow("an error everywhere") << thing("[RplProp()] int m_i;\nIEntity m_Other;\nvoid Add() { m_i++; "
                                                      "IEntity none; none.GetName(); Replication.BumpMe(); }");
        QTest::newRow("set on an entity that was just spawned")
            << thing("[RplProp()] int m_i;\nvoid Set() { m_i = 3; }") +
                   "class Maker { static void Make_S(ResourceName name) { "
                   "Thing.Cast(GetGame().SpawnEntityPrefab(Resource.Load(name)).FindComponent(Thing)).Set(); } }";
        QTest::newRow("an action on every machine")
            << thing("[RplProp()] int m_i;\nvoid Add() { m_i++; }") + action("thing.Add();");
    }

    void aHealthyModGetsNothing()
    {
        QFETCH(QByteArray, script);
        const Outcome hunted = Mod(script).hunt();
        QCOMPARE(namesIn(hunted, "found") + namesIn(hunted, "leads"), QStringList());
        QCOMPARE(hunted.status, 0);
    }

    void whatRestsOnAGuessIsALead()
    {
        const Mod mod(unbumped);
        QFile::remove(mod.path("Mod/Thing.et"));
        Outcome hunted = mod.hunt();
        QCOMPARE(hunted.status, 0);
        QCOMPARE(namesIn(hunted, "leads"), QStringList{"never-agrees Thing.m_iCount"});
        QCONTAINS(hunted.json()["leads"][0]["assumes"].toString(), "no prefab or layer of the mod has it");
        QVERIFY(QFile::exists(mod.path(hunted.json()["leads"][0]["bundle"].toString())));

        mod.write("Mod/Thing.c", thing("[RplProp()] int m_i;\nvoid Add() { m_i++; Replication.BumpMe(); }"));
        mod.write("Mod/Thing.et", prefabWith({"Thing"}));
        QCOMPARE(namesIn(mod.hunt(), "found"), QStringList{"replication-error Thing"});
        mod.write("Mod/Thing.et", prefabWith({"Thing"}, {}, "GenericEntity : \"{00000000000000AA}Base.et\""));
        hunted = mod.hunt();
        QCOMPARE(namesIn(hunted, "found") + namesIn(hunted, "leads"), QStringList{"replication-error Thing"});
        QCONTAINS(hunted.json()["leads"][0]["assumes"].toString(), "inherits no RplComponent");
    }

    void aMadeUpValueThatIsBroadcastIsALead()
    {
        const Outcome hunted =
            Mod(thing("bool m_bOpen;\nbool IsOpen() { return m_bOpen; }\n"
                      "void Open_S() { m_bOpen = true; Tell(m_bOpen); }\nvoid Again_S(bool open) { Tell(open); }\n"
                      "protected void Tell(bool open) { Rpc(Do, open); }\n" +
                      broadcast + "protected void Do(bool open) { m_bOpen = open; }\n" + savesOpen))
                .hunt();
        QCOMPARE(namesIn(hunted, "found"), QStringList());
        QCONTAINS(hunted.json()["leads"][0]["assumes"].toString(), "can differ from the server's m_bOpen");
    }

    void theFirstRoundGetsPastEachObstacle_data()
    {
        QTest::addColumn<QByteArray>("script");
        const QByteArray work = " m_i++; Replication.BumpMe(); }";
        QTest::newRow("a chain of arguments") << thing("[RplProp()] int m_i;\nvoid Add(int a, string b, bool c) { if "
                                                       "(a != 731) return; if (b != \"go\") return; if (c) return;" +
                                                       work);
        QTest::newRow("two members at once")
            << thing("[RplProp()] int m_i;\nbool m_bA;\nbool m_bB;\nvoid Add() { if (!m_bA || !m_bB) return;" + work);
        QTest::newRow("a member behind a getter and a local")
            << "enum EPhase { A, B, C, D, E, F }\n" +
                   thing("[RplProp()] int m_i;\nEPhase m_e;\nprotected EPhase Phase() { return m_e; }\n"
                         "void Add() { EPhase now = Phase(); if (now != EPhase.E) return;" +
                         work);
        QTest::newRow("a set-up that fails") << thing(
            "[RplProp()] int m_i;\nint m_iRate = 2;\nprotected void Survey() { int towns; m_iRate = 6 / towns; }\n"
            "override void OnPostInit(IEntity e) { Survey(); }\nvoid Add() { if (m_iRate != 2) return;" +
            work);
    }

    void theFirstRoundGetsPastEachObstacle()
    {
        QFETCH(QByteArray, script);
        const Outcome hunted = Mod(script).hunt({"--runs", "3"});
        QCOMPARE(hunted.json()["reached"].toInt(), 2);
        QCOMPARE(namesIn(hunted, "found") + namesIn(hunted, "leads"), QStringList());
    }

    void whatLintSuspectsIsTriedFirst()
    {
        QByteArray script = "[RplProp()] int m_i;\n";
        for (int i = 0; i < 30; ++i)
            script += "void Fine" + QByteArray::number(i) + "() { m_i++; Replication.BumpMe(); }\n";
        QCOMPARE(namesIn(Mod(thing(script + "void Wrong() { m_i++; }")).hunt({"--runs", "2"}), "found"),
                 QStringList{"never-agrees Thing.m_i"});
    }

    void aClientCallsTheInstanceThatItOwns()
    {
        const Mod mod(thing("void Vote() { Rpc(Ask); }\n[RplRpc(RplChannel.Reliable, RplRcver.Server)] protected void "
                            "Ask() { Print(1); }") +
                      "class Ballot : MenuBase { Thing m_Thing; override void OnMenuOpen() { m_Thing.Vote(); } }");
        mod.write("Mod/Thing.et", prefabWith({"Thing", "RplComponent"}, {}, "SCR_BaseGameMode"));
        QCOMPARE(namesIn(mod.hunt(), "found"), QStringList{"rpc-dropped Thing.Ask"});
        mod.write("Mod/Thing.c", mod.read("Mod/Thing.c") + "class Extra : ScriptComponent {}");
        mod.write("Mod/Player.et", prefabWith({"Thing", "Extra", "RplComponent"}, {}, "SCR_PlayerController"));
        const Outcome hunted = mod.hunt();
        QCOMPARE(namesIn(hunted, "found") + namesIn(hunted, "leads"), QStringList());
        QCOMPARE(hunted.json()["reached"].toInt(), 2);
    }

    void aConfigKeepsASystemOnTheServer()
    {
        const Mod mod(
            thing("int m_iLevel;") +
            "class Hud : MenuBase { Thing m_Thing; override void OnMenuOpen() { Print(m_Thing.m_iLevel); } }\n"
            "class Pump : GameSystem { Thing m_Thing; override void OnInit() { Print(\"pump\"); }\n"
            "override void OnUpdate(int point) { m_Thing.m_iLevel++; } }");
        mod.write("run.toml", "duration = 1\nscript = { mods = [\"Mod\"] }\nclient = [{ name = \"ada\" }]\n"
                              "entity = [{ name = \"pump\", class = \"Pump\", placed = \"loadtime\" }]\n");
        for (const bool isServers : {false, true}) {
            mod.write("Mod/Systems.conf",
                      QByteArray("SystemSettings {\n Systems {\n  Pump \"{7777777777777777}\" {\n   SystemLocation ") +
                          (isServers ? "Server" : "Both") + "\n  }\n }\n}\n");
            QCOMPARE(mod.run({"lint", "Mod"}).out.contains("[server-only-member]"), isServers);
            QCOMPARE(mod.run({"run", "run.toml", "-o", "run.wrec", "--force"}).status, 0);
            const Outcome events = mod.run({"export", "run.wrec", "--events", "--machine", "ada"});
            QCOMPARE(events.status, 0);
            QCOMPARE(events.out.contains("engine.print"), !isServers);
        }
    }

    void anEditorsActionThatItsConfigLeavesOnTheClientIsALead()
    {
        const Mod mod(thing("") + "class Sweep : SCR_BaseContextAction { override void Perform(IEntity e) { "
                                  "RplComponent.DeleteRplEntity(e, false); } }");
        const QByteArray config =
            "SCR_EditorActionList {\n m_Actions {\n  Sweep \"{7777777777777777}\" {\n//\n  }\n }\n}\n";
        mod.write("Mod/Actions.conf", config);
        QCOMPARE(namesIn(mod.hunt(), "leads"), QStringList{"config-not-server Sweep.Perform"});
        mod.write("Mod/Actions.conf", QByteArray(config).replace("//", "m_bIsServer 1"));
        QCOMPARE(namesIn(mod.hunt(), "leads"), QStringList());
    }

    void aLayerPlacesAClassAndSetsItsAttributes()
    {
        const Mod mod(
            thing("[Attribute()] int m_iKind;\n[RplProp()] int m_i;\nvoid Add() { if (m_iKind == 7345) m_i++; }"));
        QFile::remove(mod.path("Mod/Thing.et"));
        mod.write("Mod/default.layer",
                  "GenericEntity tree {\n}\n" + prefabWith({"Thing", "RplComponent"}, {}, "GenericEntity gate")
                                                    .replace("1}\" {\n", "1}\" {\nm_iKind 7345\n"));
        const Outcome hunted = mod.hunt();
        QCOMPARE(namesIn(hunted, "found"), QStringList{"never-agrees Thing.m_i"});
        QCONTAINS(mod.read(hunted.json()["found"][0]["scenario"].toString()), "layer = \"default.layer\"");
    }

    void whatWasNotJudgedIsSaid()
    {
        const Mod mod(thing("[RplProp()] int m_i;"));
        QCOMPARE(mod.hunt().status, 3);
        QCONTAINS(mod.hunt().err, "nothing was judged");

        mod.write("Mod/Thing.c", thing("[RplProp()] int m_i;\nvoid Add() { m_i++; Replication.BumpMe(); }\nprotected "
                                       "void Dead() { m_i = 0; }"));
        mod.write("Mod/Broken.et", "GenericEntity {\n Name \"open\n}\n");
        const Outcome hunted = mod.run({"hunt", "Mod"});
        QCOMPARE(hunted.status, 3);
        QCONTAINS(hunted.out, "Mod/Broken.et:2: error:");
        mod.write("Mod/Broken.et", "\n");
        QCONTAINS(mod.run({"hunt", "Mod"}).out, "Mod/Broken.et:1: error: the file is empty");
        QCONTAINS(hunted.out, "Thing: 2 of 3\n      not reached: Thing.c:5 writes m_i");

        mod.write("Mod/Thing.c", thing("[RplProp()] int m_i;\nvoid Spin() { while (true) {} m_i++; }"));
        QCONTAINS(mod.run({"hunt", "Mod"}).out, "is a loop endless?");
    }

    void runsDependOnTheirSeedsAloneAndShard()
    {
        const Mod mod(crewWith("", "w.WriteInt(m.score);", "r.ReadInt(m.score);") +
                      "class Loose : ScriptComponent { [RplProp()] int m_i; void Add() { m_i++; } }");
        const Outcome whole = mod.hunt({"--runs", "24", "--threads", "1"});
        QCOMPARE(namesIn(whole, "found").size() + namesIn(whole, "leads").size(), 2);
        QCOMPARE(mod.hunt({"--runs", "24", "--threads", "5"}).out, whole.out);
        for (const QString shard : {"1", "2", "3"})
            mod.run({"hunt", "Mod", "--runs", "24", "--shard", shard + "/3", "-o", "part" + shard});
        const Outcome merged = mod.run({"merge", "part3", "part1", "part2", "-o", "found", "--json"});
        QCOMPARE(merged.out, whole.out);
        QCOMPARE(merged.status, 1);
    }

    void itsOptionsChooseAndReport()
    {
        const Mod mod(
            unbumped +
            "class Other : ScriptComponent { [RplProp()] int m_i; void Add() { m_i++; Replication.BumpMe(); } }");
        const Outcome hunted = mod.hunt({"--sarif", "hunt.sarif"});
        const QJsonValue result = QJsonDocument::fromJson(mod.read("hunt.sarif"))["runs"][0]["results"][0];
        QCOMPARE(result["ruleId"].toString(), "never-agrees");
        QCOMPARE(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].toString(), "Mod/Thing.c");

        mod.write("known.json", hunted.out);
        QCOMPARE(mod.hunt({"--baseline", "known.json"}).status, 0);
        QCONTAINS(mod.hunt({"--baseline", "Mod/Thing.c"}).err, "not a hunt's baseline");
        const Outcome other = mod.hunt({"--class", "Other"});
        QCOMPARE(other.status, 0);
        QCOMPARE(other.json()["statements"].toInt(), 2);
        QCONTAINS(mod.hunt({"--class", "Othre"}).err, "did you mean \"Other\"");
        QCOMPARE(mod.run({"hunt", "double-tap", "-o", "x", "--class", "Other"}).status, 2);
        QCOMPARE(mod.run({"hunt", "double-tap"}).status, 2);
    }

    void theExamplesFaultsAreFoundUnaided()
    {
        const TestFolder folder;
        copyExampleMod(folder);
        const QStringList hunt{"hunt", "walker-mod", "--json", "--runs", "170"};
        const Outcome hunted = folder.run(hunt);
        QCOMPARE(namesIn(hunted, "found"),
                 (QStringList{"joiner-replays WLK_Jump.m_fBurnLeft", "joiner-replays WLK_Jump.m_fDipLeft",
                              "never-agrees WLK_Loadout.m_fTopSpeed", "never-agrees WLK_Shield.m_iPercent",
                              "never-agrees WLK_Wreck.m_iSide"}));
        copyExampleMod(folder, exampleFixes);
        for (const auto& found : hunted.json()["found"].toArray()) {
            const Outcome proved = folder.run(
                {"verify", found.toObject()["bundle"].toString(), "--fixed", "--mod", "walker-mod", "--runs", "10"});
            QVERIFY2(proved.status == 0, proved.out);
        }
        const Outcome fixed = folder.run(hunt);
        QCOMPARE(namesIn(fixed, "found") + namesIn(fixed, "leads"), QStringList());
        QCOMPARE(fixed.json()["reached"], fixed.json()["statements"]);
    }
};

WALKERSCOPE_TEST(ModHuntTest)

} // namespace walkerscope::test::modHuntTest

#include "ModHuntTest.moc"
