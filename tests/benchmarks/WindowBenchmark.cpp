// From moving the playhead to a painted window, and the attached window's memory. Each pair of things takes turns.
// Times are by the wall clock, since that is what a user waits, and the software renderer uses every core.

#include "app/window/menus/Menus.h"
#include "app/window/shell/Application.h"
#include "app/window/shell/MainWindow.h"
#include "inspector/model/DiskCache.h"
#include "inspector/model/gltf/GlbWriter.h"
#include "inspector/model/scene/ModelLibrary.h"
#include "inspector/walker/WalkerKind.h"
#include "recordings/store/Writer.h"
#include "tests/benchmarks/Follower.h"
#include "tests/benchmarks/Village.h"

#include <QWindow>

#include <future>
#include <random>

using namespace walkerscope;
using namespace walkerscope::bench;
using namespace walkerscope::ui;

namespace {

constexpr int minute = 60;
constexpr int hour = 60 * minute;
constexpr int seeks = 200;
constexpr std::array plotted{"body.height", "body.velocity.y", "body.position.x", "body.yaw",
                             "jump.fuel",   "shield.percent",  "pose.pitch",      "pose.roll"};

const Path& recordingOf(int seconds)
{
    static std::map<int, Path> files;
    const auto [file, isNew] = files.try_emplace(seconds, scratch(fmt::format("{}.wrec", seconds)));
    if (isNew)
        simulateInto(battle(seconds), createFile(file->second));
    return file->second;
}

/// A window on a battle, with all sixteen walkers in the picture and eight plots open.
struct Shown {
    Shown(int seconds, ViewMode mode) : Shown(recordingOf(seconds), mode) {}
    Shown(const Path& file, ViewMode mode) : Shown(Input(readFileInput(file)), mode) {}

    Shown(Input input, ViewMode mode)
    {
        window.setGeometry({{0, 0}, MainWindow::usualSize});
        window.showPage(&tab);
        window.show();
        model.sources.open(std::move(input));
        model.session.setMode(mode);
        for (const char* field : plotted)
            model.session.addPlot({"w0", field});
        window.settle();
        tab.viewportArea().viewport().frameEverything();
        runUntil([this] { return window.windowHandle()->isExposed(); });
    }

    /// To a random tick, so that its chunks are seldom at hand.
    void timeSeek(Stopwatch& stopwatch)
    {
        const Tick tick = static_cast<Tick>(random() % model.session.recording().ticks().length());
        timePicture(stopwatch, [&] { model.session.seek(tick == model.session.playhead() ? tick / 2 + 1 : tick); });
    }

    /// From the start of the action until the window is painted with a new picture.
    void timePicture(Stopwatch& stopwatch, const std::function<void()>& action)
    {
        const Viewport& viewport = tab.viewportArea().viewport();
        window.raise();
        QCoreApplication::processEvents();
        const int before = viewport.pictureCount();
        stopwatch.time([&] {
            action();
            while (viewport.pictureCount() == before)
                QCoreApplication::processEvents();
        });
    }

