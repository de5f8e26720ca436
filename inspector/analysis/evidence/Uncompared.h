#pragma once

#include "recordings/store/Recording.h"

#include <set>

namespace walkerscope::analysis {

/// A replicated value that `desync` never compared, and why.
struct Uncompared {
    std::string message;
    bool hidesDesync = false; ///< Several machines have the value, so a desync could go unnoticed.
};

/// Returns what cannot be compared because of names alone: a misspelled watch, kind or entity, or a missing server.
std::vector<Uncompared> uncomparableNames(const Recording& recording);
/// Returns uncomparableNames(), plus the declared names that are not among the fields that `desync` has compared.
std::vector<Uncompared> uncomparedNames(const Recording& recording, const std::set<std::string>& compared);

} // namespace walkerscope::analysis
