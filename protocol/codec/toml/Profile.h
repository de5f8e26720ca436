#pragma once

#include "protocol/model/Header.h"

#include <filesystem>
#include <set>

namespace walkerscope {

class TomlTable;

/// What a game says of itself in a file; docs/profiles.md has the keys.
struct Profile {
    /// Has only the title, terrain, modules, tuning, replicated names, expectations and declarations that are given.
    Header given;
    std::filesystem::path terrainFile; ///< Empty for none.
    std::vector<std::string> notices;  ///< A line for each declaration that was left out.

    /// The name and kind of each [[field]] that has no `replicated` key, and so leaves that as it was.
    std::set<std::pair<std::string, std::string>> silentOnReplication;

    /// Puts all that the profile gives in place of the header's own, and leaves the rest.
    void applyTo(Header& header) const;
};

/// `path` names it in messages, and is what the terrain's path counts from. Throws Error with the line and the cause.
Profile parseProfile(std::string_view text, const std::filesystem::path& path);
/// Takes any key of [tuning], since a game's numbers are its own. Throws Error.
void addTuning(Header& header, const TomlTable& table, const std::string& prefix = {});
/// Whether a TOML file has a profile's keys and no others, which tells it from a scenario. Throws Error.
bool isProfile(std::string_view text, const std::filesystem::path& path);
/// An empty path gives an empty profile.
Profile readProfile(const std::filesystem::path& path);

} // namespace walkerscope
