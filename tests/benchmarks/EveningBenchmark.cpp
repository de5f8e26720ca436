// The real program on the logs and the publishers of a full server, for two hours against twelve minutes.

#include "protocol/base/Text.h"
#include "protocol/sdk/GamePublisher.h"
#include "tests/benchmarks/Child.h"
#include "tests/support/Evening.h"

#include <deque>

using namespace walkerscope;
using namespace walkerscope::bench;
using test::Evening;

namespace {

using Words = std::vector<std::string>;

constexpr int shortEvening = 12 * 60;
constexpr int longEvening = 10 * shortEvening;

Words operator+(Words words, const Words& more)
{
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

std::string fileOf(int seconds, std::string_view ending)
{
    return scratch(fmt::format("{}{}", seconds, ending)).string();
}

std::string profile()
{
    writeFileWhole(scratch("profile.toml"), Evening::profile);
    return scratch("profile.toml").string();
}

/// Writes them when they are first asked for.
Words logsOf(int seconds)
{
    const Evening evening{.seconds = seconds};
    Words paths(evening.clients + 1);
    for (int machine = 0; machine <= evening.clients; ++machine)
        paths[machine] = fileOf(seconds, Evening::nameOf(machine) + ".log");
    if (std::filesystem::exists(paths[0]))
        return paths;
    std::vector<std::ofstream> files(paths.begin(), paths.end());
    std::vector<std::int64_t> sequences(paths.size());
    evening.play(
        [&](const Evening::View& view) { files[view.machine] << Evening::linesOf(view, sequences[view.machine]); });
    return paths;
}

Usage importEvening(int seconds)
{
    return Child(Words{"walkerscope", "import", "--profile", profile(), "-o", fileOf(seconds, ".wrec")} +
                 logsOf(seconds))
        .finish();
}

void reportGrowth(benchmark::State& state, const std::function<Usage(int seconds)>& measure)
{
    while (state.KeepRunning()) {
        const Usage small = measure(shortEvening);
        reportGrowth(state, small, measure(longEvening));
    }
}

void importing(benchmark::State& state)
{
    reportGrowth(state, importEvening);
}

/// `line` is a command and its options, parted by spaces.
void command(benchmark::State& state, const char* line)
{
    reportGrowth(state, [line](int seconds) {
        if (!std::filesystem::exists(fileOf(seconds, ".wrec")))
            importEvening(seconds);
        remove_all(scratch("cache"));
        Words words{"walkerscope"};
        for (const std::string_view word : split(line, ' '))
            words.push_back(word.starts_with('.') ? fileOf(seconds, word) : std::string(word));
        return Child(words).finish();
    });
}

void publish(const Evening::View& view, GamePublisher& game)
{
    for (const Evening::Thing& thing : view.things) {
        Watched& copy = game.entity(thing.id, thing.name, thing.kind);
        copy.set(fields::body::position, thing.position);
        if (thing.health > 0)
            copy.watch("health", thing.health);
    }
    for (const Evening::Thing& thing : view.hurt) {
        game.event("hurt", thing.id, Values().add("left", thing.health));
        game.draw({.draw = Draw::Sphere, .entity = thing.id, .at = thing.position, .radius = 2, .milliseconds = 2000});
    }
    for (const Evening::Thing& thing : view.gone)
        game.remove(thing.id);
    game.publish(Tick{view.step} * 60 / Evening::stepsInSecond);
    if (view.isLast)
        game.end();
}

/// From 65 publishers over TCP, at 120 times their speed.
Usage recordEvening(int seconds)
{
    constexpr std::chrono::microseconds stepTime(1'000'000 / (120 * Evening::stepsInSecond));
    const Evening evening{.seconds = seconds};
    std::deque<GamePublisher> games;
    Words words{"walkerscope", "record", "-o", fileOf(seconds, "-live.wrec")};
    for (int machine = 0; machine <= evening.clients; ++machine)
        words.push_back(
            games.emplace_back(GameOptions{Evening::nameOf(machine), "tcp://127.0.0.1:*", {"health"}}).address());
    const Child recorder(words);
    const auto start = std::chrono::steady_clock::now();
    evening.play([&](const Evening::View& view) {
        std::this_thread::sleep_until(start + view.step * stepTime);
        publish(view, games[view.machine]);
    });
    return recorder.finish();
}

void recording(benchmark::State& state)
{
    reportGrowth(state, recordEvening);
}

void againstGzip(benchmark::State& state, const Words& logs, const Words& options)
{
    double ours = 0;
    double baseline = 0;
    while (state.KeepRunning()) {
        ours += Child(Words{"walkerscope", "import", "-o", scratch("timed.wrec").string()} + options + logs)
                    .finish()
                    .cpuSeconds;
        baseline += Child(Words{"gzip", "-1", "--stdout"} + logs).finish().cpuSeconds;
    }
    state.counters["s"] = ours / static_cast<double>(state.iterations());
    state.counters["ratio"] = ours / baseline;
}

void eveningAgainstGzip(benchmark::State& state)
{
    againstGzip(state, logsOf(shortEvening), {"--profile", profile()});
}

void importOnTwoCores(benchmark::State& state)
{
    const Words command = Words{"walkerscope", "import", "--profile", profile(), "-o", scratch("timed.wrec").string()} +
                          logsOf(shortEvening);
    std::array<std::chrono::duration<double>, 2> times{};
    while (state.KeepRunning()) {
        for (const int threads : {1, 2}) {
            const auto start = std::chrono::steady_clock::now();
            Child(command + Words{"--threads", std::to_string(threads)}).finish();
            times[threads - 1] += std::chrono::steady_clock::now() - start;
        }
    }
    state.counters["two / one (at most 0.6)"] = times[1] / times[0];
}

/// A log without records, with ten lines a second: loaded resources, prints, and errors that repeat.
Usage importPlainLog(int seconds)
{
    std::string log;
    for (int line = 0; line < seconds * 10; ++line) {
        log += fmt::format("{:02}:{:02}:{:02}.{}00 ", line / 36'000, line / 600 % 60, line / 10 % 60, line % 10);
        if (line % 2 == 0)
            log += fmt::format("RESOURCES    : GetResourceObject @\"{{{:016X}}}Prefabs/Crate.et\"\n",
                               line * 2'654'435'761ULL);
        else if (line % 4 == 1)
            log += fmt::format("SCRIPT       : Group {} reached its waypoint\n", line % 50);
        else
            log +=
                fmt::format("RESOURCES (E): Wrong GUID/name for resource @\"{{{:016X}}}Assets/a.emat\"\n", line % 30);
    }
    writeFileWhole(scratch("plain.log"), log);
    return Child({"walkerscope", "import", scratch("plain.log").string(), "-o", scratch("timed.wrec").string()})
        .finish();
}

void importingPlainLog(benchmark::State& state)
{
    reportGrowth(state, importPlainLog);
}

/// Twenty minutes of three machines with four walkers at 20 Hz, in one log of bare records.
void bareLogAgainstGzip(benchmark::State& state)
{
    std::string log;
    for (int time = 0; time < 20 * 60'000; time += 50) {
        for (int i = 0; i < 12; ++i)
            log += fmt::format("@WK1 t={} m={} w=w{} body.position=<{:g}, 0, {}> jump.fuel={:g}\n", time,
                               Evening::nameOf(i / 4), i % 4, 50 * std::sin(time / 9000.0), i % 4 * 20,
                               std::fmod(time / 200.0, 100));
    }
    writeFileWhole(scratch("bare.log"), log);
    againstGzip(state, {scratch("bare.log").string()}, {});
}

/// A minute with 360,000 of them.
void bundlingEvents(benchmark::State& state)
{
    std::string log;
    for (int number = 0; number < 360'000; ++number)
        log += fmt::format("@WK1 t={} m=server w=w{} ev=hit damage={}\n", number / 6, number % 8, number % 97);
    writeFileWhole(scratch("events.log"), log);
    const std::string recording = scratch("events.wrec").string();
    Child({"walkerscope", "import", scratch("events.log").string(), "-o", recording}).finish();
    while (state.KeepRunning())
        state.counters["MiB"] = Child({"walkerscope", "bundle", recording, "--from", "0", "--to", "3600", "-o",
                                       scratch("events.zip").string()})
                                    .finish()
                                    .peakMib;
}

} // namespace

int main(int argc, char** argv)
{
    return runAll(argc, argv, [] {
        add("AgainstGzip/Evening", 3, eveningAgainstGzip);
        add("AgainstGzip/BareLog", 3, bareLogAgainstGzip);
        add("TwoCores/import", 5, importOnTwoCores);
        add("Growth/plainLog", 1, importingPlainLog);
        add("BundlingEvents", 1, bundlingEvents);
        add("Growth/import", 1, importing);
        add("Growth/record", 1, recording);
        add("Growth/check", 1, command, "check .wrec");
        add("Growth/find", 1, command, "find .wrec health==51");
        add("Growth/info", 1, command, "info .wrec");
        add("Growth/export", 1, command, "export .wrec --machine server --fields health");
        add("Growth/bundle", 1, command, "bundle .wrec --from 5:00 --to 5:20 -o .zip");
        add("Growth/screenshot", 1, command, "screenshot .wrec --tick 5:00 -o .png");
    });
}
