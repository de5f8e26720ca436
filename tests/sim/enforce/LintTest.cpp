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
        QCOMPARE(allRules().size(), 11);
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
