#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"

namespace walkerscope::commands {
namespace {

Exit simulate(const Options& options)
{
    const ScenarioSource source = findScenario(options.file);
    const sim::ScenarioPtr scenario = scenarioFrom(source, options);
    const Path output = options.output;
    guardFrom(options, {source.file}).require(output, OutputKind::Recording);
    catchInterrupts();
    try {
        simulateInto(*scenario, createFile(output), ProgressLine("simulating").progress());
    } catch (const Cancelled&) {
        printMessage(fmt::format("interrupted; {} has only the ticks so far", output.string()));
        return Exit::Partial;
    }
    return Exit::Yes;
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
