#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "app/runs/SimulationHost.h"

#include <fmt/format.h>

namespace walkerscope::commands {
namespace {

Exit publish(const Arguments& arguments)
{
    const SimulationHost::Pace pace{
        arguments.number("--speed", SimulationHost::slowest, SimulationHost::fastest).value_or(1),
        arguments.has("--paused")};
    PublisherOptions options{arguments.text("--bind", defaultAddress), arguments.has("--allow-remote")};
    if (const auto megabytes = arguments.integer("--backlog", 1, 1 << 20))
        options.backlogBytes = static_cast<std::size_t>(*megabytes) << 20;
    if (pace.paused && !mayTakeControl(normaliseAddress(options.address), options.allowRemote))
        throw Error("--paused cannot be used with a remote address: it takes no control, so nobody could resume it");
    sim::Scenario scenario = scenarioFrom(findScenario(arguments.text("SCENARIO")), arguments);
    const std::string name = scenario.name;
    catchInterrupts();
    SimulationHost host(std::move(scenario), std::move(options), pace);
    printMessage(fmt::format("serving {} on {}", name, host.address()));
    host.run(interrupted);
    return Exit::Yes;
}

} // namespace

Command serve()
{
    return {
        "serve",
        "Run a simulation in real time for others to attach to, until it is stopped",
        {scenarioOption,
         {"--bind", Option::Optional, "ADDRESS", fmt::format("Default {}; port * picks a free one", defaultAddress)},
         {"--allow-remote", Option::Flag, "", "Allow an address beyond loopback, which then takes no control"},
         {"--speed", Option::Optional, "X", "Simulated seconds to each real one"},
         {"--paused", Option::Flag, "", "Wait at tick 0"},
         {"--backlog", Option::Optional, "MIB", "Frames kept for late or slow subscribers; default 256"},
         setOption},
        publish};
}

} // namespace walkerscope::commands
