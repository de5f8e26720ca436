#pragma once

#include "protocol/model/Header.h"

namespace walkerscope {

/// Lists the settings in which two scenarios differ, each like `rules: "published" → "hardened"`. Lists of tables
/// that have no names, such as the actions, are only named. Throws Error if a text is not TOML.
std::vector<std::string> differingSettings(const std::string& before, const std::string& after);
/// Lists the tuning values in which two runs differ, in the same form. It is for runs that have no scenario.
std::vector<std::string> differingTuning(const Header& before, const Header& after);

} // namespace walkerscope
