#pragma once

#include "protocol/codec/toml/TomlTable.h"
#include "protocol/model/Declarations.h"

namespace walkerscope {

/// Reads the `[[kind]]`, `[[field]]`, `[[event]]` and `[[card]]` tables. A malformed table is skipped, and reported in
/// `notices` with its file and line.
Declarations readDeclarations(const TomlTable& root, std::vector<std::string>& notices);

} // namespace walkerscope
