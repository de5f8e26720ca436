#include "sim/walker/WalkerSimulation.h"

#include "protocol/model/Error.h"
#include "protocol/model/FieldTable.h"
#include "protocol/model/Producer.h"
#include "sim/physics/Hills.h"
#include "sim/walker/machines/Client.h"
#include "sim/walker/machines/Server.h"
#include "sim/walker/scenario/ScenarioText.h"

namespace walkerscope::sim {
namespace {

LinkQuality changed(LinkQuality quality, const Action& action)
{
    return {action.latencyMs.value_or(quality.latencyMs), action.jitterMs.value_or(quality.jitterMs),
            action.loss.value_or(quality.loss)};
}

} // namespace

Simulation::Simulation(Scenario scenario)
    : m_scenario(std::move(scenario)), m_terrain(m_scenario.hills ? makeHills(m_scenario.seed) : Terrain{}),
      m_server(std::make_unique<Server>(m_scenario, m_terrain))
{
    m_server->record(m_frames.emplace_back());
    for (const ClientSetup& setup : m_scenario.clients) {
        if (setup.join != 0)
            continue;
        connect(setup);
        m_stations.back().client->startInStep(m_server->snapshotFor(setup.name));
        m_stations.back().client->record(m_frames.emplace_back());
    }
}

Simulation::~Simulation() = default;

Header Simulation::header() const
{
    Header header{.tickRate = tickRate,
                  .title = m_scenario.name,
                  .producer = simulationProducerName,
                  .terrain = m_terrain,
                  .depots = m_scenario.depots,
                  .modules = {m_scenario.rules.catalogue.modules.begin(), m_scenario.rules.catalogue.modules.end()},
                  .tuning = describe(m_scenario.rules.tuning),
                  .expectations = m_scenario.expectations,
                  .scenario = m_scenario.text};
    for (Vec3& depot : header.depots)
        depot.y += m_terrain.heightAt(depot.x, depot.z);
    std::ranges::copy(replicatedSchemaFields(), std::back_inserter(header.replicated));
    return header;
}

void Simulation::connect(const ClientSetup& setup)
{
    // The client of a join action is not listed, and comes after all that are.
    const auto& listed = m_scenario.clients;
    const auto found = std::ranges::find(listed, setup.name, &ClientSetup::name);
    const std::size_t place = found - listed.begin() + (found == listed.end() ? m_stations.size() : 0);
    Station& station = m_stations.emplace_back();
    station.link = std::make_unique<Link>(setup.link, m_scenario.seed, place);
    station.client = std::make_unique<Client>(m_scenario, m_terrain, setup, *station.link);
    m_server->admit(setup, *station.link);
}

void Simulation::step()
{
    ++m_tick;
    for (const ClientSetup& setup : m_scenario.clients) {
        if (setup.join == m_tick)
            connect(setup);
    }
    const std::vector<Action>& actions = m_scenario.actions;
    for (; m_nextAction < actions.size() && actions[m_nextAction].tick <= m_tick; ++m_nextAction) {
        changeNetwork(actions[m_nextAction]);
        route(actions[m_nextAction]);
    }

    // Every link takes at least a tick, so the order of the machines changes nothing.
    m_frames.resize(1 + std::ranges::count_if(m_stations, [](const Station& at) { return at.client->connected(); }));
    auto frame = m_frames.begin();
    m_server->step(m_tick, m_serverActions);
    m_server->record(*frame++);
    m_serverActions.clear();
    for (Station& station : m_stations) {
        if (!station.client->connected())
            continue;
        station.client->step(m_tick, station.actions);
        station.client->record(*frame++);
        station.actions.clear();
    }
}

void Simulation::changeNetwork(const Action& action)
{
    if (action.verb == Action::Verb::Join)
        connect({action.client, m_tick, action.vector, action.gameMaster, changed(m_scenario.defaultLink, action)});
    if (action.verb != Action::Verb::Link)
        return;
    const auto isMeant = [&](const std::string& client) { return action.client.empty() || action.client == client; };
    for (Station& station : m_stations) {
        if (isMeant(station.client->name()))
            station.link->quality = changed(station.link->quality, action);
    }
    // Those who join later get it too.
    for (ClientSetup& setup : m_scenario.clients) {
        if (isMeant(setup.name))
            setup.link = changed(setup.link, action);
    }
    if (action.client.empty())
        m_scenario.defaultLink = changed(m_scenario.defaultLink, action);
}

const std::string& Simulation::placeOf(const Action& action) const
{
    using Verb = Action::Verb;
    if (action.verb == Verb::Link || action.verb == Verb::Join)
        return serverName;
    if (!action.client.empty())
        return action.client;
    switch (action.verb) {
    case Verb::Drive:
    case Verb::Jump:
    case Verb::Park:
    case Verb::Unpark:
    case Verb::Push:
    case Verb::Teleport: return m_server->holderOf(action.walker, driverSeat);
    case Verb::Swap: return m_server->holderOf(action.walker, commanderSeat);
    case Verb::Fire: return m_server->holderOf(action.walker, gunnerSeat);
    default: return serverName;
    }
}

void Simulation::route(const Action& action)
{
    const std::string& place = placeOf(action);
    const auto station = std::ranges::find_if(
        m_stations, [&](const Station& at) { return at.client->name() == place && at.client->connected(); });
    if (station != m_stations.end())
        station->actions.push_back(&action);
    else if (place == serverName)
        m_serverActions.push_back(&action);
    else
        m_server->noteUndeliverable(action, m_tick);
}

void Simulation::inject(const Values& keys)
{
    if (finished())
        throw Error("the run has ended");
    Action action = parseLiveAction(keys, m_tick + 1, m_scenario);
    const auto place = std::ranges::upper_bound(m_scenario.actions, action.tick, {}, &Action::tick);
    m_scenario.actions.insert(place, std::move(action));
}

} // namespace walkerscope::sim
