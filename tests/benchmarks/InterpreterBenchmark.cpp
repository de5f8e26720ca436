// The programs in programs/ through `walkerscope run`, beside the same programs in Lua 5.4, and the cost of idle
// entities.

#include "protocol/model/CommonEvents.h"
#include "recordings/store/Queries.h"
#include "sim/enforce/syntax/Parser.h"
#include "sim/engine/Time.h"
#include "sim/scripted/scenario/Scripts.h"
#include "tests/benchmarks/Child.h"

#include <cmath>
#include <numeric>

using namespace walkerscope;
using namespace walkerscope::bench;

namespace {

constexpr int rounds = 3;

/// The least CPU time of a few runs.
double secondsOf(const std::vector<std::string>& command)
{
    double least = HUGE_VAL;
    for (int round = 0; round < rounds; ++round)
        least = std::min(least, Child(command).finish().cpuSeconds);
    return least;
}

/// Our CPU time over Lua's.
double ratioFor(const Path& script)
{
    writeFileWhole(
        scratch("program.toml"),
        fmt::format(
            "duration = 0.1\nscript.mods = ['{}']\naction = [{{at = 0.05, do = 'call', method = 'Program.Run'}}]\n",
            script.string()));
    const std::string lua = Path(script).replace_extension(".lua").string();
    const double ratio =
        secondsOf({"walkerscope", "run", scratch("program.toml").string(), "-o", scratch("program.wrec").string()}) /
        secondsOf({"lua5.4", lua});

    Child({"sh", "-c", R"(lua5.4 "$0" > "$1")", lua, scratch("printed").string()}).finish();
    const std::vector<Event> events = readEvents(Recording(openFile(scratch("program.wrec")), "program"), allTicks);
    const auto print = std::ranges::find(events, commonEvents.enginePrint.name, &Event::kind);
    require(print != events.end() && print->values.text("message") + '\n' == readFile(scratch("printed"), 1000),
            "both print the same");
    return ratio;
}

void besideLua(benchmark::State& state)
{
    while (state.KeepRunning()) {
        std::vector<double> logarithms;
        for (const auto& entry : std::filesystem::directory_iterator(WALKERSCOPE_PROGRAMS)) {
            if (entry.path().extension() == ".c")
                logarithms.push_back(std::log(state.counters[entry.path().stem().string()] = ratioFor(entry.path())));
        }
        state.counters["geometric mean"] = std::exp(std::accumulate(logarithms.begin(), logarithms.end(), 0.0) /
                                                    static_cast<double>(logarithms.size()));
    }
}

/// CPU seconds for ten simulated minutes of one busy entity among the idle ones. The ticks that send every entity to
/// subscribers, one in each second, are left out.
double tickSecondsAmong(int idleEntities)
{
    auto scripts = std::make_shared<sim::Scripts>(std::vector<enforce::Source>{{enforce::parseScript("Crate.c", R"(
        class Crate : ScriptComponent
        {
            [RplProp()] int m_iCount;
            ref array<int> m_aLog = {0};
            void Start() { SetEventMask(GetOwner(), EntityEvent.FRAME); }
            override void EOnFrame(IEntity owner, float timeSlice) { m_aLog[0] = m_iCount++; Replication.BumpMe(); }
        })")}});
    std::string text = "duration = 600\nscript.mods = ['Crate.c']\nclient = [{name = 'ada'}, {name = 'bo'}]\n"
                       "action = [{at = 0.05, do = 'call', entity = 'e0', method = 'Crate.Start'}]\n";
    for (int number = 0; number <= idleEntities; ++number)
        text += fmt::format("[[entity]]\nname = 'e{}'\ncomponents = ['Crate']\n", number);
    const auto simulation =
        sim::parseScenario(text, "idle", {}, [&](const sim::ScriptPaths&) { return scripts; })->start();
    Stopwatch ticks;
    while (!simulation->finished()) {
        // The tick after a whole frame frees it.
        while (!simulation->finished() && (simulation->tick() + 1) % sim::tickRate < 2)
            simulation->step();
        ticks.time([&] {
            while (!simulation->finished() && (simulation->tick() + 1) % sim::tickRate != 0)
                simulation->step();
        });
    }
    return ticks.seconds();
}

void idleEntities(benchmark::State& state)
{
    while (state.KeepRunning())
        state.counters["ratio"] = tickSecondsAmong(1000) / tickSecondsAmong(0);
}

} // namespace

int main(int argc, char** argv)
{
    return runAll(argc, argv, [] {
        add("interpreter/beside Lua", 1, besideLua);
        add("interpreter/1,000 idle entities, beside none", 1, idleEntities);
    });
}
