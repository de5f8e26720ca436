#pragma once

#include "inspector/analysis/checks/Finding.h"
#include "recordings/store/Recording.h"

#include <set>

namespace walkerscope::proof {

/// What one or more runs of a changed mod did. A finding that is gone counts as fixed only if they did the same work as
/// the bundle's run, since deleting the faulty code silences any check.
class WorkDone {
public:
    /// Adds a run. The first must be a run of the bundle's own scenario.
    void add(const Recording& run, const std::vector<ScriptNotes::Statement>& statements);

    /// Describes something that the bundle's run did and these runs no longer do; empty if nothing is missing.
    std::string whatIsMissing(const analysis::Finding& finding, const Recording& clip) const;

private:
    std::string missingOnServer(const Recording& clip) const;
    std::string missingStatement(const analysis::Finding& finding, const Recording& clip,
                                 const std::vector<Event>& chain) const;

    int m_runs = 0;
    std::set<std::pair<std::string, std::string>> m_onServer; ///< Pairs of an action and its effect, in the first run.
    std::set<std::string> m_anywhere;                         ///< The effects on any machine.
    std::set<std::string> m_agreed; ///< The members whose changed value a client has had as the server has it.
    /// The statements that ran, by method and text hash. Each list is the longest that any one run had.
    std::map<std::pair<std::string, std::uint32_t>, std::vector<ScriptNotes::Statement>> m_statements;
};

} // namespace walkerscope::proof
