#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"

namespace walkerscope::commands {
namespace {

Exit simulate(const Options& options)
{
    const ScenarioSource source = sourceFrom(options);
    const sim::ScenarioPtr scenario = scenarioFrom(source, options, maxTick);
    const Path output = options.output;
    guardFrom(options, {source.file}).require(output, OutputKind::Recording);
    catchInterrupts();
    // An interrupted run is kept too, but does not replace a complete recording.
    Path written = output;
    const auto finalPath = [&] { return written = interrupted() ? freePath(output) : output; };
    try {
        const RunEnd end =
            simulateInto(*scenario, createFileWhole(output, finalPath), ProgressLine("simulating").progress());
        if (written != output)
            printMessage(fmt::format("interrupted; the run is in {}", written.string()));
        return withScriptedRun(Exit::Yes, end.scripts);
    } catch (const Cancelled&) {
        printMessage(fmt::format("interrupted; {} has only the ticks so far", written.string()));
        return Exit::Partial;
    }
}

} // namespace

void addRun(CLI::App& program)
{
    CLI::App& command = addCommand(program, "run", "Simulate at full speed into a recording");
    Options& options = runWith(command, simulate);
    addScenario(command, options);
    addOutput(command, options, "FILE", "The recording to write");
    addOverrides(command, options);
    addForce(command, options);
}

} // namespace walkerscope::commands
