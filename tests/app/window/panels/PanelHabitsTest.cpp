// Right-click, copy and the keyboard in the panels, and the Events, Bookmarks and Live panels.

#include "app/window/dialogs/SweepDialog.h"
#include "inspector/views/panels/NetworkPanel.h"
#include "tests/app/window/panels/PanelWindow.h"

#include <QComboBox>
#include <QPushButton>
#include <QSpinBox>

namespace walkerscope::test::panelHabitsTest {

using namespace ui;

class PanelHabitsTest : public QObject {
    Q_OBJECT

private slots:
    void entitiesAndMachinesHaveMenus()
    {
        PanelWindow user;
        user.openRun("tour");
        user.goTo(1293);
        QVERIFY(user.rightClickRow("sceneList", "brute").contains("Frame in the viewport"));
        QCOMPARE(user.session().recording().entityName(user.session().entity()), "atlas");
        user.pick("Select");
        QCOMPARE(user.session().view().entity, "brute");
        user.rightClickRow("sceneList", "c1");
        user.pick("Show side by side");
        QCOMPARE(user.session().shownMachines().size(), 2);
        user.rightClickRow("sceneList", "c1");
        user.pick("Show only this machine");
        QCOMPARE(user.session().shownMachines(), std::vector{*user.session().recording().findMachine("c1")});
        user.clickRow("sceneList", "c1");
        QCONTAINS(user.copied(), "c1 40 ms");
    }

    void menusReachTheWindowsCommands()
    {
        PanelWindow user;
        user.openRun("tour");
        user.goTo(1293);
        user.rightClickRow("sceneList", "brute");
        user.pick("Show in the second State");
        const auto* table = user.find<QAbstractItemView>("secondStateTable");
        QVERIFY(table->isVisible());
        QCOMPARE(table->model()->headerData(0, Qt::Horizontal).toString(), "brute");
        user.command("only different values in the second");
        QVERIFY(user.find<QPushButton>("secondStateDifferent")->isChecked());
        user.rightClickRow("findingsList", "collapse-late");
        user.pick("Replay");
        QVERIFY(user.model().playback.isReplaying());
    }

    void theViewportHasAMenuUnlessItWasDragged()
    {
        PanelWindow user;
        user.openRun("double-tap");
        const State& state = *user.session().state(user.session().machine(), user.session().entity());
        const QPoint body = user.viewport().pixelOf(*state.get(fields::body::position) + Vec3{0, 5, 0})->toPoint();
        QVERIFY(user.rightClick(&user.viewport(), body).contains("Show in the second State"));
        user.pick("Machine server");
        user.pick("Copy the name");
        QCOMPARE(QApplication::clipboard()->text(), "server");
        user.drag(&user.viewport(), body, body + QPoint(60, 0), Qt::RightButton);
        QCOMPARE(user.menuEntries(), QStringList());
    }

    void eventsAreATable()
    {
        PanelWindow user;
        user.openRun("double-tap");
        user.showPanel("Events");
        user.choose("kindFilter", "jump.accepted");
        const QAbstractItemModel& table = *user.find<QAbstractItemView>("eventsList")->model();
        QCOMPARE(table.headerData(1, Qt::Horizontal).toString(), "Machine");
        user.clickRow("eventsList", "server");
        const QStringList cells = user.copied().split('\t');
        QCOMPARE(cells.size(), 5);
        QCOMPARE(cells[0] + cells[1] + cells[3], user.session().timeOf(user.playhead()) + "serveratlas");
        const Tick first = user.playhead();
        user.press("Down");
        QVERIFY(user.playhead() > first);
        user.rightClickRow("eventsList", "server");
        QVERIFY(user.playhead() > first);
        user.pick("Go to its tick");
        QCOMPARE(user.playhead(), first);
        QVERIFY(user.rightClickRow("whyList", "server").contains("Copy its id"));
        user.press("Escape");
        user.search("events", "zzz");
        QCONTAINS(user.label("eventsListHint"), "No event matches");
        user.search("scene", "zzz");
        QCOMPARE(user.rows("sceneList"), QStringList{"Nothing matches the search"});
    }

    void packetsAreReachedByKeysAndRightClick()
    {
        PanelWindow user;
        user.openRun("double-tap");
        user.showPanel("Network");
        auto* chart = user.find<NetworkPanel>("networkChart");
        chart->setFocus();
        user.press("Down Down Down");
        QVERIFY(user.session().focusedEvent().has_value());
        QCONTAINS(user.copied(), " → ");
        QVERIFY(user.rightClick(chart, chart->arrows().front().line.center().toPoint()).contains("Show why"));
        user.press("Escape");
    }

    void bookmarksAreListedEditedAndDeleted()
    {
        PanelWindow user;
        user.openRun("double-tap");
        user.showPanel("Bookmarks");
        QCONTAINS(user.rows("bookmarksList").join('|'), "Press M");
        QVERIFY(!user.find<QWidget>("bookmarkDelete")->isEnabled());
        for (const Tick tick : {30, 90}) {
            user.goTo(tick);
            user.click("bookmarkAdd");
            user.type(QString("note %1").arg(tick));
            user.press("Return");
        }
        user.clickRow("bookmarksList", "note 30");
        QCOMPARE(user.playhead(), 30);
        QCOMPARE(user.copied(), "note 30\n0:00.50 · tick 30");
        user.press("F2 Ctrl+A");
        user.type("better");
        user.press("Return");
        QCOMPARE(user.session().view().bookmarks.front().note, "better");
        user.rightClickRow("bookmarksList", "note 90");
        user.pick("Delete the bookmark");
        user.clickRow("bookmarksList", "better");
        user.press("Del");
        QVERIFY(user.session().view().bookmarks.empty());
    }

