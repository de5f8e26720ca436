// Each check's explanation, in the command, the report and the docs.
#include "inspector/analysis/checks/Check.h"
#include "recordings/bundle/Bundle.h"
#include "tests/support/Program.h"

#include <QTest>

namespace walkerscope::test::explanationsTest {

class ExplanationsTest : public QObject {
    Q_OBJECT

private slots:
    void theCommandAndTheReportGiveTheChecksOwnText()
    {
        const TestFolder folder;
        const analysis::Explanation& explanation = analysis::explanationOf("collapse-late");
        folder.run({"run", "collapse-late", "-o", "late.wrec"});
        folder.run({"bundle", "late.wrec", "--finding", "1", "-o", "late.zip"});
        const Bundle bundle = readBundle(*openFile(folder.path("late.zip").toStdString()), "late.zip");
        for (const QString& shown : {QString(folder.run({"check", "--explain", "collapse-late"}).out),
                                     text(*bundle.member("report.md")), text(*bundle.member("report.html"))})
            QCONTAINS(shown, text(explanation.fix));
        const Outcome mistyped = folder.run({"check", "--explain", "colapse-late"});
        QCOMPARE(mistyped.status, 2);
        QCONTAINS(mistyped.err, "collapse-late");
    }

    /// WALKERSCOPE_PIN=1 writes the page anew.
    void theDocsAreMadeFromTheChecks()
    {
        std::string wanted =
            "# Findings\n\nWhat each check's findings mean, and how to fix them. [Checks](checks.md) says when "
            "each one fires.\n";
        for (const analysis::CheckInfo& check : analysis::allChecks()) {
            const analysis::Explanation& explanation = check.explanation;
            QVERIFY2(!explanation.title.empty() && !explanation.meaning.empty() && !explanation.fix.empty(),
                     check.name.c_str());
            wanted += fmt::format("\n## {}\n\n{}\n\n**How to fix it.** {}\n", check.name, explanation.meaning,
                                  explanation.fix);
        }
        const Path page = WALKERSCOPE_SOURCE_DIR "/docs/findings.md";
        if (qEnvironmentVariableIsSet("WALKERSCOPE_PIN"))
            writeFileWhole(page, wanted);
        QCOMPARE(text(readFile(page, wanted.size() * 2)), text(wanted));
    }
};

WALKERSCOPE_TEST(ExplanationsTest)

} // namespace walkerscope::test::explanationsTest

#include "ExplanationsTest.moc"
