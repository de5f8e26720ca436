#pragma once

// Questions about a script's lines that its syntax tree answers.

#include "sim/enforce/syntax/Tree.h"

#include <optional>
#include <set>

namespace walkerscope::ui {

/// Returns the lines of all code that never ran. `ran` has the lines on which a statement began.
std::set<int> unrunLinesOf(const enforce::Script& script, const std::set<int>& ran);

/// Returns the first line, from `line` to the end of its function, on which a statement begins.
std::optional<int> statementLineFrom(const enforce::Script& script, int line);

} // namespace walkerscope::ui
