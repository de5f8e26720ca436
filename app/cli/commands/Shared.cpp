#include "app/cli/commands/Shared.h"

#include "app/cli/Console.h"
#include "recordings/store/Losses.h"

#include <fmt/format.h>

namespace walkerscope::commands {

OutputGuard guardFrom(const Arguments& arguments, std::vector<Path> inputs)
{
    return {std::move(inputs), arguments.has("--force")};
}

sim::Scenario scenarioFrom(const ScenarioSource& source, const Arguments& arguments)
{
    sim::Scenario scenario = loadScenario(source, arguments.list("--set"));
    for (const std::string& warning : scenario.warnings)
        printMessage("warning: " + warning);
    return scenario;
}

TickRange rangeFrom(const Arguments& arguments, const Recording& recording)
{
    const int rate = recording.header().tickRate;
    const TickRange range{arguments.tick("--from", rate).value_or(0), arguments.tick("--to", rate).value_or(maxTick)};
    if (range.empty())
        throw Error(fmt::format("--from (tick {}) comes after --to (tick {})", range.first, range.last));
    TickRange known = recording.ticks();
    for (const TickRange gap : recording.gaps())
        known = known.united(gap);
    if (range != allTicks && !range.overlaps(known))
        throw Error(fmt::format("--from and --to lie outside the recording, which has ticks {} to {}", known.first,
                                known.last));
    return range;
}

analysis::Finding findingFrom(const Arguments& arguments, const analysis::Verdict& verdict)
{
    if (verdict.findings.empty())
        throw Error("--finding: the recording has no findings");
    return verdict.findings[*arguments.integer("--finding", 1, std::ssize(verdict.findings)) - 1];
}

Exit withLosses(Exit status, const Document& document, const std::string& name, TickRange range)
{
    const std::vector<std::string> losses = describeLosses(document, range);
    for (const std::string& loss : losses)
        printMessage(fmt::format("{}: {}", name, loss));
    return status == Exit::Yes && !losses.empty() ? Exit::Partial : status;
}

} // namespace walkerscope::commands
