#include "app/cli/WindowOptions.h"
#include "app/cli/commands/Commands.h"

namespace walkerscope::commands {
namespace {

Exit openWindow(const WindowOptions& options)
{
    return runWindow(ui::withProfile(ui::readInput(options.has("FILE") ? options.file : "tour", options.overrides),
                                     options.logs.profile),
                     options);
}

} // namespace

/// What the program does without a command.
void addOpen(CLI::App& program)
{
    WindowOptions& options = runWith(program, openWindow);
    addText(program, "FILE", "", options.file,
            "A recording, bundle, scenario, built-in's name, log or mod's folder; default the tour");
    addOverrides(program, options);
    addProfile(program, options);
    addWindowOptions(program, options);
}

} // namespace walkerscope::commands
