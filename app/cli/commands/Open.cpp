#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "app/cli/commands/Windows.h"

namespace walkerscope::commands {

Command open()
{
    return {"", "A debugger and replay inspector for multiplayer walkers. Without a command it opens the window.",
            withWindowOptions({{"FILE", Option::Optional, "",
                                "A recording, bundle, scenario, built-in's name or log; default the tour"},
                               setOption}),
            [](const Arguments& arguments) {
                return runWindow(ui::readInput(arguments.text("FILE", "tour"), arguments.list("--set")), arguments);
            }};
}

} // namespace walkerscope::commands
