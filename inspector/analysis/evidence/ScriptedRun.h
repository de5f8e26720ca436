#pragma once

#include "protocol/model/Value.h"

#include <set>

namespace walkerscope::analysis {

/// How far one or more runs of a mod's scripts got.
struct ScriptedRun {
    std::set<std::string> reached{}; ///< Replication statements, like "Till.c:41 BumpMe".
    std::set<std::string> missed{};
    std::set<std::string> unusedAnswers{};
    bool hasCoverage = false; ///< A recording that lacks the run's end has none.
    std::string stopReason{}; ///< The first; empty if it ran to its end.

    /// From the values of a run.coverage event.
    static ScriptedRun of(const Values& coverage);
    /// What either has reached or used.
    void add(const ScriptedRun& other);
    /// Some lines: what was reached, and what the run can and cannot show.
    std::string text(bool listsAll = false) const;

    bool operator==(const ScriptedRun&) const = default;
};

} // namespace walkerscope::analysis
