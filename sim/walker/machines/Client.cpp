#include "sim/walker/machines/Client.h"

namespace walkerscope::sim {

Client::Client(const WalkerScenario& scenario, const Terrain& terrain, const ClientSetup& setup, Link& link)
    : Machine(scenario, terrain, setup.name, true), m_link(link), m_positionOnFoot(setup.position),
      m_gameMaster(setup.gameMaster)
{
}

void Client::setInitialState(const Snapshot& snapshot)
{
    m_snapshotTick = snapshot.tick;
    for (const WalkerSnapshot& walker : snapshot.walkers)
        streamIn(walker, snapshot.tick).setInitialState(walker.values);
}

void Client::receivePackets()
{
    while (const auto snapshot = m_link.snapshots.receive(now())) {
        if (snapshot->tick > m_snapshotTick)
            apply(*snapshot);
    }
    while (const auto message = m_link.messages.receive(now()))
        receive(*message);
}

void Client::apply(const Snapshot& snapshot)
{
    m_snapshotTick = snapshot.tick;
    auto next = snapshot.walkers.begin();
    for (EntityId id = 1; id <= copies().size(); ++id) {
        if (next != snapshot.walkers.end() && next->walker == id) {
            Copy& walker = copy(id) ? *copy(id) : streamIn(*next, snapshot.tick);
            walker.receive(*next++, snapshot.tick, scenario().callbackOrder);
        } else if (copy(id)) {
            streamOut(id, "range", {});
        }
    }
}

Copy& Client::streamIn(const WalkerSnapshot& walker, Tick serverTick)
{
    context(walker.walker).note(commonEvents.streamIn, {}, Values().add("sentTick", serverTick));
    return addCopy(walker.walker, walker.body);
}

void Client::streamOut(EntityId walker, const char* reason, const EventId& cause)
{
    context(walker).note(commonEvents.streamOut, cause, Values().add("reason", reason));
    removeCopy(walker);
}

void Client::receive(const Message& message)
{
    const Context here = context(message.walker);
    const EventId received = here.note(
        commonEvents.messageReceived, message.cause,
        m_link.messages.explainDelay(
            Values().add("message", Message::bodyNames[message.body.index()]).add("sentTick", message.sentAt)));
    if (const auto* explosion = std::get_if<Explosion>(&message.body))
        showExplosion(explosion->position, received, here);
    else if (const auto* shot = std::get_if<Shot>(&message.body))
        shots().add(*shot);
    else
        shots().add(std::get<Beam>(message.body), now() + ticksOf(here.tuning().weapon.beamTime));
}

void Client::performSpecial(const Action& action, const EventId& input)
{
    if (action.verb == Action::Verb::Move) {
        m_positionOnFoot = action.vector;
        request({.kind = Request::Kind::Move, .cause = input, .position = action.vector});
    } else if (action.verb == Action::Verb::Disconnect) {
        request({.kind = Request::Kind::Disconnect, .cause = input});
        m_connected = false;
        shots() = {};
        for (EntityId id = 1; id <= copies().size(); ++id) {
            if (copy(id))
                streamOut(id, "disconnect", input);
        }
    }
}

void Client::request(Request request)
{
    if (!m_connected)
        return;
    const char* kind = Request::kindNames[static_cast<std::size_t>(request.kind)];
    request.cause =
        context(request.walker).note(commonEvents.requestSent, request.cause, Values().add("request", kind));
    request.sentAt = now();
    m_link.requests.send(std::move(request), now());
}

void Client::runRules()
{
    shots().step(world(), scenario().rules.tuning.world.gravity, now());
}

void Client::send()
{
    if (!sendsInThisTick())
        return;
    BodyUpdate update;
    for (const auto& walker : copies()) {
        if (walker && walker->mover().owner())
            update.bodies.emplace_back(walker->context().walker(), walker->mover().sample());
    }
    if (!update.bodies.empty())
        m_link.bodies.send(std::move(update), now());
}

void Client::recordExtras(Frame& frame) const
{
    const auto aboard = std::ranges::find_if(copies(), [this](const auto& walker) {
        return walker && std::ranges::count(walker->values().seats, name()) > 0;
    });
    frame.state.set(fields::link::connected, m_connected);
    m_link.record(frame.state);
    if (m_snapshotTick)
        frame.state.set(fields::link::snapshotAge, now() - *m_snapshotTick);
    frame.state.set(fields::player::position, aboard == copies().end() ? m_positionOnFoot : (*aboard)->root().position);
    frame.state.set(fields::player::gameMaster, m_gameMaster);
}

} // namespace walkerscope::sim
