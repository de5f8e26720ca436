#pragma once

#include "protocol/codec/toml/TomlTable.h"
#include "protocol/model/Header.h"

namespace walkerscope {

/// Reads the `[[expect]]` tables. Throws Error.
std::vector<Expectation> readExpectations(const TomlTable& root, int tickRate, Dialect dialect);

} // namespace walkerscope
