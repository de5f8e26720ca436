// "Fixed" needs evidence that the same work was done.

#include "tests/recordings/import/LogCase.h"
#include "tests/support/Bundles.h"
#include "tests/support/Main.h"

namespace walkerscope::test::falseProofsTest {
namespace {

/// This script has four faults: in Pay, Vote, Add and RplLoad.
const QString faulty =
    "class T : ScriptComponent\n{\n"
    "[RplProp()] int m_iCoins;\nint m_iA; float m_fB; int m_iVotes;\nref array<int> m_aList;\n"
    "void Open() { m_iCoins = 1; Replication.BumpMe(); }\n"
    "void Pay() { m_iCoins += 3; }\n"
    "void Vote() { Rpc(RpcAsk_Vote); }\n"
    "[Attribute()]\nvoid RpcAsk_Vote() { m_iVotes++; }\n"
    "void Add() { m_aList.Insert(3); }\n"
    "override bool RplSave(ScriptBitWriter w) { w.WriteInt(m_iA); w.WriteFloat(m_fB); return true; }\n"
    "override bool RplLoad(ScriptBitReader r) { r.ReadInt(m_iA); r.ReadHalf(m_fB); return true; }\n}\n";

} // namespace

class FalseProofsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_folder.write("T.c", faulty.toUtf8());
        m_folder.write(
            "t.toml",
            "duration = 5\nscript.mods = ['T.c']\nclient = [{name = 'ada'}, {name = 'bo', join = 3}]\n"
            "entity = [{name = 't', components = ['T'], owner = 'ada'}]\n"
            "action = [{at = 0.5, do = 'call', method = 'T.Open'}, {at = 1, do = 'call', method = 'T.Pay'},"
            "{at = 2, do = 'call', on = 'ada', method = 'T.Vote'}, {at = 2.5, do = 'call', method = 'T.Add'}]\n");
        QCONTAINS(m_folder.run({"hunt", "t.toml", "--runs", "10", "-o", "f"}).out, "4 faults");
    }

    void aChangedScript_data()
    {
        QTest::addColumn<QString>("bundle");
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("replacement");
        QTest::addColumn<QString>("answer");
        const QString coins = "never-agrees-T.m_iCoins";
        const QString load = "save-load-T";
        const QString error = "script-error-T.Add";
        const QString vote = "rpc-dropped-T.RpcAsk_Vote";
        const QString fixed = "\nFixed.";
        const QString gone = "no longer runs on any machine";
        const QString later = "+= 3; GetGame().GetCallqueue().CallLater(Open, %1);";
        QTest::newRow("a bump") << coins << "\\+= 3;" << "+= 3; Replication.BumpMe();" << fixed;
        QTest::newRow("a setter") << coins << "m_iCoins \\+= 3;"
                                  << "Set(m_iCoins + 3); } void Set(int n) { m_iCoins = n; Replication.BumpMe();"
                                  << fixed;
        QTest::newRow("an idle timer") << coins << "\\+= 3;" << QString(later).replace("Open", "Vote").arg(60'000)
                                       << "\nNot fixed.";
        QTest::newRow("a timer for a day") << coins << "\\+= 3;" << later.arg(86'400'000) << "while a timer is pending";
        QTest::newRow("no write") << coins << "m_iCoins \\+= 3;" << "return; m_iCoins += 3;" << gone;
        QTest::newRow("the right type") << load << "ReadHalf" << "ReadFloat" << fixed;
        QTest::newRow("nothing saved") << load << "[wr]\\.\\w+\\(\\w+\\);" << "" << gone;
        QTest::newRow("less saved") << load << "[wr]\\.\\w+\\(m_fB\\);" << "" << gone;
        QTest::newRow("a new list") << error << "m_aList;" << "m_aList = {};" << fixed;
        QTest::newRow("made when needed")
            << error << "m_aList.Insert" << "if (!m_aList) m_aList = {}; m_aList.Insert" << fixed;
        QTest::newRow("a return") << error << "m_aList.Insert" << "return; m_aList.Insert" << gone;
        QTest::newRow("a guard") << error << "m_aList.Insert" << "if (m_aList) m_aList.Insert" << gone;
        QTest::newRow("a print instead") << error << "m_aList.Insert\\(3\\)" << "Print(m_aList)" << gone;
        QTest::newRow("the attribute") << vote << "Attribute\\(" << "RplRpc(RplChannel.Reliable, RplRcver.Server"
                                       << fixed;
        QTest::newRow("no call") << vote << "Rpc\\(RpcAsk_Vote\\);" << "" << gone;
    }

    void aChangedScript()
    {
        QFETCH(QString, bundle);
        QFETCH(QString, pattern);
        QFETCH(QString, replacement);
        QFETCH(QString, answer);
        m_folder.write("new.c", QString(faulty).replace(QRegularExpression(pattern), replacement).toUtf8());
        const Outcome outcome =
            m_folder.run({"verify", "f/" + bundle + ".zip", "--fixed", "--mod", "new.c", "--runs", "20"});
        QCONTAINS(outcome.out + outcome.err.toUtf8(), answer);
        QCOMPARE(outcome.status, answer == "\nFixed." ? 0 : 1);
    }

    void aHuntsBundleIsAboutItsOneFault()
    {
        const QString name = "f/never-agrees-T.m_iCoins.zip";
        QStringList checks = columnOf(jsonIn(unzipped(m_folder.read(name)), members::findings)["findings"], "check");
        checks.removeDuplicates();
        QCOMPARE(checks, QStringList{"never-agrees"});
        QCONTAINS(m_folder.run({"verify", name, "--mod", "T.c"}).out, "Reproduced.");
    }

    void aNewRecordingIsJudgedByTheBundlesLimitsAndMustBeLongEnough()
    {
        const auto play = [](LogCase& game, int milliseconds, bool isFixed, const QString& more) {
            game.with("server.log", records("server", 0, milliseconds, 100, always("w=a ammo=1")))
                .with("c1.log", records("c1", 0, milliseconds, 100,
                                        [=](int time) { return time < 2000 || isFixed ? "w=a ammo=1" : "w=a ammo=7"; }))
                .with("profile.toml", "[[field]]\nname = 'ammo'\n" + more)
                .import();
        };
        LogCase game;
        play(game, 20'000, false, "replicated = true");
        game.space.run({"bundle", "x.wrec", "-o", "bug.zip"});
        const auto answer = [&](int milliseconds, bool isFixed, const QString& more) {
            play(game, milliseconds, isFixed, more);
            return QString(game.space.run({"verify", "bug.zip", "--fixed", "--against", "x.wrec"}).out)
                .trimmed()
                .section('\n', -1);
        };
        QCOMPARE(answer(20'000, false, "replicated = true\ntolerance = 100"), "Not fixed.");
        QCOMPARE(answer(20'000, false, ""), "Not fixed.");
        for (int milliseconds = 1500; milliseconds < 9000; milliseconds += 1000)
            QVERIFY2(answer(milliseconds, false, "replicated = true").startsWith("Not "),
                     qPrintable(QString::number(milliseconds)));
        QCOMPARE(answer(1500, true, "replicated = true"), "Not shown to be fixed.");
        QCOMPARE(answer(10'000, true, "replicated = true"), "Fixed.");
    }

    void aBundleFromTheMiddleOfAFaultHasItsFinding()
    {
        const TestFolder folder;
        folder.run({"run", "mounts-stale", "--set", "duration=8", "-o", "x.wrec"});
        folder.run({"bundle", "x.wrec", "--from", "0:04", "-o", "x.zip"});
        QCONTAINS(folder.run({"verify", "x.zip", "--fixed"}).out, "Not fixed.");
        QCONTAINS(folder.run({"verify", "x.zip"}).out, "Reproduced.");
    }

private:
    TestFolder m_folder;
};

WALKERSCOPE_TEST(FalseProofsTest)

} // namespace walkerscope::test::falseProofsTest

#include "FalseProofsTest.moc"
