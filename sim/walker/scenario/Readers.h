#pragma once

// The parts of a scenario file, each from its table. Private to scenario loading.

#include "sim/scenario/CommonKeys.h"
#include "sim/scenario/ScenarioTables.h"
#include "sim/walker/scenario/WalkerScenario.h"

namespace walkerscope::sim {

inline constexpr float mostDamage = 1e9F;

WalkerScenario readScenario(const TomlTable& root);
/// The `[[module]]` tables.
Catalogue readCatalogue(const TomlTable& root);

/// Reads actions against the names that a scenario has.
class ActionReader {
public:
    explicit ActionReader(const WalkerScenario& scenario);

    /// Makes the client of a `join` action known, so that actions may stand in any order.
    void declareJoiner(const TomlTable& action);
    Action read(const TomlTable& table) const;

    const Names& walkers() const { return m_walkers; }
    /// With those of `join` actions.
    const Names& clients() const { return m_clients; }

private:
    void readKey(const TomlValue& item, Action& action) const;

    const WalkerScenario& m_scenario;
    Names m_walkers;
    Names m_clients;
    Names m_modules;
};

/// One of `clients`, or the player of a listen server.
std::string readPlayer(const TomlValue& item, Names clients, bool listenServer);

} // namespace walkerscope::sim
