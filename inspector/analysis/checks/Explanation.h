#pragma once

#include "inspector/analysis/checks/Finding.h"

namespace walkerscope::analysis {

/// What a check tells the user about its findings. The window, `check --explain`, the reports and the docs all show it.
struct Explanation {
    /// Which values show the fault.
    enum Marks {
        Nothing,     ///< The fault is in the events, and no value is wrong.
        Differences, ///< A field is wrong while it differs from the server's.
        Values,      ///< A field is wrong while it keeps the value that it had at the finding.
    };

    std::string title; ///< A few words. It may contain {machine} and {entity}.
    std::string meaning;
    std::string fix;
    Marks marks = Nothing;
    /// The fields to mark; empty for the finding's own. A group's name stands for the finding's fields in that group.
    std::vector<std::string> fields{};
};

/// Returns the explanation of a built-in check, or else the one that all user-defined checks share.
const Explanation& explanationOf(const std::string& check);
/// Returns a short title, such as "c2 joined late and replayed the collapse".
std::string titleOf(const Finding& finding);

} // namespace walkerscope::analysis
