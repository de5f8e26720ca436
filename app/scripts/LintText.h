#pragma once

// What lint found, for people and for programs.

#include "recordings/export/Json.h"
#include "recordings/store/Files.h"
#include "sim/enforce/lint/Lint.h"

namespace walkerscope {

/// As compilers write it, and a last line that sums up. `known` findings were left out by a baseline.
std::string toText(const enforce::LintResult& result, std::size_t known);
/// {"files", "unparsed": [...], "findings": [...], "judged": {...}, "missingBases": [...]}
Json toJson(const enforce::LintResult& result);
/// A test case for each rule that ran, and one named "parse".
std::string toJunit(const enforce::LintResult& result, const std::vector<Path>& mods);
/// SARIF 2.1.0.
Json toSarif(const enforce::LintResult& result, const std::vector<Path>& mods);

/// In Markdown, as docs/lint.md has it.
std::string explanationOf(const enforce::Rule& rule);

} // namespace walkerscope