    MainWindow window{{}, scratch("runs")};
    RunTab& tab = window.addTab();
    RunModel& model = tab.model();
    std::mt19937 random{1};
};

/// The baseline is Qt 3D drawing and delivering the very scenes that the window has just shown, ready made.
void compareWithCapture(benchmark::State& state, Shown& shown)
{
    Renderer bare;
    require(bare.problem().isEmpty(), "OpenGL is available");
    Stopwatch ours(CLOCK_MONOTONIC);
    Stopwatch baseline(CLOCK_MONOTONIC);
    while (state.KeepRunning()) {
        shown.timeSeek(ours);
        for (const Scene& scene : shown.tab.viewportArea().viewport().scenes())
            baseline.time([&] {
                bare.render(scene, 1, bare.isSoftware() ? Renderer::Quality::Fast : Renderer::Quality::Smooth);
            });
    }
    report(state, ours, baseline, static_cast<double>(state.iterations()));
}

void againstCapture(benchmark::State& state, ViewMode mode)
{
    Shown shown(minute, mode);
    compareWithCapture(state, shown);
}

/// 10,000 lines, points, arrows and boxes in view, of which a sixth are drawn anew in each tick.
void shapesAgainstCapture(benchmark::State& state)
{
    constexpr int count = 10'000;
    const Path file = scratch("shapes.wrec");
    Writer writer(createFile(file), {});
    for (Tick tick = 0; tick < 600; ++tick) {
        Frame frame{.machine = "server", .tick = tick, .role = Role::Server, .entities = {{1, "w0"}}};
        for (int number = tick == 0 ? 0 : static_cast<int>(tick % 6); number < count; number += tick == 0 ? 1 : 6) {
            const int row = number / 100;
            const Vec3 at{0.2F * static_cast<float>(number % 100 - 50), 0.001F * static_cast<float>(tick),
                          0.2F * static_cast<float>(row - 50)};
            constexpr std::array draws{Draw::Line, Draw::Point, Draw::Arrow, Draw::Box};
            frame.shapes.push_back({.draw = draws[number % draws.size()],
                                    .at = at,
                                    .to = at + axisY / 2,
                                    .size = {0.1F, 0.1F, 0.1F},
                                    .color = "red"});
        }
        writer.add(std::move(frame));
    }
    writer.finish();
    Shown shown(file, ViewMode::Single);
    shown.model.session.seek(300);
    require(shown.tab.viewportArea().viewport().scenes().front().shapes.size() >= count, "all shapes are in view");
    compareWithCapture(state, shown);
}

/// Returns a ball of 20,000 triangles, 2 m across.
MeshModel ballModel()
{
    constexpr std::uint32_t side = 100;
    MeshModel::Surface surface;
    for (std::uint32_t row = 0; row <= side; ++row) {
        for (std::uint32_t column = 0; column <= side; ++column) {
            const Vec3 normal =
                Quat::about(axisY, 360.0F * column / side) * Quat::about(axisX, 180.0F * row / side) * axisY;
            const auto at = static_cast<std::uint32_t>(surface.vertices.size());
            surface.vertices.push_back({normal, normal});
            if (row < side && column < side)
                surface.indices.insert(surface.indices.end(),
                                       {at, at + side + 1, at + 1, at + 1, at + side + 1, at + side + 2});
        }
    }
    return {{surface}, {-1, -1, -1}, {1, 1, 1}};
}

/// 200 moving entities in view, which share one model.
void modelsAgainstCapture(benchmark::State& state)
{
    constexpr EntityId count = 200;
    const Path file = scratch("models.wrec");
    Writer writer(createFile(file), {});
    for (Tick tick = 0; tick < 600; ++tick) {
        Frame frame{.machine = "server", .tick = tick, .role = Role::Server};
        for (EntityId id = 1; id <= count; ++id) {
            Entity& entity =
                frame.entities.emplace_back(Entity{.id = id, .name = fmt::format("w{}", id - 1), .kind = "ball"});
            const EntityId row = id / 15;
            entity.state.set(fields::body::position, Vec3{3.0F * (id % 15), 1 + 0.002F * tick, 3.0F * row});
        }
        writer.add(std::move(frame));
    }
    writer.finish();
    writeFileWhole(scratch("ball.glb"), glbOf(ballModel()));
    Shown shown(file, ViewMode::Single);
    shown.model.session.models().useProfile({{"ball", scratch("ball.glb")}});
    shown.window.settle();
    const Scene scene = shown.tab.viewportArea().viewport().scenes().front();
    require(scene.models.size() == count && scene.models[0].model->surfaces[0].indices.size() == 3 * 20'000,
            "all models are in view");
    compareWithCapture(state, shown);
}

void hourAgainstMinute(benchmark::State& state, bool zoomedIn)
{
    Shown longer(hour, ViewMode::Single);
    Shown shorter(minute, ViewMode::Single);
    for (Shown* shown : {&longer, &shorter}) {
        // On one walker, since over an hour they spread so far that a fixed camera would see none.
        shown->tab.viewportArea().viewport().frameSelection();
        if (zoomedIn)
            shown->tab.timeline().showTicks({0, 299});
    }
    Stopwatch ours(CLOCK_MONOTONIC);
    Stopwatch baseline(CLOCK_MONOTONIC);
    while (state.KeepRunning()) {
        longer.timeSeek(ours);
        shorter.timeSeek(baseline);
    }
    report(state, ours, baseline, seeks);
}

/// Five tabs on recordings of a minute.
struct FiveTabs : Shown {
    FiveTabs() : Shown(minute, ViewMode::Single)
    {
        while (window.tabs().size() < 5) {
            RunTab& added = window.addTab();
            added.model().sources.open(readFileInput(recordingOf(minute)));
            window.showPage(&added);
            added.session().edit(Session::Picture | Session::Plots,
                                 [this](ViewState& view) { view = model.session.view(); });
            window.settle();
        }
        window.showPage(&tab);
        wait(1000);
    }

