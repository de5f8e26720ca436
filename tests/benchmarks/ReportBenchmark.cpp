// The size of report.html, the time to make it, and its speed in headless Chromium, which draws 3D in software.

#include "app/replay/MakeReplay.h"
#include "app/reports/BundleMaker.h"
#include "app/runs/Runs.h"
#include "app/window/shell/Application.h"
#include "inspector/analysis/checks/CheckRunner.h"
#include "inspector/walker/WalkerKind.h"
#include "tests/benchmarks/Battle.h"
#include "tests/benchmarks/Measuring.h"
#include "tests/support/Browser.h"

namespace walkerscope::bench {
namespace {

/// Presses the right arrow 61 times. Gives the median milliseconds from the start of the next frame until the page is
/// updated and laid out, and the most frames that a step took to show.
constexpr const char* timeSteps = R"((async () => {
    const nextFrame = () => new Promise(done => requestAnimationFrame(() => done(performance.now())));
    const tick = () => timeline.getAttribute('aria-valuenow');
    const times = [];
    let mostFrames = 0;
    for (let step = 0; step < 61; ++step) {
        const before = tick();
        const start = nextFrame();
        dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}));
        let frames = 0;
        do {
            await nextFrame();
        } while (++frames < 100 && tick() === before);
        document.body.getBoundingClientRect();
        times.push(performance.now() - await start);
        mostFrames = Math.max(mostFrames, frames);
    }
    return {ms: times.sort((a, b) => a - b)[30], frames: mostFrames};
})())";

/// The baseline is the same bundle without a replay.
void measurePage(benchmark::State& state, const Recording& recording, std::size_t mostBytes)
{
    const BugReport draft = draftReport(recording, std::nullopt, analysis::judge(recording));
    Stopwatch ours;
    Stopwatch baseline;
    Bytes page;
    for ([[maybe_unused]] const auto iteration : state) {
        ours.time([&] { page = makeBundle(recording, draft, replay::makeReplay).members.at(members::htmlReport); });
        baseline.time([&] { makeBundle(recording, draft); });
    }
    report(state, ours, baseline, static_cast<double>(state.iterations()));
    state.counters["MB"] = static_cast<double>(page.size()) / 1e6;
    require(page.size() < mostBytes, "the page keeps to its size");
    require(page.find("it has every tick from") == Bytes::npos, "the subject keeps every tick");

    const Path file = scratch("report.html");
    writeFileWhole(file, page);
    test::Browser browser;
    // A reader's browser has been running for a while.
    browser.evaluate("Boolean(document.createElement('canvas').getContext('webgl2'))");
    state.counters["first_picture_ms"] = browser.open(QString::fromStdString(file.string()));
    const QJsonValue steps = browser.evaluate(timeSteps);
    state.counters["step_ms"] = steps["ms"].toDouble();
    state.counters["step_frames"] = steps["frames"].toDouble();
    require(browser.complaints().isEmpty(), "the page runs without errors");
}

void pageOfAFinding(benchmark::State& state)
{
    measurePage(state, *simulateInMemory(*loadScenario(findScenario("collapse-late"), {})), 2'000'000);
}

void pageOfABattle(benchmark::State& state)
{
    measurePage(state, *simulateInMemory(battle(20)), mostPageBytes);
}

} // namespace
} // namespace walkerscope::bench

int main(int argc, char** argv)
{
    using namespace walkerscope;
    ui::registerKind(ui::walkerKind());
    const auto application = ui::startHeadless();
    return bench::runAll(argc, argv, [] {
        bench::add("page of collapse-late", 1, bench::pageOfAFinding);
        bench::add("page of 20 s of the battle", 1, bench::pageOfABattle);
    });
}
