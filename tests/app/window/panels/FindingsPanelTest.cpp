// The Findings panel, and what the other panels show when a finding is selected.

#include "inspector/analysis/questions/Causes.h"
#include "inspector/model/items/StateItems.h"
#include "inspector/model/items/WhyItems.h"
#include "inspector/views/panels/Panels.h"
#include "sim/scenario/BuiltIns.h"
#include "tests/app/window/panels/PanelWindow.h"
#include "tests/support/TestRun.h"

#include <QPushButton>
#include <QSignalSpy>

namespace walkerscope::test::findingsPanelTest {

using namespace ui;

namespace {

analysis::Finding findingAt(Tick tick, const char* check, const char* machine, const char* message)
{
    return {.check = check, .tick = tick, .machine = machine, .entity = "atlas", .message = message};
}

void openWithThreeFindings(PanelWindow& user)
{
    user.openRun("double-tap");
    user.model().checks.adopt({.findings = {findingAt(10, "desync", "c1", "heat is <b>84</b>"),
                                            findingAt(20, "non-finite", "server", "speed is NaN"),
                                            findingAt(30, "desync", "c1", "ammo is 3")}});
}

void verifyReplayAndLane(PanelWindow& user)
{
    const Session& session = user.session();
    const analysis::Finding& finding = *session.focusedFinding();
    const TickRange replay = session.fault()->replayTicks();
    QVERIFY(replay.first < finding.tick && finding.tick < replay.last);
    QVERIFY(replay.length() < 11 * session.header().tickRate);
    const auto lane = std::ranges::find(user.lanes().lanes(), true, &Lane::isFaulty);
    QVERIFY(lane != user.lanes().lanes().end());
    QCOMPARE(session.nameOf(lane->machine), text(finding.machine));
    QVERIFY(user.lanes().scrollArea().contains(user.lanes().rectOf(*lane)));
}

void verifyWrongCell(PanelWindow& user)
{
    const Session& session = user.session();
    const FieldInfo* wrong = session.fault()->firstWrongField();
    QCOMPARE(wrong != nullptr,
             analysis::explanationOf(session.focusedFinding()->check).marks != analysis::Explanation::Nothing);
    if (!wrong)
        return;
    auto* table = user.find<QAbstractItemView>("stateTable");
    const auto& items = *static_cast<StateItems*>(table->model());
    const QModelIndex selected = table->selectionModel()->selectedRows().value(0);
    QVERIFY(selected.isValid() && items.fieldAt(selected.row()) == wrong);
    int column = 1;
    while (items.machineAt(column) != session.machine())
        ++column;
    const QModelIndex cell = selected.siblingAtColumn(column);
    QVERIFY2(items.cellAt(cell).standing == Standing::Faulty,
             qPrintable(text(wrong->name) + " is " + cell.data().toString()));
    QVERIFY(table->viewport()->rect().contains(table->visualRect(cell)));
    const QColor painted =
        table->viewport()->grab().toImage().pixelColor(table->visualRect(cell).topLeft() + QPoint(2, 1));
    QVERIFY2(painted.red() > painted.blue(), qPrintable(painted.name()));
}

void verifyWholeChain(PanelWindow& user)
{
    const Recording& recording = user.session().recording();
    auto* view = user.find<QAbstractItemView>("whyList");
    const auto& items = *static_cast<WhyItems*>(view->model());
    const auto event = recording.event(user.session().focusedFinding()->event);
    const auto causes = event ? static_cast<int>(analysis::causesOf(recording, *event).events.size()) : 0;
    QCOMPARE(std::ranges::count(items.rows(), Row::Step, &Row::mark), causes);
    QVERIFY(items.rowCount() > 1);
    // The panel has room for this many on a small screen.
    if (causes > 0 && causes <= 4 && items.lastCauseRow() == causes - 1)
        QVERIFY(view->viewport()->rect().contains(view->visualRect(items.index(0)) |
                                                  view->visualRect(items.index(causes - 1))));
}

} // namespace

class FindingsPanelTest : public QObject {
    Q_OBJECT

private slots:
    void everyBuiltInBugShowsItself_data()
    {
        QTest::addColumn<QString>("scenario");
        for (const sim::BuiltInScenario& builtIn : sim::builtInScenarios()) {
            // The sandbox runs for an hour, and nothing happens in it.
            if (const std::string name(builtIn.name); name != "sandbox" && !TestRun(name).verdict().findings.empty())
                QTest::addRow("%s", name.c_str()) << text(name);
        }
    }

