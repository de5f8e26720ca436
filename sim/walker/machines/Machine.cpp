#include "sim/walker/machines/Machine.h"

namespace walkerscope::sim {
namespace {

std::optional<Request::Kind> requestFor(Action::Verb verb)
{
    switch (verb) {
    case Action::Verb::Jump: return Request::Kind::Jump;
    case Action::Verb::Park: return Request::Kind::Park;
    case Action::Verb::Unpark: return Request::Kind::Unpark;
    case Action::Verb::Swap: return Request::Kind::Swap;
    case Action::Verb::Fire: return Request::Kind::Fire;
    case Action::Verb::Board: return Request::Kind::Board;
    case Action::Verb::Leave: return Request::Kind::Leave;
    default: return std::nullopt;
    }
}

/// Prefetches an object. Hundreds of walkers exceed the CPU cache, and the hardware cannot predict the next address.
template <typename Object>
void prefetch(const Object* object)
{
    constexpr std::size_t cacheLine = 64;
    for (std::size_t offset = 0; object && offset < sizeof(Object); offset += cacheLine)
        __builtin_prefetch(reinterpret_cast<const char*>(object) + offset);
}

} // namespace

Machine::Machine(const WalkerScenario& scenario, const Terrain& terrain, std::string name, bool display)
    : m_scenario(scenario), m_display(display), m_log{std::move(name)},
      m_world(terrain, scenario.rules.tuning.world.gravity, {capsuleRadius, capsuleHeight}),
      m_copies(scenario.walkers.size())
{
}

void Machine::step(Tick now, std::span<const Action* const> actions)
{
    const auto forEachCopy = [this](void (Copy::*stage)()) {
        for (std::size_t i = 0; i < m_copies.size(); ++i) {
            if (i + 2 < m_copies.size())
                prefetch(m_copies[i + 2].get());
            if (m_copies[i])
                (*m_copies[i].*stage)();
        }
    };
    m_log.now = now;
    receivePackets();
    for (const Action* action : actions)
        perform(*action);
    runRules();
    forEachCopy(&Copy::runTimers);
    forEachCopy(&Copy::beforeStep);
    m_world.step();
    forEachCopy(&Copy::afterStep);
    send();
}

void Machine::perform(const Action& action)
{
    using Verb = Action::Verb;
    const Context here = context(action.walker);
    const EventId input = here.note(commonEvents.input, {}, action.keys);
    Copy* walker = action.walker == noEntity ? nullptr : copy(action.walker);
    // Boarding and leaving need no local copy; every other action works on this machine's copy.
    if (action.walker != noEntity && !walker && action.verb != Verb::Board && action.verb != Verb::Leave) {
        here.note(commonEvents.inputIgnored, input, Values().add("reason", "no-copy"));
        return;
    }

    if (const auto kind = requestFor(action.verb)) {
        Request playerRequest{.kind = *kind,
                              .walker = action.walker,
                              .cause = input,
                              .hardpoint = action.hardpoint,
                              .module = action.module,
                              .target = action.target,
                              .zone = action.zone,
                              .seat = action.seat};
        if (action.verb == Verb::Jump)
            std::tie(playerRequest.jumpKind, playerRequest.cause) = walker->pressJump(input);
        request(std::move(playerRequest));
    } else if (action.verb == Verb::Drive) {
        walker->mover().drive({action.throttle, action.steer});
    } else if (action.verb == Verb::Push) {
        walker->mover().push(action.vector);
    } else if (action.verb == Verb::Teleport) {
        walker->mover().teleport(action.vector, input);
    } else {
        performSpecial(action, input);
    }
}

void Machine::noteUndeliverable(const Action& action, Tick now)
{
    m_log.now = now;
    const Context here = context(action.walker);
    here.note(commonEvents.inputIgnored, here.note(commonEvents.input, {}, action.keys),
              Values().add("reason", "not-connected"));
}

bool Machine::sendsInThisTick() const
{
    const auto sentBy = [this](Tick tick) {
        return std::floor(static_cast<double>(tick) * m_scenario.snapshotRate / tickRate);
    };
    return sentBy(now()) != sentBy(now() - 1);
}

Copy& Machine::addCopy(EntityId walker, const BodySample& body)
{
    const Copy::Setup setup{m_display, name() == serverName,
                            std::llround(std::ceil(tickRate / m_scenario.snapshotRate))};
    return *(m_copies[walker - 1] = std::make_unique<Copy>(context(walker), m_world, body, setup));
}

void Machine::record(Frame& frame)
{
    frame.machine = name();
    frame.tick = now();
    frame.role = roleOf(name());
    frame.state.clear();
    frame.state.set(fields::machine::display, m_display);
    frame.entities.resize(std::ranges::count_if(m_copies, [](const auto& copy) { return copy != nullptr; }));
    auto row = frame.entities.begin();
    for (std::size_t i = 0; i < m_copies.size(); ++i) {
        if (!m_copies[i])
            continue;
        if (i + 1 < m_copies.size())
            prefetch(m_copies[i + 1].get());
        if (row + 1 != frame.entities.end())
            prefetch(&row[1]);
        row->id = static_cast<EntityId>(i + 1);
        row->name = m_scenario.walkers[i].name;
        row->team = m_scenario.walkers[i].team;
        row->state.clear();
        m_copies[i]->record(row->state);
        ++row;
    }
    m_shots.record(frame);
    recordExtras(frame);
    frame.events.clear();
    frame.events.swap(m_log.events);
}

} // namespace walkerscope::sim
