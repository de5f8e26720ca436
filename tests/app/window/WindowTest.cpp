// Moving through a recording: keys, timeline, viewport, panels, and what the window remembers.

#include "inspector/model/Cache.h"
#include "tests/support/Desk.h"
#include "tests/support/Main.h"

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
        Desk desk;
        desk.openRun("double-tap");
        const std::pair<const char*, Tick> steps[] = {{"Right Right", 2}, {"Left", 1},       {"Shift+Right", 61},
                                                      {"End", 720},       {"Right", 720},    {"Shift+Left", 660},
                                                      {"Home Left", 0},   {"Ctrl+Right", 60}};
        for (const auto& [keys, tick] : steps) {
            desk.press(keys);
            QCOMPARE(desk.playhead(), tick);
        }

        desk.press("Ctrl+G");
        desk.type("9:00");
        desk.press("Return");
        QCONTAINS(desk.find<QLabel>("complaint")->text(), "tick 0 to 720");
        desk.press("Ctrl+A");
        desk.type("0:02.5");
        desk.press("Return");
        QCOMPARE(desk.playhead(), 150);
    }

    void playsEitherWayAndLoops()
    {
        Desk desk;
        desk.openRun("double-tap");
        const Playback& playback = desk.bench().playback;
        desk.press("Space");
        desk.waitUntil("it plays", [&] { return desk.playhead() > 5; });
        desk.press("K J");
        desk.waitUntil("it is back", [&] { return desk.playhead() == 0 && !playback.isPlaying(); });

        desk.goTo(100);
        desk.press("I Shift+Right O Ctrl+L");
        QCOMPARE(desk.session().view().range, (TickRange{100, 160}));
        TickRange seen;
        int wraps = 0;
        desk.session().onChange(Session::Playhead, &desk.window(), [&, before = desk.playhead()]() mutable {
            seen = seen.united({desk.playhead(), desk.playhead()});
            wraps += std::exchange(before, desk.playhead()) > desk.playhead() ? 1 : 0;
        });
        desk.press("L L L L L L");
        QCOMPARE(playback.speed(), 16.0);
        desk.waitUntil("it has looped", [&] { return wraps > 3; });
        desk.press("K");
        QVERIFY(seen.first >= 100 && seen.last <= 160);
    }

    void keysYieldToTextFieldsAndNeverClash()
    {
        Desk desk;
        desk.openRun("double-tap");
        desk.press("Ctrl+F");
        desk.type("jkl mio 123");
        desk.press("Left Home");
        QCOMPARE(desk.find<QLineEdit>("findEdit")->text(), "jkl mio 123");
        QCOMPARE(desk.session().view(), ViewState());
        QVERIFY(!desk.bench().playback.isPlaying());

        QSet<QString> taken{"W", "A", "S", "D", "Q", "E"};
        for (const QAction* action : desk.window().findChildren<QAction*>()) {
            const QString keys = action->shortcut().toString();
            QVERIFY2(keys.isEmpty() || !taken.contains(keys), qPrintable(keys));
            taken.insert(keys);
        }
        QVERIFY(taken.size() > 40);
    }

    void findsWhereAConditionHolds()
    {
        Desk desk;
        desk.openRun("double-tap");
        desk.press("Ctrl+F");
        desk.type("body.hieght > 15");
        desk.press("Return");
        QCONTAINS(desk.find<QLabel>("findResult")->text(), "body.height");

        desk.fill("findEdit", "body.height > 15");
        desk.press("Return");
        QCONTAINS(desk.find<QLabel>("findResult")->text(), "1 of 3: atlas on c1");
        QVERIFY(desk.cells("body.height")[1].toDouble() > 15);
        desk.press("Left");
        QVERIFY(desk.cells("body.height")[1].toDouble() <= 15);
        desk.press("F3 F3");
        QCONTAINS(desk.find<QLabel>("findResult")->text(), "2 of 3: atlas on server");
    }

    void theTimelineZoomsPansAndTakesPlots()
    {
        Desk desk;
        desk.openRun("double-tap");
        Timeline& timeline = desk.window().timeline();
        const QPoint point = desk.pointOf(300);
        desk.wheel(&timeline, point, 6, Qt::ControlModifier);
        QVERIFY(timeline.scale().span < 150);
        QCOMPARE(timeline.scale().tickAt(point.x()), 300);

        desk.drag(&timeline, desk.pointOf(300), desk.pointOf(280), Qt::MiddleButton);
        QCOMPARE(timeline.scale().tickAt(point.x()), 320);
        desk.drag(&timeline, desk.pointOf(330), desk.pointOf(310), Qt::LeftButton, Qt::ShiftModifier);
        QCOMPARE(desk.session().view().range, (TickRange{310, 330}));

        desk.press("0");
        QCONTAINS(desk.laneAt("jump", 120), "burn");
        QCOMPARE(desk.playhead(), 0);

        desk.search("state", "jump.phase");
        const QAbstractItemModel* fields = desk.find<QAbstractItemView>("stateTable")->model();
        const std::unique_ptr<QMimeData> carried(fields->mimeData({fields->index(1, 0)}));
        QDragEnterEvent enter(point, Qt::CopyAction, carried.get(), Qt::LeftButton, {});
        QApplication::sendEvent(&timeline, &enter);
        QDropEvent drop(point, Qt::CopyAction, carried.get(), Qt::LeftButton, {});
        QApplication::sendEvent(&timeline, &drop);
        QCONTAINS(desk.laneAt("atlas jump.phase", 120), "burn");
    }

    void theCameraOrbitsZoomsAndComesBack()
    {
        Desk desk;
        desk.openRun("tour");
        const Camera& camera = desk.session().view().camera;
        const QPoint middle = desk.viewport().rect().center();
        desk.drag(&desk.viewport(), middle, middle + QPoint(100, 0));
        QCOMPARE(camera.yaw, Camera().yaw + 35);
        desk.wheel(&desk.viewport(), middle, -3);
        QVERIFY(camera.distance > Camera().distance);
        desk.drag(&desk.viewport(), middle, middle + QPoint(50, 0), Qt::RightButton);
        QVERIFY(camera.target != Camera().target);
        desk.press("T");
        QCOMPARE(camera.pitch, 89.0F);
        desk.press("T F");
        QCOMPARE(camera, Camera());
    }

    void everyLayerChangesThePicture()
    {
        Desk desk;
        desk.openRun("tour");
        desk.press("H");
        desk.wheel(&desk.viewport(), desk.viewport().rect().center(), -4);
        QSet<QString> idle;
        for (const auto& layer : layerNames)
            idle.insert(layer.first);
        // A charge, a rocket in flight, and the beam with the braking burn and the collapse.
        for (const auto& [tick, walker] : {std::pair(245, "mule"), {730, "atlas"}, {1293, "atlas"}, {1293, "scout"}}) {
            desk.clickRow("sceneList", walker);
            desk.goTo(tick);
            for (const QString& name : idle.values()) {
                const QImage before = desk.viewport().grab().toImage();
                desk.find<QAction>(name)->trigger();
                if (desk.viewport().grab().toImage() != before)
                    idle.remove(name);
                desk.find<QAction>(name)->trigger();
            }
        }
        QCOMPARE(idle.values().join(' '), "");
    }

    void theChosenMachineComesIntoViewAmongMany()
    {
        Desk desk({1366, 768});
        desk.folder().write("many.toml", R"(duration = 1
client = [{name = "a"}, {name = "b"}, {name = "c"}, {name = "d"}, {name = "last"}]
walker = [{name = "atlas"}])");
        desk.openRun("many.toml");
        const auto* table = desk.find<QTableView>("stateTable");
        QVERIFY(table->columnViewportPosition(6) > table->viewport()->width());
        desk.command("machine last");
        QVERIFY(table->columnViewportPosition(6) + table->columnWidth(6) <= table->viewport()->width());
        QVERIFY(desk.find<QWidget>("machine last")->isVisible());
    }

    void aCardFoldsPinsAndPointsAtItsPart()
    {
        Desk desk;
        desk.openRun("tour");
        desk.goTo(1293);
        Card& card = desk.window().stage().card(Instrument::Loadout);
        desk.hover(&card, {100, 100});
        QCOMPARE(desk.session().highlight().part, Highlight::Hardpoint);

        desk.click(&card, QPoint(card.width() - 14, Card::titleHeight / 2));
        desk.clickRow("sceneList", "brute");
        QCOMPARE(desk.session().view().entity, "brute");
        QCONTAINS(card.text(), "17958947");

        desk.click(&card, QPoint(40, Card::titleHeight / 2));
        QCOMPARE(card.height(), Card::titleHeight);
    }

    void itemModelsKeepQtsRules()
    {
        Desk desk;
        for (const char* name : {"sceneList", "findingsList", "eventsList", "whyList", "stateTable"})
            new QAbstractItemModelTester(desk.find<QAbstractItemView>(name)->model(), &desk.window());
        desk.openRun("late-joiners");
        desk.press("F4 F4");
        QVERIFY(desk.rows("whyList").size() > 2);
        desk.search("scene", "c1");
        QCOMPARE(desk.rows("sceneList").filter("c2"), QStringList());
        desk.search("state", "wreck");
        desk.showPanel("Events");
        const qsizetype all = desk.rows("eventsList").size();
        desk.search("events", "stream");
        QVERIFY(!desk.rows("eventsList").isEmpty() && desk.rows("eventsList").size() < all);

        desk.open("double-tap");
        desk.waitUntil("it grows", [&] { return desk.lastTick() > 80; });
    }

    void ofManySeeksOnlyTheLastIsDrawnAndThenNothing()
    {
        Desk desk;
        desk.openRun("tour");
        desk.viewport().setAlwaysSmooth(true);
        desk.clickTimeline(100);
        const int before = desk.viewport().pictureCount();
        for (Tick tick = 200; tick <= 1200; tick += 10)
            desk.session().seek(tick);
        desk.settle();
        QCOMPARE(desk.viewport().pictureCount(), before + 1);

        desk.viewport().setAlwaysSmooth(false);
        PaintCounter paints;
        desk.waitUntil("a second passes without painting", [&] {
            paints.count = 0;
            QTest::qWait(1000);
            return paints.count == 0;
        });
    }

    void bookmarksStayBesideTheRecording()
    {
        Desk desk;
        desk.openRun("double-tap");
        const QByteArray recording = desk.folder().read("double-tap.wrec");
        desk.goTo(200);
        desk.press("M");
        desk.type("<b>apex</b> & 頂点");
        desk.press("Return");

        desk.restart();
        desk.command("recent double-tap");
        desk.command("bookmark 頂点");
        QCOMPARE(desk.playhead(), 200);
        QCOMPARE(desk.session().view().bookmarks, (std::vector<Bookmark>{{200, "<b>apex</b> & 頂点"}}));
        QCOMPARE(desk.folder().read("double-tap.wrec"), recording);
    }

    void twoWindowsKeepEachOthersBookmarks()
    {
        Desk desk;
        desk.openRun("double-tap");
        const Path file = desk.session().source().file;
        Workbench other({}, {});
        other.sources.open(readFileInput(file));
        const auto mark = [](Session& session, const std::vector<Bookmark>& bookmarks) {
            session.edit(Session::Marks, [&](ViewState& view) { view.bookmarks = bookmarks; });
        };

        mark(desk.session(), {{10, "first"}, {30, "dip"}});
        mark(other.session, {{20, "second"}, {30, "burn"}});
        QCOMPARE(other.session.view().bookmarks,
                 (std::vector<Bookmark>{{10, "first"}, {20, "second"}, {30, "dip / burn"}}));
        // What one removes stays removed, and a note that it has not seen is not removed with the one that it has.
        mark(desk.session(), {});
        mark(other.session, {{10, "first"}, {20, "edited"}, {30, "dip / burn"}});
        QCOMPARE(loadBookmarks(file), (std::vector<Bookmark>{{20, "edited"}, {30, "dip / burn"}}));
    }

    void theViewportAsksForDesktopOpenGl()
    {
        QCOMPARE(QSurfaceFormat::defaultFormat().renderableType(), QSurfaceFormat::OpenGL);
    }

    void themeAndLayoutAreRemembered()
    {
        Desk desk;
        desk.openRun("double-tap");
        desk.command("theme light");
        desk.command("panels why");
        desk.press("H");

        desk.restart();
        QCOMPARE(&desk.session().theme(), &Theme::light());
        QVERIFY(desk.window().picture().toImage().pixelColor(2, 2).lightness() > 200);
        QVERIFY(desk.find<QDockWidget>("whyDock")->isHidden());
        QCOMPARE(desk.window().stage().folded().size(), 4);
        desk.command("reset layout");
        QVERIFY(desk.find<QDockWidget>("whyDock")->isVisible());
    }

    void aPanelIsNamedOnce()
    {
        Desk desk;
        desk.openRun("double-tap");
        const auto hasTitle = [&](const char* name) {
            QCoreApplication::processEvents();
            return desk.window().findChild<QDockWidget*>(name)->titleBarWidget()->sizeHint().height() > 10;
        };
        QVERIFY(!hasTitle("findingsDock"));
        desk.command("panels events");
        QVERIFY(hasTitle("findingsDock"));

        // As --save-screenshot finds it.
        desk.window().close();
        QVERIFY(!hasTitle("stateDock"));
    }

    void settingsOfVersion1Open()
    {
        Desk desk;
        const QString settings = "config/walkerscope/walkerscope.ini";
        QFile sample(WALKERSCOPE_SOURCE_DIR "/recordings/samples/version-1.ini");
        QVERIFY(sample.open(QIODevice::ReadOnly));
        desk.restart([&] { desk.folder().write(settings, sample.readAll()); });
        QCOMPARE(&desk.session().theme(), &Theme::light());
        QVERIFY(desk.find<QDockWidget>("whyDock")->isHidden());
        QVERIFY(desk.find<QDockWidget>("sceneDock")->isVisible());
        QCOMPARE(desk.window().stage().folded(), QStringList{"shield"});
        QCOMPARE(desk.bench().preferences.recent(), QStringList({"/runs/b, später.wrec", "/runs/a.zip"}));
    }

    void badInputLeavesWhatIsOpen()
    {
        Desk desk;
        desk.openRun("double-tap");
        desk.folder().write("typo.toml", "duraton = 3\n");
        desk.drop({"typo.toml"});
        QCONTAINS(desk.notice(), "typo.toml:1");
        QCOMPARE(desk.source(), "File double-tap.wrec");
    }
};

WALKERSCOPE_WINDOW_TEST(WindowTest)

} // namespace walkerscope::test::windowTest

#include "WindowTest.moc"
