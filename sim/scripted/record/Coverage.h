#pragma once

#include "sim/scripted/scenario/ScriptedScenario.h"

namespace walkerscope::sim::scripted {

/// Which replication statements of a scenario's classes have run: those that send an RPC, bump or write a property,
/// and the RPCs, callbacks, RplSave and RplLoad themselves.
class Coverage {
public:
    Coverage(const ScriptedScenario& scenario, enforce::Types& types);

    void reach(enforce::Site site)
    {
        if (const auto found = m_statements.find(keyOf(site)); found != m_statements.end())
            found->second.isReached = true;
    }
    void useAnswer(const Answer& answer) { m_usedAnswers.insert(answer.call); }
    /// The values of a run.coverage event.
    Values values(const ScriptedScenario& scenario) const;

private:
    struct Statement {
        enforce::Site site;
        std::string what;
        bool isReached = false;
    };

    static const char* keyOf(enforce::Site site) { return site.script->source.data() + site.byte; }
    void addStatements(const enforce::Statement& statement, const enforce::Class& layer, const enforce::Class& top);

    std::unordered_map<const char*, Statement> m_statements;
    std::set<std::string> m_usedAnswers;
};

} // namespace walkerscope::sim::scripted
