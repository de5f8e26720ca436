#include "sim/walker/machines/Server.h"

namespace walkerscope::sim {

Server::Server(const WalkerScenario& scenario, const Terrain& terrain)
    : Machine(scenario, terrain, serverName, scenario.listenServer),
      m_combat(context(), world(), shots(), m_walkers, m_players)
{
    EntityId id = noEntity;
    for (const WalkerSetup& setup : scenario.walkers) {
        const Vec3 position = setup.position + axisY * terrain.heightAt(setup.position.x, setup.position.z);
        const BodySample body{.motion = {{position, Quat::about(axisY, setup.yaw)}}, .grounded = setup.position.y <= 0};
        m_walkers.emplace_back(addCopy(++id, body), scenario);
    }
}

void Server::admit(const ClientSetup& setup, Link& link)
{
    m_players.push_back({setup.name, setup.position, setup.gameMaster, &link});
    if (setup.join == 0)
        m_welcomed = m_players.size();
}

void Server::welcome(const Player& player)
{
    const EventId joined = context().note(commonEvents.clientJoined, {}, Values().add("client", player.name));
    for (Authority& walker : m_walkers) {
        for (int seat = 0; seat < seatCount; ++seat) {
            if (walker.setup().seats[seat] == player.name)
                walker.board(seat, player.name, joined);
        }
    }
}

void Server::receivePackets()
{
    while (m_welcomed < m_players.size())
        welcome(m_players[m_welcomed++]);
    for (Player& player : m_players) {
        while (const auto update = player.link->bodies.receive(now())) {
            for (const auto& [walker, sample] : update->bodies) {
                if (holderOf(walker, driverSeat) == player.name)
                    copy(walker)->mover().receive(sample);
            }
        }
        while (auto request = player.link->requests.receive(now()))
            receive(player, std::move(*request));
    }
}

void Server::receive(Player& player, Request request)
{
    request.cause = context(request.walker)
                        .note(commonEvents.requestReceived, request.cause,
                              player.link->requests.explainDelay(
                                  Values()
                                      .add("request", Request::kindNames[static_cast<std::size_t>(request.kind)])
                                      .add("from", player.name)
                                      .add("sentTick", request.sentAt)));
    if (request.kind == Request::Kind::Move) {
        player.positionOnFoot = request.position;
    } else if (request.kind == Request::Kind::Disconnect) {
        player.connected = false;
        const EventId left =
            context().note(commonEvents.clientLeft, request.cause, Values().add("client", player.name));
        for (Authority& walker : m_walkers) {
            for (int seat = 0; seat < seatCount; ++seat) {
                if (walker.holds(seat, player.name))
                    walker.setSeat(seat, "", left);
            }
        }
    } else {
        decide(request, player.name);
    }
}

void Server::request(Request request)
{
    decide(request, serverName);
}

void Server::decide(const Request& request, const std::string& machine)
{
    using Kind = Request::Kind;
    Authority& walker = m_walkers[request.walker - 1];
    switch (request.kind) {
    case Kind::Jump: walker.jump(request.jumpKind, machine, request.cause); break;
    case Kind::Park:
    case Kind::Unpark: walker.park(request.kind == Kind::Park, machine, request.cause); break;
    case Kind::Swap:
        walker.swapModule(request.hardpoint, scenario().rules.catalogue.modules[request.module], machine,
                          request.cause);
        break;
    case Kind::Fire: m_combat.fire(request, machine); break;
    case Kind::Board: walker.board(request.seat, machine, request.cause); break;
    case Kind::Leave: walker.leave(request.seat, machine, request.cause); break;
    case Kind::Move:
    case Kind::Disconnect: break;
    }
}

void Server::performSpecial(const Action& action, const EventId& input)
{
    using Verb = Action::Verb;
    const auto walker = [&]() -> Authority& { return m_walkers[action.walker - 1]; };
    switch (action.verb) {
    case Verb::SetModule: walker().setModule(action.hardpoint, action.index, input); break;
    case Verb::Damage:
        walker().take({action.amount, action.kind, Zone::Hull, action.from, true, action.attacker, input});
        break;
    case Verb::Charge:
        walker().take({action.amount, DamageKind::Explosive, Zone::Hull, action.vector, false, action.attacker, input});
        break;
    case Verb::Beam:
        m_combat.fireBeam({*action.from, action.vector, action.range, action.amount, nullptr, action.attacker, input});
        break;
    case Verb::Destroy: walker().destroy(input); break;
    default: break; // Link and Join change the network, and are only recorded here.
    }
}

void Server::runRules()
{
    m_combat.flyProjectiles();
    for (Authority& walker : m_walkers) {
        walker.runTimers();
        if (walker.fuseExpired())
            m_combat.explode(walker, display());
    }
}

Snapshot Server::snapshotFor(const std::string& client) const
{
    const Player& player = *std::ranges::find(m_players, client, &Player::name);
    const Vec3 position = player.position(m_walkers);
    Snapshot snapshot{now()};
    snapshot.walkers.reserve(m_walkers.size());
    for (const Authority& walker : m_walkers) {
        const float distance = (walker.copy().root().position - position).length();
        if (distance <= scenario().rules.tuning.network.streamRange || player.isAboard(walker))
            snapshot.walkers.push_back(walker.snapshot());
    }
    return snapshot;
}

void Server::send()
{
    if (!sendsInThisTick())
        return;
    for (const Player& player : m_players) {
        if (player.connected)
            player.link->snapshots.send(snapshotFor(player.name), now());
    }
}

void Server::recordExtras(Frame& frame) const
{
    for (std::size_t i = 0; i < m_walkers.size(); ++i)
        m_walkers[i].record(frame.entities[i].state);
}

} // namespace walkerscope::sim
