// Faults that replay tools are known for, as the window meets them.

#include "inspector/model/Cache.h"
#include "inspector/views/timeline/Curves.h"
#include "protocol/transport/Publisher.h"
#include "tests/recordings/MadeUpRun.h"
#include "tests/support/Desk.h"
#include "tests/support/Main.h"
#include "tests/support/Take.h"

#include <QElapsedTimer>
#include <QLabel>
#include <QRandomGenerator>

#include <csignal>

namespace walkerscope::test::windowFaultsTest {

using namespace ui;

namespace {

QImage pictureOf(Desk& desk)
{
    const QImage all = desk.window().picture().toImage();
    const QWidget* stage = &desk.window().stage();
    return all.copy(QRect(stage->pos() * all.devicePixelRatio(), stage->size() * all.devicePixelRatio()));
}

void attach(Desk& desk, const QString& address)
{
    desk.press("Ctrl+T");
    desk.type(address);
    desk.press("Return");
    desk.waitUntil("frames arrive", [&] { return desk.lastTick() > 10; });
}

struct Killed {
    Path file;
    Tick lastKept = -1; ///< Up to which the file has no gap.
    Tick lastDue = 0;   ///< Published two seconds before the kill.
};

/// Publishes the reference by the clock to a window in another process, and kills that after `moment` milliseconds.
Killed killWindow(Desk& desk, const Recording& reference, int moment)
{
    const Path cache = desk.bench().sources.cache();
    const std::size_t earlier = cachedRecordings(cache).size();
    Publisher publisher({"tcp://127.0.0.1:*"});
    publisher.beginRun(reference.header());
    const auto window = desk.folder().start({"attach", qs(publisher.address())});
    desk.waitUntil("it records", [&] { return cachedRecordings(cache).size() > earlier; });

    QElapsedTimer clock;
    std::vector<qint64> publishedAt;
    for (clock.start(); clock.elapsed() < moment; QTest::qSleep(1)) {
        while (std::ssize(publishedAt) * 1000 <= std::min<qint64>(clock.elapsed(), moment) * sim::tickRate) {
            for (const Frame& frame : framesOf(reference, {std::ssize(publishedAt), std::ssize(publishedAt)}))
                publisher.publish(frame);
            publishedAt.push_back(clock.elapsed());
        }
    }
    const Tick due = std::ranges::upper_bound(publishedAt, clock.elapsed() - 2000) - publishedAt.begin();
    window->kill();
    window->waitForFinished();

    Killed killed{.file = cachedRecordings(cache).front(), .lastDue = due - 1};
    const auto recording = openDocument(killed.file).recording;
    killed.lastKept = recording->ticks().last;
    for (const MachineInfo& machine : recording->index().machines) {
        if (!machine.gaps.empty())
            killed.lastKept = std::min(killed.lastKept, machine.gaps.front().ticks.first - 1);
    }
    return killed;
}

} // namespace

class WindowFaultsTest : public QObject {
    Q_OBJECT

private slots:
    void nanLeavesPlotsAndTheCameraUsable()
    {
        Take take("duration = 2\nwalker = [{name = 'atlas'}]");
        take.alter("server", {30, 59}, [](State& state) { state.set(fields::jump::fuel, NAN); });
        take.alter("server", {60, 89}, [](State& state) { state.set(fields::jump::fuel, INFINITY); });
        take.alter("server", {90, 120}, [](State& state) { state.set(fields::jump::fuel, 90.0F); });
        take.alter("server", {40, 50}, [](State& state) { state.set(fields::body::position, Vec3{NAN, NAN, NAN}); });
        Desk desk;
        desk.folder().write("nan.wrec", take.file());
        desk.open("nan.wrec");
        QCOMPARE(desk.rows("findingsList").filter("non-finite").size(), 2);

        desk.plot("jump.fuel");
        QCONTAINS(desk.laneAt("atlas jump.fuel", 45), "NaN");
        QCONTAINS(desk.laneAt("atlas jump.fuel", 75), "Infinity");
        const Timeline& timeline = desk.window().timeline();
        const Curves curves(desk.session(), *std::ranges::find(timeline.lanes(), Lane::Plot, &Lane::kind),
                            timeline.scale());
        QCOMPARE(std::pair(curves.low(), curves.high()), std::pair(90.0, 100.0));

        desk.goTo(45);
        desk.press("F Shift+F");
        QVERIFY(desk.session().view().camera.target.isFinite());
        const auto ground = desk.viewport().pixelOf({0, 0, 0});
        QVERIFY(ground && QRectF(desk.viewport().rect()).contains(*ground));
    }

    void lateTicksAndLargeWordsAreExact()
    {
        constexpr Tick first = 16'777'216;
        Take take("duration = 0.5\nwalker = [{name = 'atlas', loadout = [3, 1, 2, 4, 17]}]");
        for (Frame& frame : take.frames) {
            frame.tick += first;
            frame.events.clear();
        }
        Desk desk;
        desk.folder().write("late.wrec", take.file());
        desk.open("late.wrec");
        QCOMPARE(desk.cells("loadout.word"), QStringList{"17958947"});
        QCONTAINS(desk.card(Instrument::Loadout), "17958947 · 0x1120823");
        for (Tick tick = first; tick < first + 6; ++tick) {
            desk.clickTimeline(tick);
            QCOMPARE(desk.playhead(), tick);
        }
    }

