#pragma once

// Readers for the tables of a scenario file. Private to scenario loading.

#include "sim/scenario/CommonKeys.h"
#include "sim/scenario/ScenarioTables.h"
#include "sim/walker/scenario/WalkerScenario.h"

namespace walkerscope::sim {

inline constexpr float mostDamage = 1e9F;

WalkerScenario readScenario(const TomlTable& root);
/// Reads the `[[module]]` tables.
Catalogue readCatalogue(const TomlTable& root);

/// Reads actions, and checks their names against the scenario.
class ActionReader {
public:
    explicit ActionReader(const WalkerScenario& scenario);

    /// Registers the client of a `join` action, so that actions can be written in any order.
    void declareJoiner(const TomlTable& action);
    Action read(const TomlTable& table) const;

    const Names& walkers() const { return m_walkers; }
    /// Returns the client names, including those from `join` actions.
    const Names& clients() const { return m_clients; }

private:
    void readKey(const TomlValue& item, Action& action) const;

    const WalkerScenario& m_scenario;
    Names m_walkers;
    Names m_clients;
    Names m_modules;
};

/// Reads a player's name: one of `clients`, or the player of a listen server.
std::string readPlayer(const TomlValue& item, Names clients, bool listenServer);

} // namespace walkerscope::sim
