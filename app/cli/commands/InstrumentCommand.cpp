#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/runs/ScriptFolders.h"
#include "app/scripts/addon/Addon.h"
#include "inspector/analysis/text/NumberText.h"
#include "protocol/base/Text.h"

namespace walkerscope::commands {
namespace {

struct InstrumentOptions : Options {
    std::vector<std::string> classes;
};

/// Throws Error if writing the add-on there would change the mod, or replace files that nobody asked to replace.
void requireOwnFolder(const InstrumentOptions& options)
{
    std::error_code error;
    const Path output = weakly_canonical(absolute(Path(options.output)), error);
    const Path mod = weakly_canonical(absolute(Path(options.file)), error);
    const auto isWithin = [](const Path& inner, const Path& outer) {
        const Path way = inner.lexically_relative(outer);
        return !way.empty() && *way.begin() != "..";
    };
    if (isWithin(output, mod) || isWithin(mod, output))
        throw Error(fmt::format("{} overlaps the mod; the add-on needs a folder of its own", options.output));
    if (exists(output, error) && !is_directory(output, error))
        throw Error(fmt::format("{} is not a folder", options.output));
    if (exists(output, error) && !is_empty(output, error) && !options.force)
        throw Error(fmt::format("{} is not empty; --force replaces the add-on's files in it", options.output));
}

/// The name of the mod's folder, also if its Scripts folder was given.
std::string modNameOf(const Path& given)
{
    std::error_code error;
    const Path path = weakly_canonical(absolute(given), error);
    return (asciiLower(path.filename().string()) == "scripts" ? Path(path.parent_path()) : path).filename().string();
}

void writeFiles(const addon::Addon& made, const Path& folder)
{
    for (const auto& [name, text] : made.files) {
        const Path file = folder / name;
        // A folder that cannot be made shows as a file that cannot be written.
        std::error_code ignored;
        if (text) {
            create_directories(file.parent_path(), ignored);
            writeFileWhole(file, *text);
        } else {
            remove(file, ignored);
        }
    }
}

Exit writeAddon(const InstrumentOptions& options)
{
    requireOwnFolder(options);
    ScriptFolders folders = scriptFoldersFrom(options);
    folders.mods = {options.file};
    const enforce::Program program(readScripts(folders));
    enforce::Types types(program);
    addon::Selection selection = addon::selectClasses(types, options.classes);
    for (const enforce::Source& source : program.sources()) {
        if (source.origin == enforce::Origin::Mod && !source.script->errors.empty())
            selection.omissions.push_back(fmt::format("{} has a syntax error, so some of its classes may be left out; "
                                                      "`walkerscope lint` shows it",
                                                      source.script->path));
    }
    std::ranges::for_each(selection.omissions, printMessage);
    if (selection.classes.empty()) {
        throw Error(selection.omissions.empty() ? "no class of the mod has a property, an RPC or an RplSave"
                                                : "none of the mod's replicated classes can be logged");
    }

    const addon::Addon made = addon::makeAddon(program, selection.classes, modNameOf(options.file));
    writeFiles(made, options.output);
    printResult(fmt::format("Wrote an add-on to {}, with {} for replicated classes.\n"
                            "It has not been compiled in the game's tools, which Walkerscope cannot run.\n",
                            options.output, analysis::counted(std::ssize(selection.classes), "probe")));
    if (!made.namesDependencies)
        printResult(
            "No .gproj file of the mod could be read, so add its GUID to Dependencies in the add-on's addon.gproj.\n");
    printResult(
        "Load it beside the mod on the server and the clients, play, and open their logs with its profile.toml.\n");
    return selection.omissions.empty() ? Exit::Yes : Exit::Partial;
}

} // namespace

void addInstrument(CLI::App& program)
{
    CLI::App& command = addCommand(program, "instrument", "Write an add-on that records a mod without editing it");
    InstrumentOptions& options = runWith(command, writeAddon);
    addText(command, "MOD", "", options.file, "The mod's folder")->required();
    addText(command, "-o,--output", "FOLDER", options.output, "The add-on's folder")->required();
    addList(command, "--class", "NAME", options.classes, "Log only this class; by default every replicated one");
    addModFolders(command, options);
    addForce(command, options);
}

} // namespace walkerscope::commands
