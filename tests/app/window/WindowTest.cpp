// Moving through a recording: keys, timeline, viewport, panels, and what the window remembers.

#include "inspector/model/DiskCache.h"
#include "inspector/model/NotesFile.h"
#include "tests/support/Main.h"
#include "tests/support/TestWindow.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QSurfaceFormat>
#include <QTableView>

namespace walkerscope::test::windowTest {

using namespace ui;

namespace {

class PaintCounter : public QObject {
public:
    PaintCounter() { qApp->installEventFilter(this); }

    bool eventFilter(QObject*, QEvent* event) override
    {
        count += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }

    int count = 0;
};

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void keysMoveThePlayhead()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        const std::pair<const char*, Tick> steps[] = {{"Right Right", 2}, {"Left", 1},       {"Shift+Right", 61},
                                                      {"End", 720},       {"Right", 720},    {"Shift+Left", 660},
                                                      {"Home Left", 0},   {"Ctrl+Right", 60}};
        for (const auto& [keys, tick] : steps) {
            tester.press(keys);
            QCOMPARE(tester.playhead(), tick);
        }

        tester.press("Ctrl+G");
        tester.type("9:00");
        tester.press("Return");
        QCONTAINS(tester.find<QLabel>("complaint")->text(), "tick 0 to 720");
        tester.press("Ctrl+A");
        tester.type("0:02.5");
        tester.press("Return");
        QCOMPARE(tester.playhead(), 150);
    }

    void playsEitherWayAndLoops()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        const Playback& playback = tester.model().playback;
        tester.press("Space");
        tester.waitUntil("it plays", [&] { return tester.playhead() > 5; });
        tester.press("K J");
        tester.waitUntil("it is back", [&] { return tester.playhead() == 0 && !playback.isPlaying(); });

