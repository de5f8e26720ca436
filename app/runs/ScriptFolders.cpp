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
            const std::size_t before = m_met;
            if (std::filesystem::is_directory(root))
                addFolder(root, origin);
            else
                addFile(root, std::filesystem::canonical(root), origin);
            if (m_met == before)
                throw Error(fmt::format("there is no script (a .c file) in {}", inQuotes(root.string())));
        } catch (const std::filesystem::filesystem_error& error) {
            throw Error(fmt::format("cannot list {}: {}", inQuotes(error.path1().string()), error.code().message()));
        }
    }

    void leaveOut(const Path& folder)
    {
        std::error_code ignored;
        m_folders.try_emplace(std::filesystem::canonical(folder, ignored), 0);
    }

private:
    void addFolder(const Path& folder, Origin origin)
    {
        const Path real = std::filesystem::canonical(folder);
        if (const auto [known, isNew] = m_folders.try_emplace(real, 0); !isNew) {
            m_met += known->second;
            return;
        }
        const std::size_t before = m_met;
        std::vector<std::filesystem::directory_entry> entries(std::filesystem::directory_iterator(folder), {});
        std::ranges::sort(entries);
        for (const std::filesystem::directory_entry& entry : entries) {
            const Path name = entry.path().filename();
            if (name.string().starts_with('.'))
                continue;
            // A link that leads nowhere is taken for a file, which then cannot be read.
            std::error_code broken;
            if (entry.is_directory(broken))
                addFolder(entry.path(), origin);
            else if (origin != Origin::Game && asciiLower(name.extension().string()) == ".gproj")
                projects.emplace_back(entry.path());
            else if (asciiLower(name.extension().string()) == ".c" && !entry.is_other(broken))
                addFile(entry.path(), entry.is_symlink() && !broken ? canonical(entry.path()) : real / name, origin);
        }
        m_folders[real] = m_met - before;
    }

    void addFile(const Path& file, const Path& real, Origin origin)
    {
        ++m_met;
        if (m_files.insert(real.native()).second)
            found.emplace_back(file.lexically_normal(), origin);
        if (found.size() > mostScripts)
            throw Error(fmt::format("there are more than {} scripts; name the mod's own folder", mostScripts));
    }

    std::map<Path, std::size_t> m_folders; ///< With how many scripts each has.
    std::set<Path::string_type> m_files;
    std::size_t m_met = 0;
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