    void aMistakeLooksLikeOne()
    {
        PanelWindow user;
        user.openRun("double-tap");
        const auto looksWrong = [&] {
            return user.find<QLabel>("findResult")->palette().windowText().color() == Theme::current().error;
        };
        user.press("Ctrl+F");
        user.type("body.height > > ");
        user.press("Return");
        QVERIFY(looksWrong());
        user.fill("findEdit", "body.height > 9999");
        user.press("Return");
        QCOMPARE(user.label("findResult"), "No matches.");
        QVERIFY(!looksWrong());
    }

    void liveControlsShowMixedAndNeedTheSource()
    {
        PanelWindow user;
        user.folder().write("two.toml", R"(duration = 600
client = [{name = "a", latency_ms = 20}, {name = "b", latency_ms = 200}]
walker = [{name = "atlas"}])");
        user.open("two.toml");
        user.showPanel("Live");
        auto* latency = user.find<QSpinBox>("liveLatency");
        user.waitUntil("the links are shown", [&] { return latency->text() == "mixed"; });
        QCOMPARE(user.find<QSpinBox>("liveLoss")->text(), "0 % loss");
        user.choose("liveClient", "b");
        QCOMPARE(latency->text(), "200 ms");
        user.choose("liveClient", "All clients");
        user.fill("liveLatency", "80");
        user.press("Return");
        user.waitUntil("b has changed", [&] { return user.rows("sceneList").filter("80 ms").size() == 2; });
        user.choose("liveClient", "a");
        QCOMPARE(latency->text(), "80 ms");

        auto* pause = user.find<QPushButton>("livePause");
        QCOMPARE(pause->text(), "Pause simulation");
        for (const LinkState gone : {LinkState::Stale, LinkState::Ended}) {
            user.session().setLink(LinkState::Running, 1, {});
            QVERIFY(pause->isEnabled() && latency->isEnabled());
            user.session().setLink(gone, 1, {});
            QVERIFY(!pause->isEnabled() && !latency->isEnabled() &&
                    !user.window().findChild<QWidget*>("sendAction")->isEnabled());
        }
    }

    void everyControlHasANameAndATabStop()
    {
        PanelWindow user;
        user.openRun("collapse-late");
        int controls = 0;
        for (const char* name :
             {"scene", "findings", "events", "bookmarks", "state", "why", "network", "live", "timeline"}) {
            for (QWidget* widget : user.find<QWidget>(name + QString("Dock"))->findChildren<QWidget*>()) {
                const bool isControl = widget->inherits("QPushButton") || widget->inherits("QComboBox") ||
                                       widget->inherits("QSpinBox") || widget->inherits("QLineEdit") ||
                                       widget->inherits("QListView") || widget->inherits("QTableView");
                const bool isPart = widget->window() != &user.window() || widget->parent()->inherits("QComboBox") ||
                                    widget->parent()->inherits("QSpinBox");
                if (!isControl || isPart)
                    continue;
                ++controls;
                const auto* button = qobject_cast<QPushButton*>(widget);
                QVERIFY2(!widget->accessibleName().isEmpty() || (button && !button->text().isEmpty()),
                         qPrintable(widget->objectName()));
                QVERIFY2((widget->focusPolicy() & Qt::TabFocus) != 0, qPrintable(widget->objectName()));
            }
        }
        QVERIFY(controls > 30);
    }

    void aSweepIsCopiedAndSavedAsTheCommandWritesIt()
    {
        PanelWindow user;
        user.openRun("double-tap");
        user.command("sweep a value");
        auto* dialog = user.window().findChild<QDialog*>("sweepDialog");
        auto* copy = dialog->findChild<QWidget*>("sweepCopy");
        QVERIFY(!copy->isEnabled());
        dialog->findChild<QComboBox*>("sweepKey")->setCurrentText("tuning.jump.jet_up");
        dialog->findChild<QLineEdit*>("sweepValues")->setText("12,20");
        user.click(dialog->findChild<QWidget*>("sweepStart"));
        user.waitUntil("it has swept", [&] { return copy->isEnabled(); });
        user.click(copy);
        const QByteArray copied = QApplication::clipboard()->text().toUtf8();
        const QByteArray printed = user.folder()
                                       .run({"sweep", "double-tap", "--vary", "tuning.jump.jet_up=12,20", "--measure",
                                             "apex=max:body.height", "--machine", "server", "--format", "csv"})
                                       .out;
        QCOMPARE(copied.count('\n'), 3);
        QCOMPARE(copied.mid(copied.indexOf('\n')), printed.mid(printed.indexOf('\n')));
        user.click(dialog->findChild<QWidget*>("sweepSave"));
        user.chooseFile("out.csv");
        QCOMPARE(user.folder().read("out.csv"), copied);
        QVERIFY(!csvLineOf({Value(std::string("=1+1"))}).starts_with('='));
    }
};

WALKERSCOPE_WINDOW_TEST(PanelHabitsTest)

} // namespace walkerscope::test::panelHabitsTest

#include "PanelHabitsTest.moc"