        tester.goTo(100);
        tester.press("I Shift+Right O Ctrl+L");
        QCOMPARE(tester.session().view().range, (TickRange{100, 160}));
        TickRange seen;
        int wraps = 0;
        tester.session().onChange(Session::Playhead, &tester.window(), [&, before = tester.playhead()]() mutable {
            seen = seen.united({tester.playhead(), tester.playhead()});
            wraps += std::exchange(before, tester.playhead()) > tester.playhead() ? 1 : 0;
        });
        tester.press("L L L L L L");
        QCOMPARE(playback.speed(), 16.0);
        tester.waitUntil("it has looped", [&] { return wraps > 3; });
        tester.press("K");
        QCOMPARE_GE(seen.first, 100);
        QCOMPARE_LE(seen.last, 160);
    }

    void keysYieldToTextFieldsAndNeverClash()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        tester.press("Ctrl+F");
        tester.type("jkl mio 123");
        tester.press("Left Home");
        QCOMPARE(tester.find<QLineEdit>("findEdit")->text(), "jkl mio 123");
        QCOMPARE(tester.session().view(), ViewState());
        QVERIFY(!tester.model().playback.isPlaying());

        QSet<QString> taken{"W", "A", "S", "D", "Q", "E"};
        for (const QAction* action : tester.tab().menus().findChildren<QAction*>()) {
            const QString keys = action->shortcut().toString();
            QVERIFY2(keys.isEmpty() || !taken.contains(keys), qPrintable(keys));
            taken.insert(keys);
        }
        QCOMPARE_GT(taken.size(), 40);
    }

    void findsWhereAConditionHolds()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        tester.press("Ctrl+F");
        tester.type("body.hieght > 15");
        tester.press("Return");
        QCONTAINS(tester.find<QLabel>("findResult")->text(), "body.height");

        tester.fill("findEdit", "body.height > 15");
        tester.press("Return");
        QCONTAINS(tester.find<QLabel>("findResult")->text(), "1 of 3: atlas on c1");
        QCOMPARE_GT(tester.cells("body.height")[1].toDouble(), 15);
        tester.press("Left");
        QCOMPARE_LE(tester.cells("body.height")[1].toDouble(), 15);
        tester.press("F3 F3");
        QCONTAINS(tester.find<QLabel>("findResult")->text(), "2 of 3: atlas on server");
    }

    void theTimelineZoomsPansAndTakesPlots()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        Timeline& timeline = tester.tab().timeline();
        const QPoint point = tester.pointOf(300);
        tester.wheel(&timeline, point, 6, Qt::ControlModifier);
        QCOMPARE_LT(timeline.scale().span, 150);
        QCOMPARE(timeline.scale().tickAt(point.x()), 300);

        tester.drag(&timeline, tester.pointOf(300), tester.pointOf(280), Qt::MiddleButton);
        QCOMPARE(timeline.scale().tickAt(point.x()), 320);
        tester.drag(&timeline, tester.pointOf(330), tester.pointOf(310), Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(tester.session().view().range, (TickRange{310, 330}));

        tester.press("0");
        QCONTAINS(tester.laneAt("jump", 120), "burn");
        QCOMPARE(tester.playhead(), 0);

        tester.search("state", "jump.phase");
        const QAbstractItemModel* fields = tester.find<QAbstractItemView>("stateTable")->model();
        const std::unique_ptr<QMimeData> carried(fields->mimeData({fields->index(1, 0)}));
        QDragEnterEvent enter(point, Qt::CopyAction, carried.get(), Qt::LeftButton, {});
        QApplication::sendEvent(&timeline, &enter);
        QDropEvent drop(point, Qt::CopyAction, carried.get(), Qt::LeftButton, {});
        QApplication::sendEvent(&timeline, &drop);
        QCONTAINS(tester.laneAt("atlas jump.phase", 120), "burn");
    }

    void theCameraOrbitsZoomsAndComesBack()
    {
        TestWindow tester;
        tester.openRun("tour");
        const Camera& camera = tester.session().view().camera;
        const QPoint middle = tester.viewport().rect().center();
        tester.drag(&tester.viewport(), middle, middle + QPoint(100, 0));
        QCOMPARE(camera.yaw, Camera().yaw + 35);
        tester.wheel(&tester.viewport(), middle, -3);
        QVERIFY(camera.distance > Camera().distance);
        tester.drag(&tester.viewport(), middle, middle + QPoint(50, 0), Qt::RightButton);
        QVERIFY(camera.target != Camera().target);
        tester.press("T");
        QCOMPARE(camera.pitch, 89.0F);
        tester.press("T F");
        QCOMPARE(camera, Camera());
    }

    void everyLayerChangesThePicture()
    {
        TestWindow tester;
        tester.openRun("tour");
        tester.press("H");
        tester.wheel(&tester.viewport(), tester.viewport().rect().center(), -4);
        QSet<QString> idle;
        for (const auto& layer : allLayers())
            idle.insert(layer.name);
        // The simulation has none of these; WorldWindowTest does.
        idle -= {layers::shapes.name, layers::trails.name, layers::eventMarks.name};
        // A charge, a rocket in flight, and the beam with the braking burn and the collapse.
        for (const auto& [tick, walker] : {std::pair(245, "mule"), {730, "atlas"}, {1293, "atlas"}, {1293, "scout"}}) {
            tester.clickRow("sceneList", walker);
            tester.goTo(tick);
            for (const QString& name : idle.values()) {
                const QImage before = tester.viewport().grab().toImage();
                tester.find<QAction>(name)->trigger();
                if (tester.viewport().grab().toImage() != before)
                    idle.remove(name);
                tester.find<QAction>(name)->trigger();
            }
        }
        QCOMPARE(idle.values().join(' '), "");
    }

    void theChosenMachineComesIntoViewAmongMany()
    {
        TestWindow tester({1366, 768});
        tester.folder().write("many.toml", R"(duration = 1
client = [{name = "a"}, {name = "b"}, {name = "c"}, {name = "d"}, {name = "last"}]
walker = [{name = "atlas"}])");
        tester.openRun("many.toml");
        const auto* table = tester.find<QTableView>("stateTable");
        QCOMPARE_GT(table->columnViewportPosition(6), table->viewport()->width());
        tester.command("machine last");
        QCOMPARE_LE(table->columnViewportPosition(6) + table->columnWidth(6), table->viewport()->width());
        QVERIFY(tester.find<QWidget>("machine last")->isVisible());
    }

    void aCardFoldsPinsAndPointsAtItsPart()
    {
        TestWindow tester;
        tester.openRun("tour");
        tester.goTo(1293);
        Card& card = *tester.tab().viewportArea().card(instruments::loadout);
        tester.hover(&card, {100, 100});
        QCOMPARE(tester.session().highlight().part, WalkerPart::Hardpoint);

        tester.click(&card, QPoint(card.width() - 14, Card::titleHeight / 2));
        tester.clickRow("sceneList", "brute");
        QCOMPARE(tester.session().view().entity, "brute");
        QCONTAINS(card.text(), "17958947");

        tester.click(&card, QPoint(40, Card::titleHeight / 2));
        QCOMPARE(card.height(), Card::titleHeight);
    }

    void itemModelsKeepQtsRules()
    {
        TestWindow tester;
        tester.tab();
        for (const char* name : {"sceneList", "findingsList", "eventsList", "whyList", "stateTable"})
            new QAbstractItemModelTester(tester.find<QAbstractItemView>(name)->model(), &tester.window());
        tester.openRun("late-joiners");
        tester.press("F4 F4");
        QCOMPARE_GT(tester.rows("whyList").size(), 2);
        tester.search("scene", "c1");
        QCOMPARE(tester.rows("sceneList").filter("c2"), QStringList());
        tester.search("state", "wreck");
        tester.showPanel("Events");
        const qsizetype all = tester.rows("eventsList").size();
        tester.search("events", "stream");
        QVERIFY(!tester.rows("eventsList").isEmpty() && tester.rows("eventsList").size() < all);

        tester.open("double-tap");
        tester.waitUntil("it grows", [&] { return tester.lastTick() > 80; });
    }

    void ofManySeeksOnlyTheLastIsDrawnAndThenNothing()
    {
        TestWindow tester;
        tester.openRun("tour");
        tester.viewport().setAlwaysSmooth(true);
        tester.clickTimeline(100);
        const int before = tester.viewport().pictureCount();
        for (Tick tick = 200; tick <= 1200; tick += 10)
            tester.session().seek(tick);
        tester.settle();
        QCOMPARE(tester.viewport().pictureCount(), before + 1);

        tester.viewport().setAlwaysSmooth(false);
        PaintCounter paints;
        tester.waitUntil("a second passes without painting", [&] {
            paints.count = 0;
            QTest::qWait(1000);
            return paints.count == 0;
        });
    }

    void bookmarksStayBesideTheRecording()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        const QByteArray recording = tester.folder().read("double-tap.wrec");
        tester.goTo(200);
        tester.press("M");
        tester.type("<b>apex</b> & 頂点");
        tester.press("Return");

        tester.restart();
        tester.command("recent double-tap");
        tester.command("bookmark 頂点");
        QCOMPARE(tester.playhead(), 200);
        QCOMPARE(tester.session().view().bookmarks, (std::vector<Bookmark>{{200, "<b>apex</b> & 頂点"}}));
        QCOMPARE(tester.folder().read("double-tap.wrec"), recording);
    }

    void twoWindowsKeepEachOthersBookmarks()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        const Path file = tester.session().source().file;
        Preferences none({});
        RunModel other(none, {});
        other.sources.open(readFileInput(file));
        const auto mark = [](Session& session, const std::vector<Bookmark>& bookmarks) {
            session.edit(Session::Marks, [&](ViewState& view) { view.bookmarks = bookmarks; });
        };

        mark(tester.session(), {{10, "first"}, {30, "dip"}});
        mark(other.session, {{20, "second"}, {30, "burn"}});
        QCOMPARE(other.session.view().bookmarks,
                 (std::vector<Bookmark>{{10, "first"}, {20, "second"}, {30, "dip / burn"}}));
        // A bookmark that one window removes stays removed, but another window's note at that tick is kept.
        mark(tester.session(), {});
        mark(other.session, {{10, "first"}, {20, "edited"}, {30, "dip / burn"}});
        QCOMPARE(loadNotes(file)->bookmarks, (std::vector<Bookmark>{{20, "edited"}, {30, "dip / burn"}}));
    }

    void theViewportAsksForDesktopOpenGl()
    {
        QCOMPARE(QSurfaceFormat::defaultFormat().renderableType(), QSurfaceFormat::OpenGL);
    }

    void themeAndLayoutAreRemembered()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        tester.command("theme light");
        tester.command("panels why");
        tester.press("H");

        tester.restart();
        tester.open("double-tap.wrec");
        QCOMPARE(&Theme::current(), &Theme::light());
        QCOMPARE_GT(tester.window().picture().toImage().pixelColor(2, 2).lightness(), 200);
        QVERIFY(tester.find<QDockWidget>("whyDock")->isHidden());
        QCOMPARE(tester.tab().viewportArea().folded().size(), 4);
        tester.command("reset layout");
        QVERIFY(tester.find<QDockWidget>("whyDock")->isVisible());
    }

    void aPanelIsNamedOnce()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        const auto hasTitle = [&](const char* name) {
            QCoreApplication::processEvents();
            return tester.window().findChild<QDockWidget*>(name)->titleBarWidget()->sizeHint().height() > 10;
        };
        QVERIFY(!hasTitle("findingsDock"));
        tester.command("panels events");
        tester.command("panels bookmarks");
        QVERIFY(hasTitle("findingsDock"));

        // Close the window, which is its state when --save-screenshot runs.
        tester.window().close();
        QVERIFY(!hasTitle("stateDock"));
    }

    void settingsOfVersion1Open()
    {
        TestWindow tester;
        const QString settings = "config/walkerscope/walkerscope.ini";
        QFile sample(WALKERSCOPE_SOURCE_DIR "/recordings/samples/version-1.ini");
        QVERIFY(sample.open(QIODevice::ReadOnly));
        tester.restart([&] { tester.folder().write(settings, sample.readAll()); });
        tester.tab();
        QCOMPARE(&Theme::current(), &Theme::light());
        QVERIFY(tester.find<QDockWidget>("whyDock")->isHidden());
        QVERIFY(tester.find<QDockWidget>("sceneDock")->isVisible());
        QCOMPARE(tester.tab().viewportArea().folded(), QStringList{"shield"});
        QCOMPARE(tester.window().preferences().recent(), QStringList({"/runs/b, später.wrec", "/runs/a.zip"}));
    }

    void badInputLeavesWhatIsOpen()
    {
        TestWindow tester;
        tester.openRun("double-tap");
        tester.folder().write("typo.toml", "duraton = 3\n");
        tester.drop({"typo.toml"});
        QCONTAINS(tester.notice(), "typo.toml:1");
        QCOMPARE(tester.source(), "File double-tap.wrec");
    }
};

WALKERSCOPE_WINDOW_TEST(WindowTest)

} // namespace walkerscope::test::windowTest

#include "WindowTest.moc"
