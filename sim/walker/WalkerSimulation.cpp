#include "sim/walker/WalkerSimulation.h"

#include "protocol/base/Error.h"
#include "protocol/model/FieldTable.h"
#include "protocol/model/Producer.h"
#include "sim/physics/Hills.h"
#include "sim/walker/machines/Client.h"
#include "sim/walker/machines/Server.h"

namespace walkerscope::sim {
namespace {

LinkQuality changed(LinkQuality quality, const Action& action)
{
    return {action.latencyMs.value_or(quality.latencyMs), action.jitterMs.value_or(quality.jitterMs),
            action.loss.value_or(quality.loss)};
}

} // namespace

std::unique_ptr<Simulation> WalkerScenario::start() const
{
    return std::make_unique<WalkerSimulation>(*this);
}

WalkerSimulation::WalkerSimulation(WalkerScenario scenario)
    : m_scenario(std::move(scenario)), m_terrain(m_scenario.hills ? makeHills(m_scenario.seed) : Terrain{}),
      m_server(std::make_unique<Server>(m_scenario, m_terrain))
{
    m_server->record(m_frames.emplace_back());
    for (const ClientSetup& setup : m_scenario.clients) {
        if (setup.join != 0)
            continue;
        connect(setup);
        m_clients.back().client->setInitialState(m_server->snapshotFor(setup.name));
        m_clients.back().client->record(m_frames.emplace_back());
    }
}

WalkerSimulation::~WalkerSimulation() = default;

Header WalkerSimulation::header() const
{
    Header header{.tickRate = tickRate,
                  .title = m_scenario.name,
                  .producer = simulationProducerName,
                  .terrain = m_terrain,
                  .depots = m_scenario.depots,
                  .modules = {m_scenario.rules.catalogue.modules.begin(), m_scenario.rules.catalogue.modules.end()},
                  .tuning = describe(m_scenario.rules.tuning),
                  .replicated = replicatedSchemaFields(),
                  .expectations = m_scenario.expectations,
                  .scenario = m_scenario.text};
    for (Vec3& depot : header.depots)
        depot.y += m_terrain.heightAt(depot.x, depot.z);
    return header;
}

void WalkerSimulation::connect(const ClientSetup& setup)
{
    // A client from a join action is not in the list, and is numbered after all listed clients.
    const auto& listed = m_scenario.clients;
    const auto found = std::ranges::find(listed, setup.name, &ClientSetup::name);
    const std::size_t index = found - listed.begin() + (found == listed.end() ? m_clients.size() : 0);
    ConnectedClient& connected = m_clients.emplace_back();
    connected.link = std::make_unique<Link>(setup.link, m_scenario.seed, index);
    connected.client = std::make_unique<Client>(m_scenario, m_terrain, setup, *connected.link);
    m_server->admit(setup, *connected.link);
}

void WalkerSimulation::step()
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
    m_frames.resize(1 +
                    std::ranges::count_if(m_clients, [](const ConnectedClient& at) { return at.client->connected(); }));
    auto frame = m_frames.begin();
    m_server->step(m_tick, m_serverActions);
    m_server->record(*frame++);
    m_serverActions.clear();
    for (ConnectedClient& connected : m_clients) {
        if (!connected.client->connected())
            continue;
        connected.client->step(m_tick, connected.actions);
        connected.client->record(*frame++);
        connected.actions.clear();
    }
}

void WalkerSimulation::changeNetwork(const Action& action)
{
    if (action.verb == Action::Verb::Join)
        connect({action.client, m_tick, action.vector, action.gameMaster, changed(m_scenario.defaultLink, action)});
    if (action.verb != Action::Verb::Link)
        return;
    const auto isTarget = [&](const std::string& client) { return action.client.empty() || action.client == client; };
    for (ConnectedClient& connected : m_clients) {
        if (isTarget(connected.client->name()))
            connected.link->quality = changed(connected.link->quality, action);
    }
    // Clients that join later get the change too.
    for (ClientSetup& setup : m_scenario.clients) {
        if (isTarget(setup.name))
            setup.link = changed(setup.link, action);
    }
    if (action.client.empty())
        m_scenario.defaultLink = changed(m_scenario.defaultLink, action);
}

const std::string& WalkerSimulation::machineFor(const Action& action) const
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

void WalkerSimulation::route(const Action& action)
{
    const std::string& machine = machineFor(action);
    const auto connected = std::ranges::find_if(
        m_clients, [&](const ConnectedClient& at) { return at.client->name() == machine && at.client->connected(); });
    if (connected != m_clients.end())
        connected->actions.push_back(&action);
    else if (machine == serverName)
        m_serverActions.push_back(&action);
    else
        m_server->noteUndeliverable(action, m_tick);
}

void WalkerSimulation::inject(const Values& keys)
{
    if (finished())
        throw Error("the run has ended");
    Action action = parseLiveAction(keys, m_tick + 1, m_scenario);
    const auto position = std::ranges::upper_bound(m_scenario.actions, action.tick, {}, &Action::tick);
    m_scenario.actions.insert(position, std::move(action));
}

} // namespace walkerscope::sim
