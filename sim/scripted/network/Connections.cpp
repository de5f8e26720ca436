// Players who join and leave.

#include "sim/scripted/network/Network.h"
#include "sim/scripted/world/GameMode.h"

namespace walkerscope::sim::scripted {

std::vector<Machine*> Network::machines()
{
    std::vector<Machine*> all{&m_server};
    for (Link& link : m_links)
        all.push_back(&link.client);
    return all;
}

void Network::announcePlayer(std::int32_t player)
{
    tellGameMode(m_server, "OnPlayerConnected", {player});
    tellGameMode(m_server, "OnPlayerRegistered", {player});
    if (const Copy* mode = m_server.copy(m_run.entities.gameMode())) {
        for (Link& link : m_links)
            m_outgoing.push_back(
                {&link, packetFor(*mode, PlayerRegistered{player}, m_server.activity().cause, m_run.now), true});
    }
}

void Network::connect(Machine& client, const LinkQuality& quality)
{
    const ScriptedScenario& scenario = m_run.scenario;
    Link& link = m_links.emplace_back(client, quality, scenario.seed, client.playerId());
    m_server.enter(
        {m_server.log().noteAfter({}, commonEvents.clientJoined, noEntity, Values().add("client", client.name())),
         m_run.now},
        [&] {
            for (EntityId entity = 1; entity <= m_run.entities.lastId(); ++entity) {
                const EntityTemplate& setup = m_run.entities.templateOf(entity);
                if (setup.owner == client.name() && setup.role != EntityTemplate::Plain)
                    spawn(entity);
                else if (setup.owner == client.name() && m_server.copy(entity) && !m_lastChanges.contains(entity))
                    give(*m_server.copy(entity), client.name());
            }
            announcePlayer(client.playerId());
        });
    for (const EntityId entity : m_run.entities.loadOrder()) {
        link.toStream.insert(entity);
        if (!m_run.entities.templateOf(entity).isLoadtime || m_run.entities.templateOf(entity).isServerOnly)
            continue;
        link.views[entity].hasLoadtimeCopy = true;
        client.enter({{}, m_run.now}, [&] {
            client.lifecycle().build(entity, {}, [&](Copy& copy) {
                copy.isStreamedIn = m_run.entities.templateOf(entity).isLocal;
                copy.owner.clear();
            });
        });
    }
    startWorld(client);
}

void Network::disconnect(const Machine& client, const EventId& cause)
{
    m_formerPlayers.push_back(client.playerId());
    std::erase_if(m_outgoing, [&client](const Outgoing& outgoing) { return &outgoing.link->client == &client; });
    std::erase_if(m_links, [&client](const Link& link) { return &link.client == &client; });
    m_server.enter(
        {m_server.log().noteAfter(cause, commonEvents.clientLeft, noEntity, Values().add("client", client.name())),
         m_run.now},
        [&] {
            tellGameMode(m_server, "OnPlayerDisconnected", {client.playerId(), 0, 0});
            for (const EntityId entity : m_server.copies().ids()) {
                Copy& copy = *m_server.copy(entity);
                const EntityTemplate& setup = m_run.entities.templateOf(entity);
                if (setup.role != EntityTemplate::Plain && setup.owner == client.name())
                    m_server.lifecycle().remove(copy, m_server.activity().cause);
                else if (copy.owner == client.name())
                    give(copy, {});
            }
        });
}

} // namespace walkerscope::sim::scripted
