#pragma once

#include "inspector/analysis/checks/Finding.h"
#include "recordings/export/Json.h"

namespace walkerscope {

// Formats a verdict as text, JSON or JUnit XML.

Json toJson(const analysis::Finding& finding);
/// Returns {"findings": [...], "notRun": [...], "judged": {...}, "warnings": [...], "wrongClocks": [...]}
Json toJson(const analysis::Verdict& verdict);
Json toJson(const analysis::ScriptedRun& run);
/// Reads what toJson() wrote. `name` is for messages. Throws Error.
analysis::Verdict verdictFromJson(std::string_view text, const std::string& name);

/// Returns the checks that judged nothing, because they lacked data or were never exercised.
std::vector<analysis::NotRun> idleChecks(const analysis::Verdict& verdict);

/// Returns the findings numbered from 1, and a summary line. Of the checks that judged nothing it lists the user's own,
/// or all with `verbose`.
std::string toText(const analysis::Verdict& verdict, int tickRate, bool verbose);
/// Returns a test case for each of `checks`. It fails if the check has findings, and is skipped if it did not run and
/// is not required.
std::string toJunit(const analysis::Verdict& verdict, const std::vector<std::string>& checks,
                    const std::vector<std::string>& required, const std::string& suite);

} // namespace walkerscope
