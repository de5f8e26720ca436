#pragma once

#include "protocol/model/Header.h"

#include <filesystem>

namespace walkerscope {

class TomlTable;

/// What a game says of itself in a file; docs/profiles.md has the keys.
struct Profile {
    /// Has only the title, terrain, modules, tuning, replicated names, expectations and declarations that are given.
    Header given;
    std::filesystem::path terrainFile; ///< Empty for none.
    std::vector<std::string> notices;  ///< A line for each declaration that was left out.

    /// Puts all that the profile gives in place of the header's own.
    void applyTo(Header& header) const;
};

/// `path` names it in messages, and is what the terrain's path counts from. Throws Error with the line and the cause.
Profile parseProfile(std::string_view text, const std::filesystem::path& path);
/// Takes any key of [tuning], since a game's numbers are its own. Throws Error.
void addTuning(Header& header, const TomlTable& table, const std::string& prefix = {});
/// An empty path gives an empty profile.
Profile readProfile(const std::filesystem::path& path);

} // namespace walkerscope
