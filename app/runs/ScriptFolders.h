#pragma once

#include "recordings/store/Files.h"
#include "sim/enforce/names/Program.h"

namespace walkerscope {

/// The paths of a user's scripts. Each path is a folder or a file.
struct ScriptFolders {
    std::vector<Path> mods{};
    std::vector<Path> dependencies{};
    std::vector<Path> game{};
    enforce::Defines defines{};
    std::vector<Path> stubs{};
};

inline constexpr std::size_t mostScripts = 200'000;

/// Parses every .c file below the folders, on all cores, and returns them in the order of loading. A file that several
/// paths or links lead to is read once. Throws Error for a folder that cannot be listed or has no script.
/// Scripts of an origin before `first` are left out. So are those outside Scripts/ in a folder that has a .gproj file
/// and a Scripts/ folder, since the engine does not compile them.
std::vector<enforce::Source> readScripts(const ScriptFolders& folders, enforce::Origin first = enforce::Origin::Game);

} // namespace walkerscope
