#pragma once

#include "sim/walker/scenario/WalkerScenario.h"

#include <memory>

namespace walkerscope::sim {

class Client;
class Server;
struct Link;

/// Runs the walker's rules on a server and its clients, with inputs from the scenario.
class WalkerSimulation : public Simulation {
public:
    explicit WalkerSimulation(WalkerScenario scenario);
    ~WalkerSimulation() override;

    const WalkerScenario& scenario() const { return m_scenario; }

    Header header() const override;
    Tick tick() const override { return m_tick; }
    bool finished() const override { return m_tick >= m_scenario.lastTick; }
    std::span<const Frame> frames() const override { return m_frames; }
    void step() override;
    void inject(const Values& keys) override;

private:
    struct ConnectedClient {
        std::unique_ptr<Link> link;
        std::unique_ptr<Client> client;
        std::vector<const Action*> actions;
    };

    void connect(const ClientSetup& setup);
    void changeNetwork(const Action& action);
    /// Returns the name of the machine on which the action happens.
    const std::string& machineFor(const Action& action) const;
    void route(const Action& action);

    WalkerScenario m_scenario;
    Terrain m_terrain;
    Tick m_tick = 0;
    std::size_t m_nextAction = 0;
    std::vector<ConnectedClient> m_clients;
    std::unique_ptr<Server> m_server;
    std::vector<const Action*> m_serverActions;
    std::vector<Frame> m_frames;
};

} // namespace walkerscope::sim
