#pragma once

#include "sim/enforce/lint/Lint.h"

namespace walkerscope {

/// Removes the findings that an earlier `lint --json` lists, and returns their number. They are matched by rule, file
/// name and subject. `name` is for messages. Throws Error.
std::size_t removeKnown(enforce::LintResult& result, std::string_view baseline, const std::string& name);

} // namespace walkerscope
