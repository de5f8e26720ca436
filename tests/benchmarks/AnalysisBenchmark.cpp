// What `check` costs against the `run` that made its recording, and how fast `hunt` simulates. All times are CPU time.

#include "app/hunt/Hunt.h"
#include "app/runs/Sweep.h"
#include "inspector/analysis/checks/CheckRunner.h"
#include "inspector/walker/WalkerKind.h"
#include "sim/walker/WalkerSimulation.h"
#include "tests/benchmarks/Battle.h"
#include "tests/benchmarks/Measuring.h"

#include <malloc.h>

#include <chrono>

namespace walkerscope {
namespace {

using bench::scratch;
using bench::Stopwatch;

constexpr int rounds = 5;

/// As the command does it: from opening the file to the verdict. Returns whether every check ran.
bool check(const Path& path, const Progress& progress = {})
{
    const Recording recording(openFile(path), path.string());
    return analysis::judge(recording, {}, progress).notRun.empty();
}

/// The two take turns, so that both meet the same load on the machine.
void checkAgainstRun(benchmark::State& state, const std::function<sim::WalkerScenario()>& makeScenario)
{
    const sim::WalkerScenario scenario = makeScenario();
    Stopwatch running;
    Stopwatch checking;
    bool everyCheckRan = true;
    while (state.KeepRunning()) {
        running.time([&] { simulateInto(scenario, createFile(scratch("run.wrec"))); });
        checking.time([&] { everyCheckRan = check(scratch("run.wrec")) && everyCheckRan; });
    }
    if (!everyCheckRan)
        state.SkipWithError("some checks did not run");
    state.counters["ms run"] = running.seconds() * 1000 / rounds;
    state.counters["ms check"] = checking.seconds() * 1000 / rounds;
    state.counters["check / run (at most 0.25)"] = checking.seconds() / running.seconds();
}

/// The most that checking a battle adds to the heap, sampled whenever it reports progress.
double heapToCheck(int seconds)
{
    const auto heapInUse = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    simulateInto(bench::battle(seconds), createFile(scratch("battle.wrec")));
    const double before = heapInUse();
    double most = before;
    check(scratch("battle.wrec"), Progress([&](double) { most = std::max(most, heapInUse()); }));
    return most - before;
}

void checkMemory(benchmark::State& state)
{
    while (state.KeepRunning()) {
        const double shorter = heapToCheck(6 * 60);
        const double longer = heapToCheck(60 * 60);
        state.counters["MB 6 min"] = shorter / 1e6;
        state.counters["MB 60 min"] = longer / 1e6;
        state.counters["60 min / 6 min"] = longer / shorter;
    }
}

/// Under hardened rules there is nothing to shrink, so this is drawing, simulating, recording and judging.
void huntSpeed(benchmark::State& state)
{
    const HuntPlan plan{.overrides = {"rules=hardened"}, .runs = 2000, .threads = 1, .folder = scratch("found")};
    while (state.KeepRunning()) {
        HuntResult result;
        Stopwatch hunting;
        hunting.time([&] { result = hunt(plan); });
        state.counters["simulated s / s"] = result.simulatedSeconds / hunting.seconds();
        state.counters["runs / s"] = static_cast<double>(result.runs) / hunting.seconds();
    }
}

/// An expression over three fields of one walker in an hour's battle, against decoding those columns and no more.
void expressionAgainstReading(benchmark::State& state, const char* text)
{
    static const Path path = [] {
        simulateInto(bench::battle(60 * 60), createFile(scratch("hour.wrec")));
        return scratch("hour.wrec");
    }();
    Stopwatch evaluating;
    Stopwatch reading;
    while (state.KeepRunning()) {
        const Recording recording(openFile(path), "hour");
        const auto twin = recording.twin();
        const analysis::Expression expression = analysis::parseExpression(text, recording);
        evaluating.time([&] {
            analysis::Evaluator evaluator(recording);
            bench::require(
                analysis::statisticsOf(evaluator, expression, analysis::scopeOf({0, 1}, allTicks)).at(0).ticks >
                    200'000,
                "it is known");
        });
        reading.time([&, fields = expression.fields()] {
            twin->walk(0, {.visit = [&](const Recording::ChunkPtr& chunk) {
                           const Columns columns = chunk->columns(1);
                           for (const FieldInfo& field : fields)
                               benchmark::DoNotOptimize(columns[field.id]);
                           return true;
                       }});
        });
    }
    bench::report(state, evaluating, reading, static_cast<double>(state.iterations()));
}

/// By the wall clock.
void sweepOnTwoCores(benchmark::State& state)
{
    std::array<std::chrono::duration<double>, 2> times{};
    while (state.KeepRunning()) {
        for (const int threads : {1, 2}) {
            const auto start = std::chrono::steady_clock::now();
            sweep({.source = findScenario("tour"),
                   .axes = {SweepAxis::parse("tuning.jump.jet_up=10..19.5:0.5")},
                   .measures = {analysis::Measure::parse("apex=max:body.height")},
                   .threads = threads});
            times[threads - 1] += std::chrono::steady_clock::now() - start;
        }
    }
    state.counters["two / one (at most 0.6)"] = times[1] / times[0];
}

sim::WalkerScenario battle()
{
    return bench::battle(6 * 60);
}

sim::WalkerScenario tour()
{
    return sim::parseWalkerScenario(findScenario("tour").text, "tour");
}

BENCHMARK_CAPTURE(checkAgainstRun, battle, battle)->Iterations(rounds)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(checkAgainstRun, tour, tour)->Iterations(rounds)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(expressionAgainstReading, length, "length(body.velocity) * 3.6")
    ->Iterations(10)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(expressionAgainstReading, rate, "abs(rate(body.height) - body.velocity.y) > jump.fuel / 100")
    ->Iterations(10)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(sweepOnTwoCores)->Iterations(rounds)->Unit(benchmark::kMillisecond);
BENCHMARK(checkMemory)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(huntSpeed)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace walkerscope

int main(int argc, char** argv)
{
    walkerscope::ui::registerKind(walkerscope::ui::walkerKind());
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
