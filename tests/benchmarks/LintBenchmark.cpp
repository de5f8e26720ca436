// Lints the folder that WALKERSCOPE_SCRIPTS names, or else copies of the rules' examples.

#include "app/runs/ScriptFolders.h"
#include "sim/enforce/lint/Lint.h"
#include "tests/benchmarks/Measuring.h"

#include <sys/resource.h>

using namespace walkerscope;
using namespace walkerscope::bench;

namespace {

Path scriptFolder()
{
    if (const char* named = std::getenv("WALKERSCOPE_SCRIPTS"))
        return named;
    const Path folder = scratch("scripts");
    create_directories(folder);
    for (std::size_t i = 0; i < 2000; ++i) {
        std::string script(enforce::allRules()[i % enforce::allRules().size()].right);
        script.insert(script.find("class ") + 6, fmt::format("Copy{}", i));
        writeFileWhole(folder / fmt::format("{}.c", i), script);
    }
    return folder;
}

void lintAgainstReading(benchmark::State& state)
{
    const Path folder = scriptFolder();
    Stopwatch linting;
    Stopwatch reading;
    while (state.KeepRunning()) {
        std::vector<Path> files;
        linting.time([&] {
            const enforce::Program program(readScripts({{folder}}));
            const enforce::LintResult result = enforce::lint(program);
            state.counters["files"] = static_cast<double>(result.files);
            state.counters["unparsed"] = static_cast<double>(result.unparsed.size());
            for (const auto& [script, origin] : program.sources()) {
                if (origin == enforce::Origin::Mod)
                    files.emplace_back(script->path);
            }
        });
        reading.time([&] {
            for (const Path& file : files)
                benchmark::DoNotOptimize(readFile(file, enforce::limits::scriptBytes));
        });
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) / 1024;
    report(state, linting, reading, static_cast<double>(state.iterations()));
}

} // namespace

int main(int argc, char** argv)
{
    return runAll(argc, argv, [] { add("lint/against reading", 3, lintAgainstReading); });
}
