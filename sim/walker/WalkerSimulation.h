#pragma once

#include "sim/walker/scenario/Scenario.h"

#include <memory>

namespace walkerscope::sim {

class Client;
class Server;
struct Link;

/// A server and its clients, and the scenario's hand on their inputs. The same build, scenario and inputs give
/// bit-identical frames. It has no clock, threads or globals.
class Simulation {
public:
    /// Stands at tick 0.
    explicit Simulation(Scenario scenario);
    ~Simulation();

    /// Without run id, start time and build, which are the caller's to add.
    Header header() const;
    const Scenario& scenario() const { return m_scenario; }
    Tick tick() const { return m_tick; }
    bool finished() const { return m_tick >= m_scenario.lastTick; }

    /// The present tick's frames: the server's, then the clients' in the order they joined.
    std::span<const Frame> frames() const { return m_frames; }
    void step();
    /// Adds an action, given by its scenario keys, to the next tick. Throws Error.
    void inject(const Values& keys);

private:
    struct Station {
        std::unique_ptr<Link> link;
        std::unique_ptr<Client> client;
        std::vector<const Action*> actions;
    };

    void connect(const ClientSetup& setup);
    void changeNetwork(const Action& action);
    /// The machine on which the action happens.
    const std::string& placeOf(const Action& action) const;
    void route(const Action& action);

    Scenario m_scenario;
    Terrain m_terrain;
    Tick m_tick = 0;
    std::size_t m_nextAction = 0;
    std::vector<Station> m_stations;
    std::unique_ptr<Server> m_server;
    std::vector<const Action*> m_serverActions;
    std::vector<Frame> m_frames;
};

} // namespace walkerscope::sim
