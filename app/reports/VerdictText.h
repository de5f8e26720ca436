#pragma once

#include "inspector/analysis/checks/Finding.h"
#include "recordings/export/Json.h"

namespace walkerscope {

// A verdict for people and for programs.

Json toJson(const analysis::Finding& finding);
/// {"findings": [...], "notRun": [...], "judged": {...}, "warnings": [...], "wrongClocks": [...]}
Json toJson(const analysis::Verdict& verdict);
Json toJson(const analysis::ScriptedRun& run);
/// For a bundle's members, which anyone may have written: what is nested very deep is left out, and a mistake gives
/// a discarded value.
Json parseShallowJson(std::string_view text);
/// Reads what toJson() wrote. `name` is for messages. Throws Error.
analysis::Verdict verdictFromJson(std::string_view text, const std::string& name);

/// The checks that judged nothing, whether for want of an input or of an occasion.
std::vector<analysis::NotRun> idleChecks(const analysis::Verdict& verdict);

/// The findings numbered from 1, and a last line that sums up. Of the checks that judged nothing it lists the user's
/// own, or with `verbose` all.
std::string toText(const analysis::Verdict& verdict, int tickRate, bool verbose);
/// A test case for each of `checks`: failed by its findings, or skipped if it did not run and is not required.
std::string toJunit(const analysis::Verdict& verdict, const std::vector<std::string>& checks,
                    const std::vector<std::string>& required, const std::string& suite);

} // namespace walkerscope
