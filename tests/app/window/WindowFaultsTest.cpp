// Tests the window for faults that are common in replay tools.

#include "inspector/model/DiskCache.h"
#include "inspector/views/timeline/Curves.h"
#include "protocol/transport/Publisher.h"
#include "tests/recordings/MadeUpRun.h"
#include "tests/support/Main.h"
#include "tests/support/TestRun.h"
#include "tests/support/TestWindow.h"

#include <QElapsedTimer>
#include <QLabel>
#include <QRandomGenerator>

namespace walkerscope::test::windowFaultsTest {

using namespace ui;

namespace {

QImage pictureOf(TestWindow& tester)
{
    const QImage all = tester.window().picture().toImage();
    const QWidget* viewportArea = &tester.tab().viewportArea();
    return all.copy(QRect(viewportArea->pos() * all.devicePixelRatio(), viewportArea->size() * all.devicePixelRatio()));
}

void attach(TestWindow& tester, const QString& address)
{
    tester.press("Ctrl+T");
    tester.type(address);
    tester.press("Return");
    tester.waitUntil("frames arrive", [&] { return tester.lastTick() > 10; });
}

struct Killed {
    Path file;
    Tick lastKept = -1; ///< The last tick up to which the file has no gap.
    Tick lastDue = 0;   ///< The tick published two seconds before the kill.
};

/// Returns the last tick up to which the file has no gap, or -1.
Tick lastWholeTick(const Path& file)
{
    const auto recording = openDocument(file).recording;
    Tick last = recording->ticks().last;
    for (const MachineInfo& machine : recording->index().machines) {
        if (!machine.gaps.empty())
            last = std::min(last, machine.gaps.front().ticks.first - 1);
    }
    return last;
}

/// Publishes the reference run in real time to a window in another process, and kills that process after `moment`
/// milliseconds. A busy computer can hold the window up, so the kill waits until the frames that are over two seconds
/// old have arrived. CaptureTest checks that they are written in time.
Killed killWindow(TestWindow& tester, const Recording& reference, int moment)
{
    const Path cache = tester.model().sources.cache();
    const std::size_t earlier = cachedRecordings(cache).size();
    Publisher publisher({"tcp://127.0.0.1:*"});
    publisher.beginRun(reference.wholeHeader());
    const auto window = tester.folder().start({"attach", qs(publisher.address())});
    tester.waitUntil("it records", [&] { return cachedRecordings(cache).size() > earlier; });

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
    const Path file = cachedRecordings(cache).front();
    eventually([&] {
        Tick written = -1;
        errorOf([&] { written = lastWholeTick(file); });
        return written >= due - 1;
    });
    window->kill();
    window->waitForFinished();
    return {.file = file, .lastKept = lastWholeTick(file), .lastDue = due - 1};
}

} // namespace

class WindowFaultsTest : public QObject {
    Q_OBJECT

private slots:
    void nanLeavesPlotsAndTheCameraUsable()
    {
        TestRun take("duration = 2\nwalker = [{name = 'atlas'}]");
        take.alter("server", {30, 59}, [](State& state) { state.set(fields::jump::fuel, NAN); });
        take.alter("server", {60, 89}, [](State& state) { state.set(fields::jump::fuel, INFINITY); });
        take.alter("server", {90, 120}, [](State& state) { state.set(fields::jump::fuel, 90.0F); });
        take.alter("server", {40, 50}, [](State& state) { state.set(fields::body::position, Vec3{NAN, NAN, NAN}); });
        TestWindow tester;
        tester.folder().write("nan.wrec", take.file());
        tester.open("nan.wrec");
        QCOMPARE(tester.rows("findingsList").filter("non-finite").size(), 2);

        tester.plot("jump.fuel");
        QCONTAINS(tester.laneAt("atlas jump.fuel", 45), "NaN");
        QCONTAINS(tester.laneAt("atlas jump.fuel", 75), "Infinity");
        const Timeline& timeline = tester.tab().timeline();
        const Curves curves(tester.session(), *std::ranges::find(timeline.lanes(), Lane::Plot, &Lane::kind),
                            timeline.scale());
        QCOMPARE(std::pair(curves.low(), curves.high()), std::pair(90.0, 100.0));

        tester.goTo(45);
        tester.press("F Shift+F");
        QVERIFY(tester.session().view().camera.target.isFinite());
        const auto ground = tester.viewport().pixelOf({0, 0, 0});
        QVERIFY(ground && QRectF(tester.viewport().rect()).contains(*ground));
    }

    void lateTicksAndLargeWordsAreExact()
    {
        constexpr Tick first = 16'777'216;
        TestRun take("duration = 0.5\nwalker = [{name = 'atlas', loadout = [3, 1, 2, 4, 17]}]");
        for (Frame& frame : take.frames) {
            frame.tick += first;
            frame.events.clear();
        }
        TestWindow tester;
        tester.folder().write("late.wrec", take.file());
        tester.open("late.wrec");
        QCOMPARE(tester.cells("loadout.word"), QStringList{"17958947"});
        QCONTAINS(tester.card(instruments::loadout), "17958947 · 0x1120823");
        for (Tick tick = first; tick < first + 6; ++tick) {
            tester.clickTimeline(tick);
            QCOMPARE(tester.playhead(), tick);
        }
    }

