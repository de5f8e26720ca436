#pragma once

#include "protocol/codec/toml/TomlTable.h"
#include "protocol/model/Declarations.h"

namespace walkerscope {

/// The `[[kind]]`, `[[field]]`, `[[event]]` and `[[card]]` tables. One that is malformed is left out, and gets a line
/// in `notices` with its file and line.
Declarations readDeclarations(const TomlTable& root, std::vector<std::string>& notices);

} // namespace walkerscope
