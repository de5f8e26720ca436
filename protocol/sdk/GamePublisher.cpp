#include "protocol/sdk/GamePublisher.h"

#include "protocol/codec/Codec.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/model/FieldTable.h"
#include "protocol/model/ServerName.h"
#include "protocol/model/Tolerances.h"

#include <utility>

namespace walkerscope {
namespace {

/// A client's estimate of the server's tick may step back a little without the game having begun again.
constexpr int secondsBackForNewRun = 2;

void requireWithin(std::size_t count, std::size_t limit, const char* what)
{
    if (count > limit)
        throw Error(std::to_string(count) + ' ' + what + " are over the limit of " + std::to_string(limit));
}

GameOptions completed(GameOptions options)
{
    if (options.machine.empty())
        throw Error("the machine needs a name");
    Header& header = options.header;
    header.runId.clear();
    header.takesControl = false;
    if (header.producer.empty())
        header.producer = "a game";
    std::ranges::copy(replicatedSchemaFields(), std::back_inserter(header.replicated));
    header.replicated.insert(header.replicated.end(), options.replicated.begin(), options.replicated.end());
    if (!header.tuningValue(allowedLagKey))
        header.tuning.push_back({allowedLagKey, {options.allowedLag}, "s"});
    // Subscribers would refuse a bad header, where the game's author would not see why.
    decodeHeader(encodeHeader(header));
    return options;
}

} // namespace

void Watched::replaceWatches(const Values& values)
{
    Values all;
    for (const auto& [name, value] : watches()) {
        if (!values.find(name))
            all.add(name, value);
    }
    for (const auto& [name, value] : values)
        all.add(name, value);
    requireWithin(all.size(), limits::namedValues, "watches");
    watches() = std::move(all);
}

GamePublisher::GamePublisher(GameOptions options)
    : m_options(completed(std::move(options))),
      m_publisher({m_options.address, m_options.allowRemote, m_options.backlogBytes})
{
}

GamePublisher::~GamePublisher()
{
    try {
        end();
    } catch (const std::exception&) {
        m_publisher.setState(RunState::Ended);
    }
}

Watched& GamePublisher::walker(EntityId id, const std::string& name, const std::string& team)
{
    if (id == noEntity)
        throw Error("walker ids start at 1");
    if (const auto known = m_copies.find(id); known != m_copies.end())
        return known->second.values;
    requireWithin(m_copies.size() + 1, limits::entitiesInFrame, "walkers");
    if (roleOf(m_options.machine) == Role::Client)
        event(std::string(commonEvents.streamIn.name), id);
    return m_copies.emplace(id, Copy{name, team}).first->second.values;
}

void GamePublisher::remove(EntityId id)
{
    if (m_copies.erase(id) > 0)
        event(std::string(commonEvents.streamOut.name), id);
}

EventId GamePublisher::event(std::string kind, EntityId walker, Values values, EventId cause)
{
    requireWithin(values.size(), limits::namedValues, "values of an event");
    requireWithin(m_events.size() + 1, limits::listLength, "events since the last frame");
    EventId id{m_options.machine, ++m_eventCount};
    m_events.push_back({id, 0, std::move(kind), walker, std::move(cause), std::move(values)});
    return id;
}

void GamePublisher::publish(Tick tick)
{
    if (!allTicks.contains(tick))
        throw Error("tick " + std::to_string(tick) + " is outside 0 to " + std::to_string(maxTick));
    if (!m_lastTick || tick < *m_lastTick - secondsBackForNewRun * m_options.header.tickRate) {
        m_options.header.firstTick = tick;
        m_publisher.beginRun(m_options.header);
    } else if (tick <= *m_lastTick) {
        return;
    }
    send(tick);
}

void GamePublisher::send(Tick tick)
{
    m_lastTick = tick;
    Frame frame{m_options.machine, tick, roleOf(m_options.machine), m_machine};
    frame.walkers.reserve(m_copies.size());
    for (const auto& [id, copy] : m_copies)
        frame.walkers.push_back({id, copy.name, copy.team, copy.values});
    frame.events = std::exchange(m_events, {});
    m_publisher.publish(frame);
}

void GamePublisher::end()
{
    if (!m_lastTick)
        return;
    if (!m_events.empty())
        send(*m_lastTick + 1);
    m_lastTick.reset();
    m_publisher.setState(RunState::Ended);
}

} // namespace walkerscope