    void everyBuiltInBugShowsItself()
    {
        QFETCH(QString, scenario);
        PanelWindow user({1366, 768});
        user.openRun(scenario);
        const std::vector<analysis::Finding> findings = user.session().verdict().findings;
        QVERIFY(!findings.empty());
        for (const analysis::Finding& finding : findings) {
            user.search("state", "nothing-like-a-field");
            user.clickRow("findingsList", user.session().timeOf(finding.tick) + ' ' + text(finding.message));
            user.catchUp();
            QVERIFY(user.session().focusedFinding() == finding);
            verifyReplayAndLane(user);
            verifyWrongCell(user);
            verifyWholeChain(user);
        }
    }

    void theSelectedFindingExplainsItselfAndOffersButtons()
    {
        PanelWindow user;
        user.openRun("collapse-late");
        QVERIFY(!user.find<QWidget>("findingReplay")->isVisible());
        user.clickRow("findingsList", "joined late");
        const QString copied = user.copied();
        const analysis::Explanation& explanation = analysis::explanationOf("collapse-late");
        QCONTAINS(copied, "collapse-late · ");
        QCONTAINS(copied, "What it means: " + text(explanation.meaning));
        QCONTAINS(copied, "How to fix it: " + text(explanation.fix));
        const QSignalSpy commands(&user.session(), &Session::commandWanted);
        user.click("findingReplay");
        QCOMPARE(commands.at(0).at(0).toString(), "replay");
    }

    void aKnownFindingIsStillCounted()
    {
        PanelWindow user;
        openWithThreeFindings(user);
        user.clickRow("findingsList", "NaN");
        user.press("Tab Tab Tab");
        QCOMPARE(QApplication::focusWidget()->objectName(), "findingKnown");
        user.press("Space");
        QVERIFY(!user.model().playback.isPlaying());
        QCOMPARE(user.rows("findingsList").first(), "3 findings, 1 known");
        QCOMPARE(user.rows("findingsList").filter("· known").size(), 1);
        QCOMPARE(user.find<QPushButton>("findingKnown")->text(), "Mark as new");
        QCONTAINS(user.copied(), "NaN");
        user.rightClickRow("findingsList", "NaN");
        user.pick("Mark as new");
        QVERIFY(user.session().view().known.empty());
        QCOMPARE(user.rows("findingsList").size(), 3);
    }

    void findingsAreFilteredAndGrouped()
    {
        PanelWindow user;
        openWithThreeFindings(user);
        user.search("findings", "desync ammo");
        QCOMPARE(user.rows("findingsList").size(), 2);
        QCOMPARE(user.rows("findingsList").first(), "1 of 3 findings");
        user.search("findings", "zzz");
        QCOMPARE(user.rows("findingsList"), QStringList{"No finding matches the filter"});
        user.press("F4");
        QCOMPARE(user.rows("findingsList").size(), 3);

        user.choose("findingsGrouping", "By machine");
        QCOMPARE(user.rows("findingsList").value(0), "c1 2");
        QCOMPARE(user.rows("findingsList").value(3), "server 1");
        user.clickRow("findingsList", "c1 2");
        QCOMPARE(user.rows("findingsList").value(1), "server 1");
        user.press("Down Down");
        QCOMPARE(user.playhead(), 20);
    }

    void aSmallPanelShowsAllItsButtons()
    {
        PanelWindow user;
        user.openRun("collapse-late");
        const std::unique_ptr<QWidget> panel(makeFindingsPanel(user.session()));
        panel->resize(230, 250);
        panel->show();
        QVERIFY(QTest::qWaitForWindowExposed(panel.get()));
        user.session().focusOn(user.session().verdict().findings.front());
        QCOMPARE(panel->size(), QSize(230, 250));
        for (const char* name : {"findingReplay", "findingVerify", "findingKnown"}) {
            const auto* button = panel->findChild<QWidget*>(name);
            QVERIFY2(button->isVisible() && button->parentWidget()->rect().contains(button->geometry()), name);
        }
    }
};

WALKERSCOPE_WINDOW_TEST(FindingsPanelTest)

} // namespace walkerscope::test::findingsPanelTest

#include "FindingsPanelTest.moc"
