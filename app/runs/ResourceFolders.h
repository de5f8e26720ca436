#pragma once

#include "app/runs/ScriptFolders.h"
#include "sim/enforce/names/Attributes.h"
#include "sim/resources/Addons.h"

namespace walkerscope {

inline constexpr std::size_t mostResources = 500'000;

/// Reads and parses one file. If it cannot be read, the result has the reason as its error.
std::unique_ptr<resources::ResourceFile> readResource(const Path& path);

/// Parses the prefabs, configs, worlds, layers and projects below the folders, on all cores. A folder or script inside
/// a mod's Scripts/ stands for that mod. Throws Error for a folder that cannot be listed, and past `mostResources`.
std::vector<resources::ResourceSource> readResources(const ScriptFolders& folders);

/// What the folders' configs say of the program's systems. It reads nothing if the user's scripts have no system.
enforce::ServerSystems readServerSystems(const ScriptFolders& folders, const enforce::Program& program);

} // namespace walkerscope
