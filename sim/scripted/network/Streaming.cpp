// Streaming and ownership of entities, and the sending and delivery of all packets.

#include "protocol/model/ServerName.h"
#include "sim/scripted/network/Network.h"

#include <fmt/format.h>

namespace walkerscope::sim::scripted {

std::int64_t Packet::bytes() const
{
    std::int64_t total = 8;
    const auto* streamed = std::get_if<StreamIn>(&body);
    if (const Update* update = streamed ? &streamed->update : std::get_if<Update>(&body)) {
        for (const auto& item : update->values->items) {
            for (const Published::Value& value : item)
                total += value.wire ? value.wire->bytes() : 0;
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

void Network::announcePlayer(std::string_view method, const enforce::Arguments& arguments)
{
    for (const EntityId entity : m_server.copies().ids()) {
        bool isPassedOn = false;
        for (std::size_t index = 0;
             m_server.copy(entity) && index < m_server.copy(entity)->objects.size() && !isPassedOn; ++index) {
            enforce::Object& object = *m_server.copy(entity)->objects[index].get();
            if (!object.type->isA("BaseGameMode") && !object.type->isA("SCR_BaseGameModeComponent"))
                continue;
            // With the game's scripts, the game mode tells its components itself.
            m_server.enter(m_server.activity(), [&] {
                isPassedOn = m_server.call(object, method, arguments, true) && index == 0 && m_run.scripts().hasGame();
            });
        }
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
            announcePlayer("OnPlayerConnected", {client.playerId()});
            announcePlayer("OnPlayerRegistered", {client.playerId()});
        });
    for (EntityId entity = 1; entity <= m_run.entities.lastId(); ++entity) {
        link.toStream.insert(entity);
        if (!m_run.entities.templateOf(entity).isLoadtime)
            continue;
        link.views[entity].hasLoadtimeCopy = true;
        client.enter({{}, m_run.now}, [&] {
            client.lifecycle().build(entity, {}, [](Copy& copy) {
                copy.isStreamedIn = false;
                copy.owner.clear();
            });
        });
    }
}

void Network::disconnect(const Machine& client, const EventId& cause)
{
    std::erase_if(m_outgoing, [&client](const Outgoing& outgoing) { return &outgoing.link->client == &client; });
    std::erase_if(m_links, [&client](const Link& link) { return &link.client == &client; });
    m_server.enter(
        {m_server.log().noteAfter(cause, commonEvents.clientLeft, noEntity, Values().add("client", client.name())),
         m_run.now},
        [&] {
            announcePlayer("OnPlayerDisconnected", {client.playerId(), 0, 0});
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

void Network::give(Copy& copy, const std::string& owner)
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
    const auto view = link.views.find(copy.id);
    const bool isKeptOut =
        view != link.views.end() && view->second.isKeptOut && (!setup.isLoadtime || view->second.life == 0);
    return copy.owner == link.client.name() || (setup.role != EntityTemplate::Controller && !isKeptOut);
}

void Network::streamIn(Link& link, Copy& copy)
{
    const EntityId entity = copy.id;
    StreamIn message{copy.owner, copy.placement, copy.body ? copy.body->sample() : std::any(),
                     std::vector<std::pair<Bits, EventId>>(copy.objects.size())};
    // One enclosing activity defers removals until all of this is done.
    m_server.enter({{}, m_run.now}, [&] {
        for (std::size_t index = 0; index < copy.objects.size(); ++index) {
            const auto& savers = m_run.types().methodsOf(*copy.objects[index]->type, "RplSave");
            if (savers.empty() || !savers[0]->function->body || (index == 0 && !savers[0]->scope.isUserCode()))
                continue;
            const enforce::Ref writer = makeStream(m_server.interpreter(), "ScriptBitWriter");
            bool isDone = false;
            m_server.enter({{}, m_run.now}, [&] {
                isDone = m_server.call(*copy.objects[index].get(), "RplSave", {writer}).has_value();
            });
            auto& [bits, event] = message.saved[index];
            bits = contentOf(writer);
            if (!isDone && !bits.isIncomplete)
                bits.unknownSource =
                    m_run.types().keep(fmt::format("what {} was to write: it failed on the server. Fix "
                                                   "that error, or first call what sets the class up",
                                                   savers[0]->name));
            bits.isIncomplete = bits.isIncomplete || !isDone;
            event = m_server.log().note(commonEvents.stateSaved, entity,
                                        Values()
                                            .add("class", copy.objects[index]->type->name)
                                            .add("bits", bits.bits.size())
                                            .add("for", link.client.name()),
                                        savers[0]->site());
        }
        publish(copy);
        message.update = {copy.published, copy.owner == link.client.name()};
        if (m_run.scenario.engine.joinSeesPresent) {
            message.update.values = takeValues(copy, false);
            copy.mustPublish = true;
        }
        Link::View& view = link.views[entity];
        view.life = copy.life;
        view.owner = copy.owner;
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
    std::vector<EntityId> wanted;
    for (const EntityId entity : link.toStream) {
        const Copy* copy = m_server.copy(entity);
        if (!copy)
            continue;
        Link::View& view = link.views[copy->id];
        if (view.life == 0 && isWanted(link, *copy))
            wanted.insert(m_run.entities.templateOf(copy->id).role == EntityTemplate::Controller ? wanted.begin()
                                                                                                 : wanted.end(),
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
    return sentBy(m_run.now) != sentBy(m_run.now - 1);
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
        if (machine.owns(*copy) != (given->owner == machine.name()))
            machine.log().noteAfter(packet.cause, commonEvents.ownerSet, copy->id,
                                    Values().add("owner", given->owner.empty() ? serverName : given->owner));
        machine.lifecycle().setOwner(*copy, given->owner);
    } else if (const auto* update = std::get_if<Update>(&packet.body)) {
        apply(machine, *copy, *update, false, {});
    } else if (const auto* moved = std::get_if<BodyMoved>(&packet.body)) {
        copy->body->receive(moved->sample);
    } else {
        receiveCall(machine, link, packet, delay);
    }
}

void Network::receiveEntity(Machine& client, const Packet& packet)
{
    const auto& message = std::get<StreamIn>(packet.body);
    const EventId arrival = client.log().noteAfter(packet.cause, commonEvents.streamIn, packet.entity,
                                                   Values().add("sentTick", packet.sentAt));
    client.enter({arrival, packet.root}, [&] {
        const auto prepare = [&](Copy& copy) {
            copy.life = packet.life;
            copy.placement = message.placement;
            copy.isStreamedIn = true;
            copy.madeAt = m_run.now;
            client.lifecycle().setOwner(copy, message.owner);
        };
        Copy* loaded = client.copy(packet.entity);
        if (loaded)
            prepare(*loaded);
        Copy& copy = loaded ? *loaded : client.lifecycle().build(packet.entity, message.body, prepare);
        for (std::size_t i = 0; i < copy.objects.size(); ++i) {
            const std::size_t index = m_run.scenario.engine.loadsReversed ? copy.objects.size() - 1 - i : i;
            const auto& loaders = m_run.types().methodsOf(*copy.objects[index]->type, "RplLoad");
            const auto& savers = m_run.types().methodsOf(*copy.objects[index]->type, "RplSave");
            const auto& [bits, saved] = message.saved[index];
            const bool loads =
                !loaders.empty() && loaders[0]->function->body && (index > 0 || loaders[0]->scope.isUserCode());
            if (!loads && !saved)
                continue;
            client.enter({saved ? saved : arrival, packet.root}, [&, &content = bits] {
                const enforce::Ref reader = makeStream(client.interpreter(), "ScriptBitReader", &content);
                const auto result = client.call(*copy.objects[index].get(), "RplLoad", {reader});
                checkLoad(client, copy.id, loads ? *loaders[0] : *savers[0], reader, result.value_or(true), false);
            });
        }
        if (m_run.stopReason.empty())
            apply(client, copy, message.update, true, arrival);
    });
}

} // namespace walkerscope::sim::scripted
