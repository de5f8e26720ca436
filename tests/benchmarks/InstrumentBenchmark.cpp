// What an instrument costs: against the run's length, and in a window that is being scrubbed. Each pair takes turns.

#include "app/window/shell/Application.h"
#include "app/window/shell/MainWindow.h"
#include "inspector/walker/WalkerKind.h"
#include "inspector/walker/WalkerLooks.h"
#include "recordings/store/Writer.h"
#include "tests/benchmarks/Follower.h"

#include <QWindow>

using namespace walkerscope;
using namespace walkerscope::bench;
using namespace walkerscope::ui;

namespace {

constexpr int minute = 60;
constexpr int hour = 60 * minute;
constexpr int steps = 200;
/// The ticks between two steps of a drag, so that the steps cover most of a minute.
constexpr Tick stride = 15;
constexpr QSize panelSize{1180, 400};

/// Two walkers that jump, shoot each other and change their loadouts for the whole time. One collapses near the end.
const Path& duelOf(int seconds)
{
    static std::map<int, Path> files;
    const auto [file, isNew] = files.try_emplace(seconds, scratch(fmt::format("duel-{}.wrec", seconds)));
    if (!isNew)
        return file->second;
    std::string text = fmt::format(R"(duration = {}
client = [{{name = "c1"}}, {{name = "c2", latency_ms = 90}}]
tuning.hull.points = 1e7
tuning.jump.jet_forward = 0
walker = [{{name = "w0", team = "blue", driver = "c1", loadout = [3, 1, 2, 4, 1]}},
          {{name = "w1", team = "red", position = [20, 0, 70], yaw = 180, loadout = [3, 1, 2, 4, 1]}}]
)",
                                   seconds);
    const auto act = [&text](double at, const char* verb, const std::string& keys) {
        text += fmt::format("[[action]]\nat = {:.2f}\ndo = '{}'\n{}\n", at, verb, keys);
    };
    for (int start = 0; start + 10 < seconds; start += 10) {
        act(start + 1, "jump", "walker = 'w0'");
        act(start + 1.2, "jump", "walker = 'w0'");
        act(start + 2, "set_module", fmt::format("walker = 'w0'\nhardpoint = 0\nindex = {}", 1 + start / 10 % 3));
        for (int shot = 0; shot < 3; ++shot)
            act(start + 0.5 + 4 * shot, "fire", fmt::format("walker = 'w1'\nhardpoint = {}\ntarget = 'w0'", shot));
    }
    act(seconds - 10, "destroy", "walker = 'w0'");
    simulateInto(sim::parseWalkerScenario(text, "duel"), createFile(file->second));
    return file->second;
}

/// Returns the tick of a step of a drag through the run's last minute.
Tick tickOfStep(const Session& session, std::int64_t step)
{
    return session.recording().ticks().last - stride * (steps - step % steps);
}

/// One instrument, drawn into an image.
struct Drawn {
    Drawn(int seconds, const char* instrument)
    {
        session.open(openDocument(duelOf(seconds)).recording, {"duel"});
        drawing = makeInstrument(session, instrument);
    }

    void timeStep(Stopwatch& stopwatch, std::int64_t step)
    {
        image.fill(Theme::current().window);
        session.scrubTo(tickOfStep(session, step));
        stopwatch.time([this] {
            QPainter painter(&image);
            Canvas canvas(painter, Theme::current(), layouts);
            drawing->draw(canvas, panelSize);
        });
    }

    Session session;
    std::unique_ptr<InstrumentDrawing> drawing;
    QImage image{panelSize, QImage::Format_RGB32};
    Canvas::Layouts layouts{Canvas::usualLayoutCount};
};

void hourAgainstMinute(benchmark::State& state, const char* instrument)
{
    Drawn longer(hour, instrument);
    Drawn shorter(minute, instrument);
    Stopwatch ours;
    Stopwatch baseline;
    for (std::int64_t step = 0; state.KeepRunning(); ++step) {
        longer.timeStep(ours, step);
        shorter.timeStep(baseline, step);
    }
    report(state, ours, baseline, steps);
}

/// The whole window, with the instrument docked under the viewport. The baseline is Qt 3D drawing and delivering the
/// scenes that the window has just shown. Times are by the wall clock, since the software renderer uses every core.
void dockedAgainstCapture(benchmark::State& state, const char* instrument)
{
    MainWindow window({}, {});
    RunTab& tab = window.addTab();
    window.setGeometry({{0, 0}, MainWindow::usualSize});
    window.showPage(&tab);
    window.show();
    tab.model().sources.open(readFileInput(duelOf(minute)));
    window.settle();
    tab.layouts().reveal(instrument);
    window.settle();
    runUntil([&window] { return window.windowHandle()->isExposed(); });
    require(tab.panels().dock(instrument)->isInFront() && tab.panels().dock("viewport")->isInFront(),
            "the instrument and the viewport are in view");

    Renderer bare;
    require(bare.problem().isEmpty(), "OpenGL is available");
    const auto quality = bare.isSoftware() ? Renderer::Quality::Fast : Renderer::Quality::Smooth;
    Viewport& viewport = tab.viewportArea().viewport();
    Stopwatch ours(CLOCK_MONOTONIC);
    Stopwatch baseline(CLOCK_MONOTONIC);
    for (std::int64_t step = 0; state.KeepRunning(); ++step) {
        QCoreApplication::processEvents();
        const int before = viewport.pictureCount();
        ours.time([&] {
            tab.session().scrubTo(tickOfStep(tab.session(), step));
            while (viewport.pictureCount() == before)
                QCoreApplication::processEvents();
        });
        for (const Scene& scene : viewport.scenes())
            baseline.time([&] { bare.render(scene, 1, quality); });
    }
    report(state, ours, baseline, steps);
}

} // namespace

int main(int argc, char** argv)
{
    registerKind(walkerKind());
    const auto application = startApplication();
    return runAll(argc, argv, [] {
        for (const char* name : {instruments::loadout, instruments::shield, instruments::jump, instruments::collapse}) {
            add(fmt::format("HourAgainstMinute/{}", name).c_str(), steps, hourAgainstMinute, name);
            add(fmt::format("DockedAgainstCapture/{}", name).c_str(), steps, dockedAgainstCapture, name);
        }
    });
}
