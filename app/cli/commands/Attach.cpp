#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "app/cli/commands/Windows.h"
#include "protocol/transport/Address.h"

namespace walkerscope::commands {

namespace {

Exit follow(const Arguments& arguments)
{
    std::vector<std::string> addresses = arguments.list("ADDRESS");
    const LogOptions logs{arguments.list("--log"), arguments.text("--profile"), arguments.list("--offset")};
    if (logs.logs.empty() && (!logs.profile.empty() || !logs.offsets.empty()))
        throw Error("--profile and --offset are for logs, and there is no --log");
    if (addresses.empty() && logs.logs.empty())
        addresses = {defaultAddress};
    return runWindow(ui::connectInput(addresses, logs), arguments, logs);
}

} // namespace

Command attach()
{
    return {"attach", "Open the window on live publishers or growing logs",
            withWindowOptions(
                {{"ADDRESS", Option::Repeated, "", fmt::format("Default {}", defaultAddress)},
                 {"--log", Option::Repeated, "PATH", "A game's log or its folder; MACHINE=PATH names the machine"},
                 profileOption,
                 offsetOption}),
            follow};
}

} // namespace walkerscope::commands
