#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/runs/Scaffolding.h"
#include "sim/survey/Scaffold.h"

#include <fmt/ranges.h>

namespace walkerscope::commands {
namespace {

struct ScaffoldOptions : Options {
    std::string className;
};

Exit writeScaffold(const ScaffoldOptions& options)
{
    ScriptFolders folders = scriptFoldersFrom(options);
    folders.mods.emplace_back(options.file);
    if (!options.has("CLASS")) {
        options.refuse({"--output", "--game", "--with"}, "needs a CLASS; without one, the classes are only listed");
        const auto classes = sim::survey::classesToScaffold(
            enforce::Program(readScripts({.mods = {options.file}, .defines = folders.defines})));
        printMessage(classes.empty() ? "no class of the mod is a user action, or has a property, an RPC or an RplSave"
                                     : "name one of these classes to get its scenario");
        printResult(classes.empty() ? "" : fmt::format("{}\n", fmt::join(classes, "\n")));
        return Exit::Yes;
    }
    const Path output = options.output;
    if (std::error_code ignored; options.has("--output") && exists(output, ignored) && !options.force)
        throw Error(fmt::format("{} already exists; --force replaces it", options.output));
    const Scaffolding made = scaffoldFor(folders, options.className, output.parent_path());
    if (options.has("--output"))
        writeFileWhole(output, made.text);
    else
        printResult(made.text);
    if (!made.stopReason.empty())
        printMessage("with this scenario, a script stops early. " +
                     made.stopReason.substr(0, made.stopReason.find('\n')));
    return Exit::Yes;
}

} // namespace

void addScaffold(CLI::App& program)
{
    CLI::App& command = addCommand(program, "scaffold", "Print a scenario that runs one of a mod's classes");
    ScaffoldOptions& options = runWith(command, writeScaffold);
    addText(command, "MOD", "", options.file, "A folder of scripts, or a single script")->required();
    addText(command, "CLASS", "", options.className, "Without it, the replicated classes are listed");
    addModFolders(command, options);
    addText(command, "-o,--output", "FILE", options.output,
            "Write the scenario to this file, with paths relative to it");
    addForce(command, options);
}

} // namespace walkerscope::commands