    static void wait(int milliseconds)
    {
        QEventLoop loop;
        QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
        loop.exec();
    }
};

/// The baseline is one repaint of the whole window.
void switchAgainstRepaint(benchmark::State& state)
{
    FiveTabs shown;
    std::size_t count = 0;
    Stopwatch ours(CLOCK_MONOTONIC);
    Stopwatch baseline(CLOCK_MONOTONIC);
    while (state.KeepRunning()) {
        ours.time([&] {
            shown.window.showPage(shown.window.tabs().at(++count % 5));
            QCoreApplication::processEvents();
        });
        baseline.time([&] { shown.window.repaint(); });
    }
    report(state, ours, baseline, static_cast<double>(state.iterations()));
}

void restingTabs(benchmark::State& state)
{
    constexpr int milliseconds = 5000;
    FiveTabs shown;
    while (state.KeepRunning()) {
        const std::clock_t before = std::clock();
        FiveTabs::wait(milliseconds);
        state.counters["percentOfCore"] =
            100.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC * 1000 / milliseconds;
    }
}

/// The longest time for which the window handles no event, during each of the actions that take longest.
void longestBlock(benchmark::State& state)
{
    FiveTabs shown;
    QElapsedTimer sinceBeat;
    qint64 longest = 0;
    QTimer beat;
    QObject::connect(&beat, &QTimer::timeout, [&] { longest = std::max(longest, sinceBeat.restart()); });
    beat.start(1);
    const auto measure = [&](const char* name, const std::function<void()>& action) {
        longest = 0;
        sinceBeat.start();
        action();
        shown.window.settle();
        FiveTabs::wait(300);
        state.counters[name] = static_cast<double>(longest);
    };
    const Path& longRun = recordingOf(hour);
    while (state.KeepRunning()) {
        measure("openHourMs", [&] { shown.window.openPath(longRun); });
        measure("layoutMs", [&] { shown.window.currentTab()->layouts().chooseTask(tasks::netcode); });
        measure("closeMs", [&] { shown.window.closePage(shown.window.currentPage()); });
        measure("compareMs", [&] { shown.model.comparisons.compareWith(shown.window.tabs().back()->session()); });
        measure("verifyMs", [&] { shown.tab.menus().run("verify"); });
        measure("startMs", [&] { shown.window.showStart(); });
        measure("manualMs", [&] { shown.window.showHelp("guide.md"); });
    }
}

/// A battle is published at its own speed, over TCP. The delay of a tick lasts from its publish() until the viewport
/// has been painted with that tick or a later one.
void publishToPaint(benchmark::State& state)
{
    using Clock = std::chrono::steady_clock;
    sim::WalkerSimulation simulation(battle(12));
    Publisher publisher({"tcp://127.0.0.1:*"});
    publisher.beginRun(newRunHeader(simulation));
    Shown shown(connectInput({publisher.address()}), ViewMode::Single);
    std::vector<Clock::time_point> published;
    auto game = std::async(std::launch::async, [&] {
        for (const auto start = Clock::now(); !simulation.finished(); simulation.step()) {
            std::this_thread::sleep_until(start +
                                          simulation.tick() * std::chrono::microseconds(1'000'000 / sim::tickRate));
            published.push_back(Clock::now());
            for (const Frame& frame : simulation.frames())
                publisher.publish(frame);
        }
    });
    std::vector<Clock::time_point> painted;
    const Viewport& viewport = shown.tab.viewportArea().viewport();
    QObject::connect(&viewport, &Viewport::rendering, &shown.window, [&] {
        const auto notePaint = [&painted, tick = static_cast<std::size_t>(shown.model.session.playhead())] {
            painted.resize(std::max(painted.size(), tick + 1), Clock::now());
        };
        QMetaObject::invokeMethod(&shown.window, notePaint, Qt::QueuedConnection);
    });
    while (state.KeepRunning()) {
        while (game.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            FiveTabs::wait(100);
    }
    // The first two seconds have the connecting and the first picture.
    std::vector<double> delays;
    for (std::size_t tick = 2 * Tick{sim::tickRate}; tick < std::min(published.size(), painted.size()); ++tick)
        delays.push_back(std::chrono::duration<double, std::milli>(painted[tick] - published[tick]).count());
    require(delays.size() > 9 * Tick{sim::tickRate}, "the window follows the run");
    std::ranges::sort(delays);
    state.counters["median_ms"] = delays[delays.size() / 2];
    state.counters["p99_ms"] = delays[delays.size() * 99 / 100];
    state.counters["pictures / s"] = viewport.pictureCount() / 12.0;
}

/// The window on the logs of a village, against a tenth of its length or of its houses.
void villageAgainstTenth(benchmark::State& state, Village village)
{
    const auto import = [](const Village& one, const std::string& name) {
        const Path folder = scratch(name);
        create_directories(folder);
        one.writeInto(folder);
        std::vector<std::string> words{"walkerscope", "import", "-o", (folder / "run.wrec").string(), "--profile"};
        for (const char* file : {"village.toml", "server.log", "c1.log", "c2.log", "c3.log"})
            words.push_back((folder / file).string());
        Child(words).finish();
        return folder / "run.wrec";
    };
    Shown large(import(village, "large"), ViewMode::Ghosts);
    Shown small(import({}, "small"), ViewMode::Ghosts);
    std::array<Stopwatch, 2> scrubs{Stopwatch(CLOCK_MONOTONIC), Stopwatch(CLOCK_MONOTONIC)};
    std::array<Stopwatch, 2> zooms = scrubs;
    std::array<Stopwatch, 2> findings = scrubs;
    for (int turn = 0; state.KeepRunning(); ++turn) {
        for (std::size_t index = 0; Shown * shown : {&large, &small}) {
            Session& session = shown->model.session;
            shown->timeSeek(scrubs[index]);
            zooms[index].time([&] {
                shown->tab.timeline().showTicks({0, session.recording().ticks().last / (1 + turn % 2)});
                QCoreApplication::processEvents();
            });
            shown->timePicture(findings[index++], [&] { shown->tab.menus().run("nextFinding"); });
        }
    }
    for (const auto& [name, times] : {std::pair("scrub", scrubs), {"zoom", zooms}, {"finding", findings}}) {
        state.counters[name + std::string("_ms")] = times[0].seconds() * 1000 / static_cast<double>(state.iterations());
        state.counters[name + std::string("_ratio")] = times[0].seconds() / times[1].seconds();
    }
}

double peakOfWindow(int seconds)
{
    const Path home = scratch(fmt::format("home-{}", seconds));
    qputenv("XDG_CACHE_HOME", home.c_str());
    qputenv("XDG_CONFIG_HOME", home.c_str());
    const auto recording = [] { return openDocument(cachedRecordings(cacheFolder()).front()).recording; };
    const double peak = peakOfFollower(seconds, {"attach"}, [&] {
        // Time for the checks and the lanes to catch up, too.
        std::this_thread::sleep_for(std::chrono::seconds(5));
        return !cachedRecordings(cacheFolder()).empty() && recording()->index().finished;
    });
    require(recording()->complete(), "the window took every frame");
    return peak;
}

void attachedMemory(benchmark::State& state)
{
    while (state.KeepRunning())
        reportPeaks(state, peakOfWindow(hour), peakOfWindow(6 * minute));
}

} // namespace

int main(int argc, char** argv)
{
    registerKind(walkerKind());
    const auto application = startApplication();
    return runAll(argc, argv, [] {
        add("AgainstCapture/single", seeks, againstCapture, ViewMode::Single);
        add("AgainstCapture/ghosts", seeks, againstCapture, ViewMode::Ghosts);
        add("AgainstCapture/split", seeks, againstCapture, ViewMode::Split);
        add("AgainstCapture/shapes", seeks / 4, shapesAgainstCapture);
        add("AgainstCapture/models", seeks / 10, modelsAgainstCapture);
        add("HourAgainstMinute/zoomedOut", seeks, hourAgainstMinute, false);
        add("HourAgainstMinute/zoomedIn", seeks, hourAgainstMinute, true);
        add("Tabs/switchAgainstRepaint", 40, switchAgainstRepaint);
        add("Tabs/resting", 1, restingTabs);
        add("LongestBlock", 1, longestBlock);
        add("PublishToPaint", 1, publishToPaint);
        add("VillageAgainstTenth/long", 40, villageAgainstTenth, Village{.seconds = 10 * Village().seconds});
        add("VillageAgainstTenth/wide", 40, villageAgainstTenth, Village{.houses = 10 * Village().houses});
        add("AttachedMemory", 1, attachedMemory);
    });
}
