#include "app/cli/WindowOptions.h"
#include "app/cli/commands/Commands.h"
#include "protocol/transport/Address.h"

namespace walkerscope::commands {

namespace {

Exit follow(const WindowOptions& options)
{
    std::vector<std::string> addresses = options.addresses;
    LogOptions logs = options.logs;
    if (options.has("--my-game"))
        std::ranges::copy(ui::myGameLogs(), std::back_inserter(logs.logs));
    if (logs.logs.empty() && !logs.offsets.empty())
        throw Error("--offset is for logs, and there is no --log");
    if (addresses.empty() && logs.logs.empty())
        addresses = {defaultAddress};
    return runWindow(ui::connectInput(addresses, logs), options);
}

} // namespace

void addAttach(CLI::App& program)
{
    CLI::App& command = addCommand(program, "attach", "Open the window on live publishers or growing logs");
    WindowOptions& options = runWith(command, follow);
    addList(command, "ADDRESS", "", options.addresses, fmt::format("Default {}", defaultAddress));
    addList(command, "--log", "PATH", options.logs.logs, "A game's log or its folder; MACHINE=PATH names the machine");
    command.add_flag("--my-game")
        ->description("Follow the logs of the game and the Workbench, in this user's Documents");
    addLogOptions(command, options);
    addWindowOptions(command, options);
}

} // namespace walkerscope::commands