    /// CMakeLists.txt runs this at other scales too.
    void clicksLandOnTheirWalkerAndTick()
    {
        QCOMPARE(qApp->devicePixelRatio(), qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble());
        Desk desk({1366, 768});
        desk.folder().write("row.toml", R"(duration = 3
walker = [{name = "middle"}, {name = "left", position = [-11, 0, 20]}, {name = "right", position = [11, 0, 20]}])");
        desk.openRun("row.toml");
        desk.press("H");
        for (const auto& [name, x] : {std::pair("left", -11.0F), {"right", 11.0F}}) {
            desk.clickRow("sceneList", "middle");
            desk.click(&desk.viewport(), desk.viewport().pixelOf({x, 7, 20})->toPoint());
            QCOMPARE(desk.session().view().entity, name);
        }
        for (const Tick tick : {1, 77, 179}) {
            desk.clickTimeline(tick);
            QCOMPARE(desk.playhead(), tick);
        }

        // A walker is drawn where clicks find it: its team's colour is there, and not beside it.
        desk.find<QAction>("shields")->trigger();
        const QImage picture = desk.viewport().grab().toImage();
        const auto saturationAt = [&](Vec3 point) {
            return picture.pixelColor((*desk.viewport().pixelOf(point) * picture.devicePixelRatio()).toPoint())
                .hsvSaturation();
        };
        QVERIFY(saturationAt({11, 8, 18}) > saturationAt({19, 3, 18}) + 30);
    }

    void aTickLooksTheSameHoweverItIsReached()
    {
        constexpr Tick tick = 1293;
        Desk desk;
        desk.openRun("tour");
        desk.goTo(tick);
        const QImage jumpedTo = pictureOf(desk);

        for (const auto& [from, key] : {std::pair(tick - 40, "L"), {tick + 40, "J"}}) {
            desk.goTo(from);
            QVERIFY(pictureOf(desk) != jumpedTo);
            desk.press(key);
            desk.waitUntil("it is past", [&, from = from] { return (desk.playhead() < tick) != (from < tick); });
            desk.press("K");
            desk.goTo(tick);
            QCOMPARE(pictureOf(desk), jumpedTo);
        }
    }

    void aFrozenPublisherIsStaleAndARestartedOneIsANewRun()
    {
        Desk desk;
        auto [server, address] = desk.folder().serve({"sandbox"});
        attach(desk, address);
        sendSignal(*server, SIGSTOP);
        desk.waitUntil("it is stale", [&] { return desk.source().startsWith("Stale"); });
        sendSignal(*server, SIGCONT);
        desk.waitUntil("it is live", [&] { return desk.source().startsWith("Live"); });

        const Path first = desk.session().source().file;
        server.reset();
        server = desk.folder().serve({"double-tap", "--bind", address}).first;
        desk.waitUntil("the new run shows", [&] { return desk.session().header().title == "double-tap"; });
        QCONTAINS(desk.notice(), "A new run has begun");
        QCOMPARE(desk.folder().run({"info", qs(first.string()), "--json"}).json()["title"], "sandbox");
    }

    void closingDoesNotWaitForAStoppedPeer()
    {
        Desk desk;
        const auto [server, address] = desk.folder().serve({"sandbox"});
        attach(desk, address);
        const Path file = desk.session().source().file;
        sendSignal(*server, SIGSTOP);
        desk.press("P");
        // The peer never answers, so a window that waited for it would not get past this line.
        desk.restart();
        QCOMPARE(desk.folder().run({"info", qs(file.string()), "--json"}).json()["complete"], true);
    }

    void theOneSilentPublisherOfTwoIsNamed()
    {
        Desk desk;
        const auto [server, address] = desk.folder().serve({"sandbox"});
        auto client = std::make_unique<Publisher>(PublisherOptions{"tcp://127.0.0.1:*"});
        const QString other = qs(client->address());
        const auto isNamed = [&] { return desk.source().contains("nothing from " + other); };
        attach(desk, address + ' ' + other);
        QVERIFY2(isNamed(), "It has begun no run");
        client->beginRun(desk.session().header());
        desk.waitUntil("both are heard", [&] { return !desk.source().contains("nothing"); });
        client.reset();
        desk.waitUntil("it is named again", isNamed);
        sendSignal(*server, SIGSTOP);
        desk.waitUntil("neither is heard", [&] { return desk.source().contains("nothing is arriving"); });
    }

    /// The recorder's test kills at 50 moments. The window writes through the same code, and takes longer to start.
    /// WALKERSCOPE_KILLS=50 does as many here.
    void aKilledWindowLosesTwoSecondsAtMostAndItsRecordingIsOffered()
    {
        Desk desk;
        const auto reference = simulateInMemory(loadScenario(findScenario("tour"), {"duration=5"}));
        QRandomGenerator random(7);
        for (int round = 0; round < qMax(2, qEnvironmentVariableIntValue("WALKERSCOPE_KILLS")); ++round) {
            const int moment = random.bounded(2000, 4000);
            // A loaded machine can hold a window up, so it gets more tries. A fault of ours loses too much every time.
            Killed killed;
            for (int attempt = 0; attempt < 4 && killed.lastKept < killed.lastDue; ++attempt) {
                killed = killWindow(desk, *reference, moment);
                const auto recording = openDocument(killed.file).recording;
                QVERIFY(framesOf(*recording, {0, killed.lastKept}) == framesOf(*reference, {0, killed.lastKept}));
            }
            QVERIFY(killed.lastKept >= killed.lastDue);

            desk.bench().sources.offerAbandoned();
            desk.waitUntil("it is offered", [&] { return desk.notice().contains("did not close properly"); });
            desk.click(desk.window().stage().notice().findChild<QWidget*>("offer"));
            QCOMPARE(desk.session().source().file, killed.file);
            QCONTAINS(desk.source(), "incomplete");
            QCOMPARE(desk.bench().preferences.offered().first(), qs(killed.file.string()));
        }
    }
};

WALKERSCOPE_WINDOW_TEST(WindowFaultsTest)

} // namespace walkerscope::test::windowFaultsTest

#include "WindowFaultsTest.moc"
