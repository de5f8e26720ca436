// The State panel's choices, figures and columns.

#include "inspector/model/items/StateItems.h"
#include "inspector/model/text/FieldText.h"
#include "inspector/views/panels/Panels.h"
#include "tests/app/window/panels/PanelWindow.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QSignalSpy>
#include <QTableView>

namespace walkerscope::test::statePanelTest {

using namespace ui;

class StatePanelTest : public QObject {
    Q_OBJECT

private slots:
    void differentAndChangedFollowThePlayhead()
    {
        PanelWindow user;
        user.openRun("collapse-side");
        const QAbstractItemModelTester rules(user.find<QAbstractItemView>("stateTable")->model());
        user.search("state", "wreck");
        user.click("stateDifferent");
        QCOMPARE(user.rows("stateTable"), QStringList());
        QCONTAINS(user.label("stateTableHint"), "No value differs");
        user.clickRow("findingsList", "collapse-side");
        user.catchUp();
        QVERIFY(user.rows("stateTable").contains("wreck.side") && !user.rows("stateTable").contains("wreck.state"));

        user.click("stateChanged");
        user.press("Shift+Right");
        QVERIFY(user.rows("stateTable").contains("wreck.time") && !user.rows("stateTable").contains("wreck.side"));
        user.search("state", "zzz");
        QCOMPARE(user.label("stateTableHint"), "No field matches the search.");
    }

    void aFieldIsPinnedCopiedAndFollowed()
    {
        PanelWindow user;
        user.openRun("jump-kind");
        user.search("state", "jump.number");
        user.rightClickRow("stateTable", "number", 1);
        user.pick("Go to its next change");
        QCOMPARE(user.cells("jump.number").mid(0, 2), (QStringList{"1", "→0"}));
        const Tick first = user.playhead();
        QCOMPARE(user.copied(), "atlas jump.number: server 1, c1 0");
        user.press("Right Right");
        user.rightClickRow("stateTable", "number");
        user.pick("Go to its previous change");
        QCOMPARE(user.playhead(), first);

        user.rightClickRow("stateTable", "number");
        user.pick("Pin");
        user.search("state", "");
        user.click("statePinned");
        QCOMPARE(user.rows("stateTable"), QStringList{"jump.number"});
        user.rightClickRow("stateTable", "number");
        user.pick("Unpin");
        QCONTAINS(user.label("stateTableHint"), "No field is pinned");
    }

    void figuresKeepTheirDecimalsAndUnits()
    {
        const FieldInfo angle{.unit = "deg"};
        QCOMPARE(steadyTextOf(18.0F, angle) + unitSuffixOf(angle), "18.0°");
        QCOMPARE(steadyTextOf(-0.001F, angle), "0.0");
        const FieldInfo watch{.id = builtinFieldCount, .unit = "m"};
        QCOMPARE(steadyTextOf(2.5, watch) + unitSuffixOf(watch), "2.500 m");
        QCOMPARE(steadyTextOf(0.00004, watch), "4.0e-05");
        QCOMPARE(steadyTextOf(std::int64_t{9007199254740993}, watch), "9007199254740993");
    }

    void bookkeepingComesLastUnlessItIsUsed()
    {
        PanelWindow user;
        user.openRun("double-tap");
        QStringList rows = user.rows("stateTable");
        QVERIFY(rows.indexOf("loadout.swapCounter.0") > rows.indexOf("bookkeeping") &&
                rows.indexOf("bookkeeping") > rows.indexOf("body"));
        user.openRun("field-swap");
        QVERIFY(!user.rows("stateTable").filter(QRegularExpression("^swapCounter")).isEmpty());
    }

    void theSecondStateStaysOnItsEntityAndCutsNoName()
    {
        PanelWindow user;
        user.openRun("tour");
        const std::unique_ptr<QWidget> panel(makeStatePanel(user.session(), StatePanel::Second));
        panel->resize(420, 400);
        panel->show();
        QVERIFY(QTest::qWaitForWindowExposed(panel.get()));
        auto* table = panel->findChild<QTableView*>("secondStateTable");
        const auto shownEntity = [table] { return table->model()->headerData(0, Qt::Horizontal).toString(); };
        auto* chooser = panel->findChild<QComboBox*>("secondStateEntity");
        QCOMPARE(shownEntity(), "atlas");
        QTest::keyClicks(chooser, "b");
        QCOMPARE(shownEntity(), "brute");
        QCOMPARE(user.session().recording().entityName(user.session().entity()), "atlas");
        for (const QString& name : static_cast<StateItems*>(table->model())->names())
            QVERIFY2(table->fontMetrics().horizontalAdvance(name) + 18 <= table->columnWidth(0), qPrintable(name));
    }

    void aHiddenPanelDoesNoWorkAndCatchesUp()
    {
        PanelWindow user;
        user.openRun("jump-kind");
        user.search("state", "jump");
        user.click("stateChanged");
        user.showPanel("Network");
        const QAbstractItemModel* model = user.find<QAbstractItemView>("stateTable")->model();
        const QSignalSpy changes(model, &QAbstractItemModel::dataChanged);
        const QSignalSpy insertions(model, &QAbstractItemModel::rowsInserted);
        user.session().seek(user.session().verdict().findings.front().tick);
        QCOMPARE(changes.size() + insertions.size(), 0);
        user.showPanel("State");
        QVERIFY(user.rows("stateTable").contains("jump.number"));
    }
};

WALKERSCOPE_WINDOW_TEST(StatePanelTest)

} // namespace walkerscope::test::statePanelTest

#include "StatePanelTest.moc"
