#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/runs/SimulationHost.h"

namespace walkerscope::commands {
namespace {

struct ServeOptions : Options {
    std::string address = defaultAddress;
    bool allowRemote = false;
    SimulationHost::Pace pace;
    std::size_t backlogMib = PublisherOptions().backlogBytes >> 20;
};

Exit publish(const ServeOptions& options)
{
    if (options.pace.paused && !mayTakeControl(normaliseAddress(options.address), options.allowRemote))
        throw Error("--paused cannot be used with a remote address: it is read-only, so nobody could resume it");
    const sim::ScenarioPtr scenario = scenarioFrom(sourceFrom(options), options, SimulationHost::lookAhead);
    catchInterrupts();
    SimulationHost host(*scenario, {options.address, options.allowRemote, options.backlogMib << 20}, options.pace);
    printMessage(fmt::format("serving {} on {}", scenario->name, host.address()));
    host.run(interrupted);
    return withScriptedRun(Exit::Yes, host.end().scripts);
}

} // namespace

void addServe(CLI::App& program)
{
    CLI::App& command =
        addCommand(program, "serve", "Run a simulation in real time for others to attach to, until it is stopped");
    ServeOptions& options = runWith(command, publish);
    addScenario(command, options);
    addText(command, "--bind", "ADDRESS", options.address,
            fmt::format("Default {}; port * picks a free one", defaultAddress));
    command.add_flag("--allow-remote", options.allowRemote,
                     "Allow an address beyond loopback, which is then read-only");
    addNumber(command, "--speed", "X", options.pace.speed, SimulationHost::slowest, SimulationHost::fastest,
              "Simulated seconds per real second");
    command.add_flag("--paused", options.pace.paused, "Wait at tick 0");
    addNumber(command, "--backlog", "MIB", options.backlogMib, 1, 1 << 20,
              fmt::format("Frames kept for late or slow subscribers; default {}", options.backlogMib));
    addOverrides(command, options);
}

} // namespace walkerscope::commands
