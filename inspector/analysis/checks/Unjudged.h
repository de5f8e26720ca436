#pragma once

// What the checks could not judge, so that none passes in silence.

#include "inspector/analysis/checks/Check.h"

namespace walkerscope::analysis {

/// Returns what a built-in check without findings lacked; nothing if it ran. `judged` counts its cases.
std::optional<NotRun> whyNotRun(const Evidence& evidence, const CheckInfo& info, std::uint64_t judged);

/// Adds a warning for everything that should have been judged and was not. `incomplete` has the run's own reasons.
void addBlindSpots(const Evidence& evidence, bool hasConcluded, const std::set<std::string>& incomplete,
                   Verdict& verdict);

} // namespace walkerscope::analysis
