#include "app/cli/WindowOptions.h"
#include "app/cli/commands/Commands.h"

namespace walkerscope::commands {
namespace {

struct OpenOptions : WindowOptions {
    std::vector<std::string> files;
};

Exit openWindow(const OpenOptions& options)
{
    if (options.files.size() <= 1) {
        const std::string name = options.files.empty() ? "tour" : options.files.front();
        WindowOptions shown = options;
        // Nobody is there to follow a guide in a window that closes by itself.
        shown.offersGuide = options.files.empty() && !options.has("--quit-after");
        return runWindow(ui::withProfile(ui::readInput(name, options.overrides), options.logs.profile), shown);
    }
    if (std::error_code ignored; !exists(Path(options.files.front()), ignored))
        refuseMistypedCommand(*options.command, options.files.front());
    options.refuse({"--set"}, "is for one scenario");
    return runWindow(ui::withProfile(ui::readInputs(options.files), options.logs.profile), options);
}

} // namespace

/// Sets up what the program does without a command: it opens the window.
void addOpen(CLI::App& program)
{
    OpenOptions& options = runWith(program, openWindow);
    addList(program, "FILE", "", options.files,
            "A recording, bundle, scenario or built-in's name, or logs or mods, and a profile; default the tour");
    addOverrides(program, options);
    addProfile(program, options);
    addWindowOptions(program, options);
}

} // namespace walkerscope::commands
