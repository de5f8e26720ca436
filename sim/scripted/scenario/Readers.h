#pragma once

// The parts of a scenario with scripts. Private to its loading. All throw Error, with the line.

#include "sim/scripted/scenario/ScriptedScenario.h"

namespace walkerscope::sim::scripted {

class EntityReader {
public:
    explicit EntityReader(ScriptedScenario& scenario)
        : m_scenario(scenario), m_types(scenario.scripts->program(), engineLibrary())
    {
    }

    enforce::Types& types() { return m_types; }
    void addEntity(const TomlTable& table);
    /// With a controller, and unless the player controls an entity already, a character.
    void addPlayer(const std::string& name);
    /// The name of a class that the scripts have whole.
    std::string readClass(const TomlValue& item);
    /// Refuses a value that a variable of that type cannot take.
    void checkValue(const TomlValue& item, const enforce::RunType& type);
    /// Once all entities are known, since their values may name each other.
    void checkValues();

private:
    void readClasses(const TomlTable& table, EntitySetup& entity);
    void readMembers(const TomlTable& table, EntitySetup& entity);
    MemberName readMember(const TomlValue& item, const std::string& written, const EntitySetup& entity);

    ScriptedScenario& m_scenario;
    enforce::Types m_types;
};

/// Makes the client of a `join` action known, so that actions may stand in any order.
void declareJoiner(const TomlTable& action, ScriptedScenario& scenario, EntityReader& entities);
/// One that is `live` cannot add a user action to an entity.
Action readAction(const TomlTable& table, ScriptedScenario& scenario, EntityReader& entities, bool isLive = false);

} // namespace walkerscope::sim::scripted
