#include "app/runs/ResourceFolders.h"

#include "app/runs/ModProjects.h"
#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "recordings/store/Parallel.h"
#include "recordings/text/TextDecoder.h"
#include "sim/resources/Placements.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkerscope {
namespace {

class ResourceFinder {
public:
    /// It finds only the files whose names contain that part.
    explicit ResourceFinder(std::string_view part) : m_part(part) {}

    std::vector<Path> paths;
    std::vector<resources::ResourceSource> sources; ///< One for each path, still without its file.

    void add(const Path& named, resources::ResourceOrigin origin)
    try {
        const std::vector<Path> projects = projectsAbove(named);
        const Path root = projects.empty() ? named.lexically_normal() : projects.front().parent_path();
        if (is_directory(root))
            addFolder(root, {nullptr, origin, root == "." ? "" : root.generic_string()});
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error(fmt::format("cannot list {}: {}", inQuotes(error.path1().string()), error.code().message()));
    }

private:
    void addFolder(const Path& folder, const resources::ResourceSource& from)
    {
        if (!m_folders.insert(canonical(folder)).second)
            return;
        std::vector<std::filesystem::directory_entry> entries(std::filesystem::directory_iterator(folder), {});
        std::ranges::sort(entries);
        for (const std::filesystem::directory_entry& entry : entries) {
            const std::string name = entry.path().filename().string();
            // A broken link is treated as a file, which then cannot be read.
            std::error_code broken;
            if (name.starts_with('.'))
                continue;
            if (entry.is_directory(broken)) {
                addFolder(entry.path(), from);
            } else if (resources::kindOfFile(name) && asciiLower(name).find(m_part) != std::string::npos &&
                       !entry.is_other(broken)) {
                paths.emplace_back(entry.path().lexically_normal());
                sources.push_back(from);
            }
            if (paths.size() > mostResources)
                throw Error(fmt::format("there are more than {} resources; name the mod's own folder", mostResources));
        }
    }

    std::string_view m_part;
    std::set<Path> m_folders;
};

} // namespace

std::unique_ptr<resources::ResourceFile> readResource(const Path& path)
{
    try {
        return resources::parseResource(path.generic_string(), readTextFile(path, resources::limits::fileBytes));
    } catch (const Error& error) {
        return resources::unreadableResource(path.generic_string(), error.what());
    }
}

namespace {

std::vector<resources::ResourceSource> readResourcesWith(ResourceFinder finder, const ScriptFolders& folders)
{
    using resources::ResourceOrigin;
    // The mod comes last, so that a copy of the game within its folder is not taken for the mod.
    for (const auto& [roots, origin] : {std::pair(&folders.game, ResourceOrigin::Game),
                                        {&folders.dependencies, ResourceOrigin::Dependency},
                                        {&folders.mods, ResourceOrigin::Mod}}) {
        for (const Path& root : *roots)
            finder.add(root, origin);
    }
    forEachInParallel(finder.paths.size(), coreCount(), [&finder](std::size_t i, const Progress&) {
        finder.sources[i].file = readResource(finder.paths[i]);
    });
    return std::move(finder.sources);
}

} // namespace

std::vector<resources::ResourceSource> readResources(const ScriptFolders& folders)
{
    return readResourcesWith(ResourceFinder(""), folders);
}

enforce::ServerSystems readServerSystems(const ScriptFolders& folders, const enforce::Program& program)
{
    const auto isSystem = [](const enforce::Class& layer) {
        return layer.origin > enforce::Origin::Game &&
               (layer.isA("WorldSystem") || layer.missingBase.ends_with("System"));
    };
    if (std::ranges::none_of(program.classes(), isSystem))
        return {};
    return serverSystemsIn(resources::ResourceSet(readResourcesWith(ResourceFinder(".conf"), folders)));
}

} // namespace walkerscope
