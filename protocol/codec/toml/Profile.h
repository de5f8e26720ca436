#pragma once

#include "protocol/base/Path.h"
#include "protocol/codec/toml/ModelReference.h"
#include "protocol/model/Header.h"

#include <set>

namespace walkerscope {

class TomlTable;

/// A game's description, read from a TOML file. docs/profiles.md lists the keys.
struct Profile {
    /// Holds only the title, terrain, modules, tuning, replicated names, expectations and declarations in the file.
    Header given;
    Path terrainFile; ///< Empty for none.
    std::vector<ModelReference> models;
    std::vector<std::string> notices; ///< A line for each declaration that was left out.

    /// The name and kind of each [[field]] without a `replicated` key. These keep their existing setting.
    std::set<std::pair<std::string, std::string>> silentOnReplication;

    /// Overwrites the parts of the header that the profile sets, and leaves the rest unchanged.
    void applyTo(Header& header) const;
};

/// Parses a profile from UTF-8. `path` is used in messages and to resolve the terrain path. Throws Error with the line
/// and cause.
Profile parseProfile(std::string_view text, const Path& path);
/// Adds the [tuning] values to the header. Accepts any key, because each game has its own. Throws Error.
void addTuning(Header& header, const TomlTable& table, const std::string& prefix = {});
/// Returns true if a TOML file has only profile keys, which distinguishes it from a scenario. Throws Error.
bool isProfile(std::string_view text, const Path& path);
/// Reads a profile file. An empty path gives an empty profile.
Profile readProfile(const Path& path);

} // namespace walkerscope
