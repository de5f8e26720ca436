#pragma once

#include "app/hunt/Hunt.h"

#include <set>

namespace walkerscope {

/// The checks that a fix should have silenced.
struct ChecksToSilence {
    std::set<std::string> checks;
    std::vector<Expectation> expectations;                    ///< Those among them that are a user's own.
    std::set<std::pair<std::string, std::string>> subjects{}; ///< Each after its check.

    /// Another member's fault is another bug.
    bool covers(const analysis::Finding& finding) const { return subjects.contains({finding.check, finding.subject}); }
};

struct FixTrial {
    struct Failure {
        std::uint64_t seed = 0;
        analysis::Finding finding;
    };

    std::uint64_t runs = 0;                         ///< Up to the first that failed.
    std::map<std::string, std::uint64_t> occasions; ///< In how many of them each check had its occasion.
    std::optional<Failure> failure;
    std::string stopReason{}; ///< Of the first whose scripts could not go on.
    bool isUnsettled = false; ///< In one of them, a check could only leave a note.
};

/// How often the check could tell right from wrong.
std::uint64_t occasionsOf(const std::string& check, const analysis::Verdict& verdict);

/// Runs the variations that a hunt of this plan would, until one of the checks fires. The result is the same for any
/// number of threads. Progress is reported on the caller's thread. Throws Error.
FixTrial tryVariations(const HuntPlan& plan, const ChecksToSilence& wanted, const Progress& progress = {});

} // namespace walkerscope
