#pragma once

#include "protocol/model/Value.h"

#include <set>

namespace walkerscope::analysis {

/// The coverage of one or more runs of a mod's scripts.
struct ScriptedRun {
    std::set<std::string> reached{}; ///< Replication statements, like "Till.c:41 BumpMe".
    std::set<std::string> missed{};
    std::set<std::string> unusedAnswers{};
    bool hasCoverage = false; ///< False if the recording lacks the end of the run.
    std::string stopReason{}; ///< Why the first stopped run stopped; empty if all ran to the end.

    /// Reads the values of a run.coverage event.
    static ScriptedRun of(const Values& coverage);
    /// Merges another run: a statement is reached, and an answer used, if it is in either run.
    void add(const ScriptedRun& other);
    /// Returns a few lines on what was reached, and on what the run can and cannot show.
    std::string text(bool listsAll = false) const;

    bool operator==(const ScriptedRun&) const = default;
};

} // namespace walkerscope::analysis
