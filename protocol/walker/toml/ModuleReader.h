#pragma once

#include "protocol/codec/toml/TomlTable.h"
#include "protocol/walker/Module.h"

namespace walkerscope {

/// Reads the `[[module]]` tables. Weapon stats are read by the simulation, not here. They are allowed in a profile too,
/// so that a scenario's tables can be pasted into one. Throws Error.
std::vector<Module> readModules(const TomlTable& root, Dialect dialect);

} // namespace walkerscope