    /// CMakeLists.txt runs this at other scales too.
    void clicksLandOnTheirWalkerAndTick()
    {
        QCOMPARE(qApp->devicePixelRatio(), qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble());
        TestWindow tester({1366, 768});
        tester.folder().write("row.toml", R"(duration = 3
walker = [{name = "middle"}, {name = "left", position = [-11, 0, 20]}, {name = "right", position = [11, 0, 20]}])");
        tester.openRun("row.toml");
        tester.press("H");
        for (const auto& [name, x] : {std::pair("left", -11.0F), {"right", 11.0F}}) {
            tester.clickRow("sceneList", "middle");
            tester.click(&tester.viewport(), tester.viewport().pixelOf({x, 7, 20})->toPoint());
            QCOMPARE(tester.session().view().entity, name);
        }
        for (const Tick tick : {1, 77, 179}) {
            tester.clickTimeline(tick);
            QCOMPARE(tester.playhead(), tick);
        }

        // A walker is drawn where clicks find it: its team's colour is there, and not beside it.
        tester.find<QAction>("shields")->trigger();
        const QImage picture = tester.viewport().grab().toImage();
        const auto saturationAt = [&](Vec3 point) {
            return picture.pixelColor((*tester.viewport().pixelOf(point) * picture.devicePixelRatio()).toPoint())
                .hsvSaturation();
        };
        QCOMPARE_GT(saturationAt({11, 8, 18}), saturationAt({19, 3, 18}) + 30);
    }

    void aTickLooksTheSameHoweverItIsReached()
    {
        constexpr Tick tick = 1293;
        TestWindow tester;
        tester.openRun("tour");
        tester.goTo(tick);
        const QImage jumpedTo = pictureOf(tester);

        for (const auto& [from, key] : {std::pair(tick - 40, "L"), {tick + 40, "J"}}) {
            tester.goTo(from);
            QVERIFY(pictureOf(tester) != jumpedTo);
            tester.press(key);
            tester.waitUntil("it is past", [&, from = from] { return (tester.playhead() < tick) != (from < tick); });
            tester.press("K");
            tester.goTo(tick);
            QCOMPARE(pictureOf(tester), jumpedTo);
        }
    }

    void aFrozenPublisherIsStaleAndARestartedOneIsANewRun()
    {
        TestWindow tester;
        auto [server, address] = tester.folder().serve({"sandbox"});
        attach(tester, address);
        sendSignal(*server, Signal::Stop);
        tester.waitUntil("it is stale", [&] { return tester.source().startsWith("Stale"); });
        sendSignal(*server, Signal::Continue);
        tester.waitUntil("it is live", [&] { return tester.source().startsWith("Live"); });

        const Path first = tester.session().source().file;
        server.reset();
        server = tester.folder().serve({"double-tap", "--bind", address}).first;
        tester.waitUntil("the new run shows", [&] { return tester.session().header().title == "double-tap"; });
        QCONTAINS(tester.notice(), "A new run has begun");
        QCOMPARE(tester.folder().run({"info", qs(first.string()), "--json"}).json()["title"], "sandbox");
    }

    void closingDoesNotWaitForAStoppedPeer()
    {
        TestWindow tester;
        const auto [server, address] = tester.folder().serve({"sandbox"});
        attach(tester, address);
        const Path file = tester.session().source().file;
        sendSignal(*server, Signal::Stop);
        tester.press("P");
        // The peer never answers, so a window that waited for it would not get past this line.
        tester.restart();
        QCOMPARE(tester.folder().run({"info", qs(file.string()), "--json"}).json()["complete"], true);
    }

    void theOneSilentPublisherOfTwoIsNamed()
    {
        TestWindow tester;
        const auto [server, address] = tester.folder().serve({"sandbox"});
        auto client = std::make_unique<Publisher>(PublisherOptions{"tcp://127.0.0.1:*"});
        const QString other = qs(client->address());
        const auto isNamed = [&] { return tester.source().contains("nothing from " + other); };
        attach(tester, address + ' ' + other);
        QVERIFY2(isNamed(), "It has begun no run");
        client->beginRun(tester.session().header());
        tester.waitUntil("both are heard", [&] { return !tester.source().contains("nothing"); });
        client.reset();
        tester.waitUntil("it is named again", isNamed);
        sendSignal(*server, Signal::Stop);
        tester.waitUntil("neither is heard", [&] { return tester.source().contains("nothing is arriving"); });
    }

    /// The recorder's test kills at 50 moments. The window writes through the same code, and takes longer to start.
    /// WALKERSCOPE_KILLS=50 does as many here.
    void aKilledWindowLosesTwoSecondsAtMostAndItsRecordingIsOffered()
    {
        TestWindow tester;
        const auto reference = simulateInMemory(*loadScenario(findScenario("tour"), {"duration=5"}));
        QRandomGenerator random(7);
        for (int round = 0; round < qMax(2, qEnvironmentVariableIntValue("WALKERSCOPE_KILLS")); ++round) {
            const int moment = random.bounded(2000, 4000);
            const Killed killed = killWindow(tester, *reference, moment);
            const auto recording = openDocument(killed.file).recording;
            QVERIFY(framesOf(*recording, {0, killed.lastKept}) == framesOf(*reference, {0, killed.lastKept}));
            QCOMPARE_GE(killed.lastKept, killed.lastDue);

            tester.window().offerAbandoned();
            tester.waitUntil("it is offered", [&] { return tester.notice().contains("did not close properly"); });
            tester.click(tester.tab().notice().findChild<QWidget*>("offer"));
            QCOMPARE(tester.session().source().file, killed.file);
            QCONTAINS(tester.source(), "incomplete");
            QCOMPARE(tester.window().preferences().offered().first(),
                     QDir::toNativeSeparators(qs(killed.file.string())));
        }
    }
};

WALKERSCOPE_WINDOW_TEST(WindowFaultsTest)

} // namespace walkerscope::test::windowFaultsTest

#include "WindowFaultsTest.moc"
