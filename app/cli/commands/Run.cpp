#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"

#include <fmt/format.h>

namespace walkerscope::commands {
namespace {

Exit simulate(const Arguments& arguments)
{
    const ScenarioSource source = findScenario(arguments.text("SCENARIO"));
    sim::Scenario scenario = scenarioFrom(source, arguments);
    const Path output = arguments.text("--output");
    guardFrom(arguments, {source.file}).require(output, OutputKind::Recording);
    catchInterrupts();
    try {
        simulateInto(std::move(scenario), createFile(output), ProgressLine("simulating").progress());
    } catch (const Cancelled&) {
        printMessage(fmt::format("interrupted; {} has only the ticks so far", output.string()));
        return Exit::Partial;
    }
    return Exit::Yes;
}

} // namespace

Command run()
{
    return {"run",
            "Simulate at full speed into a recording",
            {scenarioOption, outputOption("FILE", "The recording to write"), setOption, forceOption},
            simulate};
}

} // namespace walkerscope::commands
