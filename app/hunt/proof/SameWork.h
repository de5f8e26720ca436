#pragma once

#include "inspector/analysis/checks/Finding.h"
#include "recordings/store/Recording.h"

#include <set>

namespace walkerscope::proof {

/// What one or more runs of a changed mod did. A finding that is gone counts as fixed only if they did the same work as
/// the bundle's run, since deleting the faulty code silences any check.
class WorkDone {
public:
    /// The first run must be of the bundle's own scenario.
    void add(const Recording& run, const std::vector<ScriptNotes::Statement>& statements);

    /// What the bundle's run did and these runs no longer do, as a reason; empty if nothing is missing.
    std::string whatIsMissing(const analysis::Finding& finding, const Recording& clip) const;

private:
    std::string missingOnServer(const Recording& clip) const;
    std::string missingStatement(const analysis::Finding& finding, const Recording& clip,
                                 const std::vector<Event>& chain) const;

    int m_runs = 0;
    std::set<std::pair<std::string, std::string>> m_onServer; ///< Each action of the first run, and an effect of it.
    std::set<std::string> m_anywhere;                         ///< The effects on any machine.
    /// By method and text, each as often as the run that had it most.
    std::map<std::pair<std::string, std::uint32_t>, std::vector<ScriptNotes::Statement>> m_statements;
};

} // namespace walkerscope::proof
