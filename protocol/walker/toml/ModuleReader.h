#pragma once

#include "protocol/codec/toml/TomlTable.h"
#include "protocol/walker/Module.h"

namespace walkerscope {

/// The `[[module]]` tables. A weapon's figures are left to the simulation, but are allowed in a profile too, so that a
/// scenario's tables can be pasted into one. Throws Error.
std::vector<Module> readModules(const TomlTable& root, Dialect dialect);

} // namespace walkerscope
