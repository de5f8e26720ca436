#pragma once

#include "sim/scripted/record/Coverage.h"
#include "sim/survey/Starts.h"

namespace walkerscope::sim::survey {

/// What can be read from a mod's scripts and resources about how to run it. Once it is made, any number of threads may
/// read it.
class ModSurvey {
public:
    struct Statement : scripted::ReplicationStatement {
        std::string className;
        const enforce::Routine* routine = nullptr;
    };
    /// A value to give a member in place of the one that it starts with.
    struct MemberValues {
        std::string className;
        toml::array values;
    };

    explicit ModSurvey(std::shared_ptr<const Scripts> scripts);

    const std::shared_ptr<const Scripts>& scripts() const { return m_scripts; }
    const enforce::Program& program() const { return m_scripts->program(); }
    const enforce::CallGraph& graph() const { return m_graph; }
    const Places& places() const { return m_places; }
    /// The replication statements of the mod itself, without its dependencies.
    const std::vector<Statement>& statements() const { return m_statements; }
    const std::vector<Start>& starts() const { return m_starts; }

    /// The members that every machine works out in a property's callback, which the server calls for itself.
    std::vector<const enforce::Variable*> derivedMembersOf(const enforce::Class& top) const;
    /// Null if the member is not one of a placed class, or nothing tests it.
    const MemberValues* valuesOf(const enforce::Variable& member) const;
    /// Whether the line calls one of the engine's setters whose effect stays and is not replicated.
    bool hasLastingEffect(const enforce::Script& script, int line) const { return m_lasting.contains({&script, line}); }
    bool givesEntities() const { return m_givesEntities; }
    bool usesFactions() const { return m_usesFactions; }

private:
    void readRoutine(const enforce::Routine& routine);
    void addDerivedMembers(const enforce::Routine& callback);
    void addMemberValues(const enforce::Routine& routine);

    std::shared_ptr<const Scripts> m_scripts;
    enforce::Types m_types{m_scripts->program()};
    enforce::CallGraph m_graph{m_types, m_scripts->serverSystems};
    Places m_places{*m_scripts, m_graph, m_types};
    std::vector<Statement> m_statements;
    std::vector<Start> m_starts;
    std::set<const enforce::Variable*> m_derived;
    std::map<const enforce::Variable*, MemberValues> m_memberValues;
    std::set<std::pair<const enforce::Script*, int>> m_lasting;
    bool m_givesEntities = false;
    bool m_usesFactions = false;
};

} // namespace walkerscope::sim::survey
