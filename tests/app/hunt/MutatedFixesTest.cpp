// A change that only takes work away must never be called a fix, and every true fix must.

#include "app/hunt/proof/Verification.h"
#include "tests/support/Bundles.h"
#include "tests/support/Main.h"
#include "tests/support/ScriptRun.h"

#include <QDir>
#include <QJsonArray>

namespace walkerscope::test::mutatedFixesTest {
namespace {

struct Mutant {
    QString what;
    QByteArray source;
};

/// The example's scripts have one statement in a line, and a method's braces on lines of their own after one tab.
std::vector<Mutant> mutantsOf(const QByteArray& source)
{
    const QByteArrayList lines = source.split('\n');
    std::vector<Mutant> mutants;
    const auto add = [&](const char* what, qsizetype first, qsizetype count, const QByteArray& replacement) {
        mutants.push_back({QString("%1 at line %2").arg(what).arg(first + 1),
                           (lines.first(first) + QByteArrayList{replacement} + lines.mid(first + count)).join('\n')});
    };
    for (qsizetype open = lines.indexOf("\t{"); open >= 0; open = lines.indexOf("\t{", open + 1)) {
        const qsizetype close = lines.indexOf("\t}", open);
        const bool isVoid = lines[open - 1].contains("void ");
        add("an emptied method", open + 1, close - open - 1, isVoid ? "" : "return 0;");
        mutants.push_back({QString("a timer added at line %1").arg(open + 1),
                           (lines.first(open + 1) + QByteArrayList{"GetGame().GetCallqueue().CallLater(Idle, 60000);"} +
                            lines.mid(open + 1, close - open) + QByteArrayList{"void Idle() {}"} + lines.mid(close + 1))
                               .join('\n')});
        for (qsizetype line = open + 1; line < close; ++line) {
            if (lines[line].endsWith(';'))
                add("a deleted statement", line, 1, "{}");
            if (isVoid && QRegularExpression("^\t\t(?!else)\\w").match(lines[line]).hasMatch())
                add("an early return", line, 0, "return;");
        }
    }
    return mutants;
}

} // namespace

class MutatedFixesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        copyExampleMod(m_folder);
        m_found = m_folder.run({"hunt", "walker-mod/walker.toml", "--runs", "40", "-o", "found", "--json"})
                      .json()["found"]
                      .toArray();
    }

    void onlyATrueFixPasses_data()
    {
        QTest::addColumn<QString>("script");
        QTest::newRow("mounts-stale") << "WLK_Loadout.c";
        QTest::newRow("never-agrees") << "WLK_Shield.c";
        QTest::newRow("jump-replayed") << "WLK_Jump.c";
        QTest::newRow("collapse-side") << "WLK_Wreck.c";
    }

    void onlyATrueFixPasses()
    {
        QFETCH(QString, script);
        const QString check = QTest::currentDataTag();
        const QByteArray zip =
            m_folder.read(columnOf(m_found, "bundle").value(columnOf(m_found, "check").indexOf(check)));
        QVERIFY(!zip.isEmpty());
        const TestFolder folder;
        const auto verify = [&] {
            return verifyBundle(unzipped(zip), "bundle",
                                {.fixed = true,
                                 .runs = 24,
                                 .threads = 2,
                                 .scripts = {{folder.path("walker-mod/Scripts").toStdString(),
                                              folder.path("enforce/WKS_Record.c").toStdString()}}});
        };
        for (const QStringList& fixes : {QStringList{check}, exampleFixes}) {
            copyExampleMod(folder, fixes);
            const Verification fixed = verify();
            QVERIFY2(fixed.passed, toText(fixed).c_str());
        }

        copyExampleMod(folder);
        const QString path = "walker-mod/Scripts/Game/" + script;
        const std::vector<Mutant> mutants = mutantsOf(folder.read(path));
        QCOMPARE_GT(mutants.size(), 30);
        QStringList passed;
        for (const auto& [what, source] : mutants) {
            folder.write(path, source);
            if (verify().passed)
                passed << what;
        }
        QCOMPARE(passed.join("; "), "");
    }

private:
    TestFolder m_folder;
    QJsonArray m_found;
};

WALKERSCOPE_TEST(MutatedFixesTest)

} // namespace walkerscope::test::mutatedFixesTest

#include "MutatedFixesTest.moc"
