// Hunt and Verify in the window.
#include "tests/support/MechMod.h"
#include "tests/support/TestWindow.h"

#include <QSpinBox>
#include <QTabWidget>

namespace walkerscope::test::proofPanelsTest {

using namespace ui;

namespace {

QString verdictOf(TestWindow& user)
{
    return user.find<QLabel>("verifyVerdict")->text();
}

} // namespace

class ProofPanelsTest : public QObject {
    Q_OBJECT

private slots:
    void aHuntsCaseOpensAndIsProvedFixed()
    {
        TestWindow user;
        user.openRun("double-tap");
        user.click("huntButton");
        user.fill("huntRuns", "30");
        user.click("submit");
        const Outcome command = user.folder().run({"hunt", "double-tap", "--runs", "30", "-o", "cases", "--json"});
        const Json found = Json::parse(command.out.toStdString()).at("found");
        QCOMPARE(user.rows("huntList").size(), found.size());
        for (qsizetype row = 0; row < std::ssize(found); ++row)
            QCONTAINS(user.rows("huntList")[row], qformat("{} · in {} run", found[row].at("check").get<std::string>(),
                                                          found[row].at("runs").get<int>()));

        user.clickRow("huntList", "jump-kind");
        QCOMPARE(user.tabTitles(), QStringList({"Start", "double-tap.wrec", "jump-kind.zip"}));
        user.click("tryFixButton");
        user.click("submit");
        QCONTAINS(user.find<QLabel>("complaint")->text(), "Change a setting");
        user.choose("rules", "hardened");
        user.click("submit");
        QCOMPARE(verdictOf(user), "Fixed.");
        QCONTAINS(user.find<QLabel>("verifyReasons")->text(), "of 200 variations. It never fired.");

        user.click("tryFixButton");
        user.fill("otherKeys", "seed=7");
        user.click("submit");
        QCOMPARE(verdictOf(user), "Not fixed.");
    }

    void aHuntCanBeCancelledAndKeepsItsCases()
    {
        TestWindow user;
        user.openRun("double-tap");
        HuntModel& hunts = user.model().hunts;
        hunts.start({.source = findScenario("double-tap"), .runs = 1'000'000});
        user.tab().layouts().reveal("hunt");
        user.waitUntil("a case is listed", [&] { return !user.rows("huntList").isEmpty(); });
        QCOMPARE(hunts.status(), HuntModel::Status::Running);
        user.click("cancelHunt");
        QCONTAINS(user.find<QLabel>("huntStatus")->text(), "Cancelled.");
        QVERIFY(exists(hunts.result().found.front().bundle));
    }

    void aColleaguesBundleShowsItsNoteAndIsConfirmed()
    {
        TestWindow user;
        user.record("collapse-late");
        user.folder().run(
            {"bundle", "collapse-late.wrec", "--finding", "1", "--note", "<b>It fell twice</b>", "-o", "bug.zip"});
        user.drop({"bug.zip"});
        QVERIFY(!user.find<QLabel>("reportNote")->visibleRegion().isEmpty());
        QCOMPARE(user.find<QLabel>("reportNote")->text(), "<b>It fell twice</b>");
        QCOMPARE(verdictOf(user), "Not verified yet.");
        user.click("verifyButton");
        QCOMPARE(verdictOf(user), "Reproduced.");

        // A verdict on other contents than those shown would mislead.
        user.folder().run({"bundle", "collapse-late.wrec", "--to", "30", "-o", "bug.zip", "--force"});
        user.click("verifyButton");
        QCONTAINS(user.find<QLabel>("verifyReasons")->text(), "has changed since it was opened");
    }

    void aFindingOfAPlainRecordingIsVerifiedAndTriedAgainstANewOne()
    {
        TestWindow user;
        user.record("collapse-late", {"rules=hardened"});
        QVERIFY(QFile::rename(user.folder().path("collapse-late.wrec"), user.folder().path("fixed.wrec")));
        user.openRun("collapse-late");
        user.clickRow("findingsList", "collapse-late");
        user.command("verify confirm");
        QCOMPARE(verdictOf(user), "Reproduced.");
        for (const auto& [file, verdict] : {std::pair("fixed.wrec", "Fixed."), {"collapse-late.wrec", "Not fixed."}}) {
            user.click("tryFixButton");
            user.showPanel("A new recording");
            user.fill("fixRecording", user.folder().path(file));
            user.click("submit");
            QCOMPARE(verdictOf(user), verdict);
        }
    }

    void aChangedModIsTried()
    {
        TestWindow user;
        copyExampleMod(user.folder());
        user.drop({"walker-mod/walker.toml"});
        user.clickRow("findingsList", "never-agrees");
        user.command("verify confirm");
        QCOMPARE(verdictOf(user), "Reproduced.");
        user.click("tryFixButton");
        user.click("submit");
        QCOMPARE(verdictOf(user), "Not fixed.");
        QCONTAINS(user.find<QLabel>("verifyQuestion")->text(), "never-agrees");
    }
};

WALKERSCOPE_WINDOW_TEST(ProofPanelsTest)

} // namespace walkerscope::test::proofPanelsTest

#include "ProofPanelsTest.moc"
