// Streaming and ownership of entities, and the sending and delivery of all packets.

#include "protocol/model/ServerName.h"
#include "sim/scripted/network/Network.h"
#include "sim/scripted/world/GameMode.h"
#include "sim/scripted/world/Hierarchy.h"

#include <fmt/format.h>

namespace walkerscope::sim::scripted {

std::int64_t Packet::bytes() const
{
    std::int64_t total = 8;
    const auto* streamed = std::get_if<StreamIn>(&body);
    if (const Update* update = streamed ? &streamed->update : std::get_if<Update>(&body)) {
        for (const auto& item : update->values->items) {
            for (const Published::Value& value : item)
                total += value.bytes;
        }
    }
    for (std::size_t item = 0; streamed && item < streamed->saved.size(); ++item)
        total += (std::ssize(streamed->saved[item].first.bits) + 7) / 8;
    if (const auto* call = std::get_if<RemoteCall>(&body)) {
        for (const Wire& argument : call->arguments)
            total += argument.bytes();
    }
    return total + (std::holds_alternative<BodyMoved>(body) ? 52 : 0);
}

Link* Network::linkOf(std::string_view client)
{
    const auto found =
        std::ranges::find_if(m_links, [client](const Link& link) { return link.client.name() == client; });
    return found == m_links.end() ? nullptr : &*found;
}

void Network::reviewStreaming(EntityId entity)
{
    for (Link& link : m_links)
        link.toStream.insert(entity);
}

void Network::spawn(EntityId entity)
{
    reviewStreaming(entity);
    m_server.lifecycle().build(entity, {}, [&](Copy& copy) {
        copy.life = ++m_lives[entity];
        copy.published = std::make_shared<Published>();
        // The server owns the entity until its owner has joined.
        copy.owner = linkOf(copy.owner) ? copy.owner : "";
    });
    if (Copy* copy = m_server.copy(entity))
        copy->published = takeValues(*copy, false);
}

void Network::give(Copy& copy, const std::string& owner)
{
    for (Copy* each : treeOf(m_server, copy))
        giveOne(*each, owner);
}

void Network::giveOne(Copy& copy, const std::string& owner)
{
    if (copy.owner == owner)
        return;
    m_lastChanges[copy.id] =
        m_server.log().note(commonEvents.ownerSet, copy.id, Values().add("owner", owner.empty() ? serverName : owner),
                            m_server.interpreter().stack().site());
    m_server.lifecycle().setOwner(copy, owner);
    // Owner conditions may now select other properties for the new owner and for the old one.
    auto again = std::make_shared<Published>(*copy.published);
    again->version += 1;
    again->root = m_run.now;
    copy.published = std::move(again);
    notePublished(copy.id);
    reviewStreaming(copy.id);
}

Packet Network::packetFor(const Copy& copy, decltype(Packet::body) body, const EventId& cause, Tick root)
{
    return {std::move(body), copy.id, copy.life, cause, m_run.now, root, m_run.underWay.add(root)};
}

void Network::sendDown(Link& link, Packet packet)
{
    if (packet.changesStreaming()) {
        ++link.views[packet.entity].changesUnderWay;
        ++link.changesUnderWay;
    }
    if (m_run.now == 0)
        receive(link.client, link, packet, {});
    else
        link.down.send(std::move(packet), m_run.now);
}

bool Network::isWanted(const Link& link, const Copy& copy)
{
    const EntityTemplate& setup = m_run.entities.templateOf(copy.id);
    if (setup.isLocal || setup.isServerOnly)
        return false;
    // A hierarchy is streamed as a whole.
    if (const Copy* parent = parentOf(m_server, copy);
        parent && !setup.isLoadtime && !m_run.entities.templateOf(parent->id).isLocal)
        return copy.owner == link.client.name() || isWanted(link, *parent);
    const auto view = link.views.find(copy.id);
    const bool isKeptOut =
        view != link.views.end() && view->second.isKeptOut && (!setup.isLoadtime || view->second.life == 0);
    return copy.owner == link.client.name() || (setup.role != EntityTemplate::Controller && !isKeptOut);
}

void Network::streamIn(Link& link, Copy& copy)
{
    const EntityId entity = copy.id;
    StreamIn message{copy.owner, copy.parent, copy.placement, copy.body ? copy.body->sample() : std::any(),
                     std::vector<std::pair<Bits, EventId>>(copy.objects.size())};
    // One enclosing activity defers removals until all of this is done.
    m_server.enter({{}, m_run.now}, [&] {
        for (std::size_t index = 0; index < copy.objects.size(); ++index)
            message.saved[index] = save(copy.item(index), link);
        publish(copy);
        message.update = {copy.published, copy.owner == link.client.name()};
        if (m_run.scenario.engine.joinSeesPresent) {
            message.update.values = takeValues(copy, false);
            copy.mustPublish = true;
        }
        Link::View& view = link.views[entity];
        view.life = copy.life;
        view.owner = copy.owner;
        view.parent = copy.parent;
        view.streamedVersion = copy.published->version;
        link.toUpdate.insert(entity);
        view.versionsUnderWay.clear();
        if (m_run.stopReason.empty())
            sendDown(link, packetFor(copy, std::move(message), copy.madeAt == m_run.now ? copy.origin : EventId(),
                                     m_run.now));
    });
}

void Network::sendChanges(Link& link)
{
    if (!link.toStream.empty())
        link.toStream.insert(m_server.copies().withParents.begin(), m_server.copies().withParents.end());
    std::vector<EntityId> wanted;
    for (const EntityId entity : link.toStream) {
        const Copy* copy = m_server.copy(entity);
        if (!copy)
            continue;
        Link::View& view = link.views[copy->id];
        if (view.life == copy->life && std::exchange(view.parent, copy->parent) != copy->parent)
            sendDown(link, packetFor(*copy, NewParent{copy->parent, copy->placement}, {}, m_run.now));
        const EntityTemplate& setup = m_run.entities.templateOf(copy->id);
        if (view.life == 0 && isWanted(link, *copy))
            wanted.insert(setup.role == EntityTemplate::Controller || setup.isImplicit ? wanted.begin() : wanted.end(),
                          copy->id);
        else if (view.life == copy->life && view.owner != copy->owner)
            sendDown(link, packetFor(*copy, NewOwner{view.owner = copy->owner}, m_lastChanges[copy->id], m_run.now));
    }
    if (m_run.scenario.engine.loadsReversed)
        std::ranges::reverse(wanted);
    for (const EntityId entity : wanted) {
        if (Copy* copy = m_server.copy(entity))
            streamIn(link, *copy);
    }
}

void Network::sendRemovals(Link& link)
{
    for (const EntityId entity : std::exchange(link.toStream, {})) {
        Link::View& view = link.views[entity];
        const Copy* copy = m_server.copy(entity);
        // A script may have changed it since sendChanges(), and a new life is streamed in after the old one has gone.
        if (copy && (view.life == copy->life ? view.owner != copy->owner : view.life != 0 || isWanted(link, *copy)))
            link.toStream.insert(entity);
        const bool isGone = !copy || (view.life != 0 && view.life != copy->life);
        if (isGone ? view.life == 0 && !view.hasLoadtimeCopy : view.life == 0 || isWanted(link, *copy))
            continue;
        view.life = 0;
        view.hasLoadtimeCopy = false;
        view.versionsUnderWay.clear();
        sendDown(link, {StreamOut{isGone ? "deleted" : "range"}, entity, 0,
                        isGone ? m_server.lifecycle().removalOf(entity) : EventId(), m_run.now, m_run.now});
    }
}

bool Network::isSnapshotTick() const
{
    const auto sentBy = [this](Tick tick) {
        return std::floor(static_cast<double>(tick) * m_run.scenario.snapshotRate / tickRate);
    };
    return sentBy(m_run.now) != sentBy(m_run.now - m_run.scenario.stride);
}

void Network::sendBodies(Machine& machine)
{
    for (const EntityId entity : machine.copies().withBodies) {
        const Copy* copy = machine.copy(entity);
        for (Link& link : m_links) {
            const Packet packet{BodyMoved{copy->body->sample()}, copy->id, copy->life};
            if (machine.isServer() && link.views[copy->id].life == copy->life && copy->owner != link.client.name())
                link.lossyDown.send(packet, m_run.now);
            else if (&link.client == &machine && machine.owns(*copy))
                link.lossyUp.send(packet, m_run.now);
        }
    }
}

void Network::send(Machine& machine)
{
    if (isSnapshotTick())
        sendBodies(machine);
    if (!machine.isServer())
        return;
    for (const EntityId entity : isSnapshotTick() ? std::exchange(m_bumped, {}) : std::set<EntityId>()) {
        if (Copy* copy = m_server.copy(entity))
            publish(*copy);
    }
    for (Link& link : m_links)
        sendChanges(link);
    for (auto& [link, packet, isReliable] : std::exchange(m_outgoing, {})) {
        auto* call = std::get_if<RemoteCall>(&packet.body);
        if (Copy* copy = m_server.copy(packet.entity);
            copy && call && !m_run.scenario.engine.rpcOvertakesState && copy->life == packet.life) {
            const bool isOwner = copy->owner == link->client.name();
            publish(*copy);
            call->before = {m_server.copy(packet.entity) ? copy->published : nullptr, isOwner};
        }
        isReliable ? sendDown(*link, std::move(packet)) : link->lossyDown.send(std::move(packet), m_run.now);
    }
    for (Link& link : m_links) {
        sendRemovals(link);
        sendUpdates(link);
    }
}

void Network::deliver(Machine& machine)
{
    for (Link& link : m_links) {
        if (!machine.isServer() && &link.client != &machine)
            continue;
        ReliableChannel<Packet>& reliable = machine.isServer() ? link.up : link.down;
        while (const auto packet = reliable.receive(m_run.now)) {
            Values delay;
            receive(machine, link, *packet, reliable.explainDelay(delay));
        }
        while (const auto packet = (machine.isServer() ? link.lossyUp : link.lossyDown).receive(m_run.now))
            receive(machine, link, *packet, {});
    }
}

void Network::receive(Machine& machine, Link& link, const Packet& packet, const Values& delay)
{
    Copy* copy = machine.copy(packet.entity);
    const bool isThere = copy && copy->isStreamedIn && copy->life == packet.life;
    if (packet.changesStreaming()) {
        --link.views[packet.entity].changesUnderWay;
        --link.changesUnderWay;
        link.toCompare.insert(packet.entity);
    }
    if (std::holds_alternative<StreamIn>(packet.body)) {
        receiveEntity(machine, packet);
    } else if (const auto* out = std::get_if<StreamOut>(&packet.body)) {
        if (copy)
            machine.lifecycle().remove(*copy, machine.log().noteAfter(packet.cause, commonEvents.streamOut, copy->id,
                                                                      Values().add("reason", out->reason)));
    } else if (!isThere) {
        return;
    } else if (const auto* given = std::get_if<NewOwner>(&packet.body)) {
        const bool changes = machine.owns(*copy) != (given->owner == machine.name());
        EventId event;
        if (changes)
            event = machine.log().noteAfter(packet.cause, commonEvents.ownerSet, copy->id,
                                            Values().add("owner", given->owner.empty() ? serverName : given->owner));
        machine.lifecycle().setOwner(*copy, given->owner);
        if (changes && machine.owns(*copy))
            machine.enter({event, packet.root}, [&] { tellNewOwner(machine, *copy); });
    } else if (const auto* attached = std::get_if<NewParent>(&packet.body)) {
        copy->placement = attached->placement;
        machine.enter({packet.cause, packet.root}, [&] { setParent(machine, *copy, attached->parent); });
    } else if (const auto* registered = std::get_if<PlayerRegistered>(&packet.body)) {
        machine.enter({packet.cause, packet.root},
                      [&] { tellGameMode(machine, "OnPlayerRegistered", {registered->player}); });
    } else if (const auto* update = std::get_if<Update>(&packet.body)) {
        apply(machine, *copy, *update, false, {});
    } else if (const auto* moved = std::get_if<BodyMoved>(&packet.body)) {
        copy->body->receive(moved->sample);
    } else {
        receiveCall(machine, link, packet, delay);
    }
}

} // namespace walkerscope::sim::scripted
