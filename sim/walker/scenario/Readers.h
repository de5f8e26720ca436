#pragma once

// The parts of a scenario file, each from its table. Private to scenario loading.

#include "sim/scenario/Table.h"
#include "sim/walker/scenario/Scenario.h"

namespace walkerscope::sim {

inline constexpr float longestLatencyMs = 10'000;
inline constexpr float mostDamage = 1e9F;

Scenario readScenario(const Table& root);
/// The `[[module]]` tables.
Catalogue readCatalogue(const Table& root);
/// The `[[expect]]` tables.
std::vector<Expectation> readExpectations(const Table& root);
void readTuning(const Table& table, Tuning& tuning);

/// Reads actions against the names that a scenario has.
class ActionReader {
public:
    explicit ActionReader(const Scenario& scenario);

    /// Makes the client of a `join` action known, so that actions may stand in any order.
    void declareJoiner(const Table& action);
    Action read(const Table& table) const;

    const Names& walkers() const { return m_walkers; }
    /// With those of `join` actions.
    const Names& clients() const { return m_clients; }

private:
    void readKey(const Item& item, Action& action) const;

    const Scenario& m_scenario;
    Names m_walkers;
    Names m_clients;
    Names m_modules;
};

/// The name of a new client, which must not be among `taken`.
std::string readNewClientName(const Item& item, const Names& taken);
/// One of `clients`, or the player of a listen server.
std::string readPlayer(const Item& item, Names clients, bool listenServer);

/// Sets one dotted key, as `--set KEY=VALUE` does.
void applyOverride(toml::table& root, const std::string& assignment);

} // namespace walkerscope::sim
