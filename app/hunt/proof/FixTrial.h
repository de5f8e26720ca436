#pragma once

#include "app/hunt/Hunt.h"

#include <set>

namespace walkerscope {

/// The checks that a fix should have silenced.
struct ChecksToSilence {
    std::set<std::string> checks;
    std::vector<Expectation> expectations;                    ///< The user-defined checks among `checks`.
    std::set<std::pair<std::string, std::string>> subjects{}; ///< Pairs of a check and a subject.

    /// Returns whether the fix should remove this finding. A fault in another member is a different bug.
    bool covers(const analysis::Finding& finding) const { return subjects.contains({finding.check, finding.subject}); }
};

/// The result of trying a fix in random variations of a scenario.
struct FixTrial {
    struct Failure {
        std::uint64_t seed = 0;
        analysis::Finding finding;
    };

    std::uint64_t runs = 0;                         ///< Runs done, up to the first that failed.
    std::map<std::string, std::uint64_t> occasions; ///< For each check, the number of runs that exercised it.
    std::optional<Failure> failure;
    std::string stopReason{}; ///< The reason from the first run whose scripts stopped early.
    bool isUnsettled = false; ///< In some run, a check could not decide and only left a note.
};

/// Returns how many times the check was exercised, so that it could have fired.
std::uint64_t occasionsOf(const std::string& check, const analysis::Verdict& verdict);

/// Runs the variations that a hunt of this plan would, until one of the checks fires. The result is the same for any
/// number of threads. Progress is reported on the caller's thread. Throws Error.
FixTrial tryVariations(const HuntPlan& plan, const ChecksToSilence& wanted, const Progress& progress = {});

} // namespace walkerscope
