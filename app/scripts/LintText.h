#pragma once

// Formats lint results for people and for programs.

#include "recordings/export/Json.h"
#include "recordings/store/Files.h"
#include "sim/enforce/lint/Lint.h"

namespace walkerscope {

/// Formats findings as compilers do, with a summary line. `known` findings were left out by a baseline.
std::string toText(const enforce::LintResult& result, std::size_t known);
/// {"files", "unparsed": [...], "findings": [...], "judged": {...}, "missingBases": [...]}
Json toJson(const enforce::LintResult& result);
/// Formats JUnit XML, with a test case for each rule that ran, and one named "parse".
std::string toJunit(const enforce::LintResult& result, const std::vector<Path>& mods);
/// Formats the findings as SARIF 2.1.0.
Json toSarif(const enforce::LintResult& result, const std::vector<Path>& mods);

/// Returns the rule's explanation in Markdown, as docs/lint.md shows it.
std::string explanationOf(const enforce::Rule& rule);

} // namespace walkerscope
