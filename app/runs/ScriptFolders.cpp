#include "app/runs/ScriptFolders.h"

#include "app/runs/ModProjects.h"
#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "recordings/store/Parallel.h"
#include "recordings/text/TextDecoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace walkerscope {
namespace {

using enforce::Origin;

using Entries = std::vector<std::filesystem::directory_entry>;

bool isProject(const std::filesystem::directory_entry& entry)
{
    return asciiLower(entry.path().extension().string()) == ".gproj";
}

bool isScriptsFolder(const std::filesystem::directory_entry& entry)
{
    std::error_code broken;
    return asciiLower(entry.path().filename().string()) == "scripts" && entry.is_directory(broken);
}

/// Whether the engine would compile the scripts of a folder. In a mod's root, it compiles only those below Scripts/.
enum class Compiled { Yes, No };

class ScriptFinder {
public:
    std::vector<std::pair<Path, Origin>> found;
    std::vector<Path> projects; ///< The .gproj files of the mods and dependencies.

    void add(const Path& root, Origin origin)
    {
        try {
            if (!std::filesystem::exists(root))
                throw Error(fmt::format("there is no folder or file {}", inQuotes(root.string())));
            if (origin != Origin::Game)
                std::ranges::copy(projectsAbove(root), std::back_inserter(projects));
            const std::size_t before = m_scriptCount;
            if (std::filesystem::is_directory(root))
                addFolder(root, origin, Compiled::Yes);
            else
                addFile(root, std::filesystem::canonical(root), origin);
            if (m_scriptCount == before)
                throw Error(fmt::format("there is no script (a .c file) in {}", inQuotes(root.string())));
        } catch (const std::filesystem::filesystem_error& error) {
            throw Error(fmt::format("cannot list {}: {}", inQuotes(error.path1().string()), error.code().message()));
        }
    }

    void leaveOut(const Path& folder)
    {
        std::error_code ignored;
        for (const Compiled compiled : {Compiled::Yes, Compiled::No})
            m_folders.try_emplace({std::filesystem::canonical(folder, ignored), compiled}, 0);
    }

private:
    /// A folder that is not compiled is still searched for other mods.
    void addFolder(const Path& folder, Origin origin, Compiled compiled)
    {
        const Path real = std::filesystem::canonical(folder);
        if (const auto [known, isNew] = m_folders.try_emplace({real, compiled}, 0); !isNew) {
            m_scriptCount += known->second;
            return;
        }
        const std::size_t before = m_scriptCount;
        Entries entries(std::filesystem::directory_iterator(folder), {});
        std::ranges::sort(entries);
        const bool isModRoot =
            (origin == Origin::Mod || origin == Origin::Dependency) && std::ranges::any_of(entries, isProject);
        const bool hasScriptsFolder = isModRoot && std::ranges::any_of(entries, isScriptsFolder);
        for (const std::filesystem::directory_entry& entry : entries) {
            const Path name = entry.path().filename();
            if (name.string().starts_with('.'))
                continue;
            // A broken link is treated as a file, which then cannot be read.
            std::error_code broken;
            const bool isCompiled = hasScriptsFolder ? isScriptsFolder(entry) : isModRoot || compiled == Compiled::Yes;
            if (entry.is_directory(broken))
                addFolder(entry.path(), origin, isCompiled ? Compiled::Yes : Compiled::No);
            else if (origin != Origin::Game && isProject(entry))
                projects.emplace_back(entry.path());
            else if (isCompiled && asciiLower(name.extension().string()) == ".c" && !entry.is_other(broken))
                addFile(entry.path(), entry.is_symlink() && !broken ? canonical(entry.path()) : real / name, origin);
        }
        m_folders[{real, compiled}] = m_scriptCount - before;
    }

    void addFile(const Path& file, const Path& real, Origin origin)
    {
        ++m_scriptCount;
        if (m_files.insert(real.native()).second)
            found.emplace_back(file.lexically_normal(), origin);
        if (found.size() > mostScripts)
            throw Error(fmt::format("there are more than {} scripts; name the mod's own folder", mostScripts));
    }

    std::map<std::pair<Path, Compiled>, std::size_t> m_folders; ///< The number of scripts in each.
    std::set<Path::string_type> m_files;
    std::size_t m_scriptCount = 0; ///< Counts a script each time that a path leads to it.
};

std::unique_ptr<enforce::Script> readScript(const Path& path, const enforce::Defines& defines)
{
    try {
        return enforce::parseScript(path.generic_string(), readTextFile(path, enforce::limits::scriptBytes), defines);
    } catch (const Error& error) {
        return enforce::unreadableScript(path.generic_string(), error.what());
    }
}

} // namespace

std::vector<enforce::Source> readScripts(const ScriptFolders& folders, Origin first)
{
    // The mod comes last, so that a copy of the game or a stub within its folder is not taken for the mod.
    ScriptFinder finder;
    for (const auto& [roots, origin] : {std::pair(&folders.game, Origin::Game),
                                        {&folders.dependencies, Origin::Dependency},
                                        {&folders.stubs, Origin::Stub},
                                        {&folders.mods, Origin::Mod}}) {
        for (const Path& root : *roots)
            origin < first ? finder.leaveOut(root) : finder.add(root, origin);
    }
    if (!folders.mods.empty() && (finder.found.empty() || finder.found.back().second != Origin::Mod))
        throw Error("every script of the mod is also among those of the game or of a dependency");

    std::vector<enforce::Source> sources(finder.found.size());
    const bool lacksDependency = lackDependency(finder.projects);
    forEachInParallel(sources.size(), coreCount(), [&](std::size_t i, const Progress&) {
        const auto& [path, origin] = finder.found[i];
        std::unique_ptr<enforce::Script> script = readScript(path, folders.defines);
        script->lacksDependency = lacksDependency && origin != Origin::Game;
        sources[i] = {std::move(script), origin};
    });
    return sources;
}

} // namespace walkerscope
