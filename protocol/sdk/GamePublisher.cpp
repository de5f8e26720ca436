#include "protocol/sdk/GamePublisher.h"

#include "protocol/codec/Codec.h"
#include "protocol/codec/toml/Profile.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/model/FieldTable.h"
#include "protocol/model/ServerName.h"
#include "protocol/model/Tolerances.h"

#include <utility>

namespace walkerscope {
namespace {

/// A client's estimate of the server's tick may step back a little without the game having begun again.
constexpr int secondsBackForNewRun = 2;

/// So often a frame is whole, and tells all shapes again, for a subscriber that has come late or has lost frames.
constexpr std::uint64_t wholeFrameEvery = 64;
/// With fewer entities beside the walkers, every frame is whole, and so stands by itself.
constexpr std::size_t fewEntities = 64;

GameOptions completed(GameOptions options, std::vector<std::string>& notices)
{
    if (options.machine.empty())
        throw Error("the machine needs a name");
    Header& header = options.header;
    if (!options.profile.empty()) {
        const Profile profile = readProfile(std::u8string(options.profile.begin(), options.profile.end()));
        profile.applyTo(header);
        notices = profile.notices;
    }
    std::ranges::move(header.declarations.dropFaulty(), std::back_inserter(notices));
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

Value& Watched::valueOf(std::string_view name)
{
    Values& all = watches();
    const auto hint = m_places.find(name);
    if (hint != m_places.end() && hint->second < all.size() && all[hint->second].name == name)
        return all[hint->second].value;
    // Where the hints and the watches are as many, and this name has no hint, it is new.
    const bool isNew = hint == m_places.end() && m_places.size() == all.size();
    const std::size_t place = isNew ? all.size() : std::ranges::find(all, name, &NamedValue::name) - all.begin();
    if (place == all.size()) {
        checkLength(place + 1, limits::namedValues, "watches");
        all.add(std::string(name), false);
    }
    m_places.insert_or_assign(std::string(name), place);
    return all[place].value;
}

void Watched::watchText(std::string_view name, std::string_view text)
{
    Value& value = valueOf(name);
    (typeOf(value) == FieldType::Text ? std::get<std::string>(value) : value.emplace<std::string>()) = text;
}

void Watched::watchVector(std::string_view name, Vec3 vector)
{
    m_partName.assign(name).append(".x");
    for (const float part : {vector.x, vector.y, vector.z}) {
        valueOf(m_partName) = part;
        ++m_partName.back();
    }
}

GamePublisher::GamePublisher(GameOptions options)
    : m_options(completed(std::move(options), m_notices)),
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

Watched& GamePublisher::entity(EntityId id, const std::string& name, const std::string& kind, const std::string& team,
                               EntityId parent)
{
    if (id == noEntity)
        throw Error("entity ids start at 1");
    if (const auto known = m_copies.find(id); known != m_copies.end()) {
        Copy& copy = known->second;
        if ((name.empty() || name == copy.name) && (kind.empty() || storedKind(kind) == copy.kind)) {
            if (!team.empty() && std::exchange(copy.team, team) != team)
                copy.values.watches(); // So that it counts as changed.
            return copy.values;
        }
        // The node is used again, so that the game's references stay valid.
        auto node = m_copies.extract(known);
        m_walkerCount -= copy.kind.empty() ? 1 : 0;
        m_gone.push_back(id);
        event(std::string(commonEvents.streamOut.name), id);
        countNewCopy(id, kind);
        copy = {name, team, {}, std::string(storedKind(kind)), parent};
        return m_copies.insert(std::move(node)).position->second.values;
    }
    countNewCopy(id, kind);
    return m_copies.emplace(id, Copy{name, team, {}, std::string(storedKind(kind)), parent}).first->second.values;
}

void GamePublisher::countNewCopy(EntityId id, const std::string& kind)
{
    const std::size_t walkers = m_walkerCount + (storedKind(kind).empty() ? 1 : 0);
    checkLength(walkers, limits::walkersInFrame, "walkers");
    checkLength(m_copies.size() + 1 - walkers, limits::othersInFrame, "entities");
    if (roleOf(m_options.machine) == Role::Client)
        event(std::string(commonEvents.streamIn.name), id);
    m_walkerCount = walkers;
}

Watched* GamePublisher::find(EntityId id)
{
    const auto known = m_copies.find(id);
    return known == m_copies.end() ? nullptr : &known->second.values;
}

void GamePublisher::setParent(EntityId id, EntityId parent)
{
    if (const auto known = m_copies.find(id); known != m_copies.end()) {
        known->second.parent = parent;
        known->second.values.watches(); // So that it counts as changed.
    }
}

void GamePublisher::remove(EntityId id)
{
    const auto copy = m_copies.extract(id);
    if (!copy)
        return;
    m_walkerCount -= copy.mapped().kind.empty() ? 1 : 0;
    m_gone.push_back(id);
    event(std::string(commonEvents.streamOut.name), id);
}

void GamePublisher::draw(DebugShape shape)
{
    if (const std::string fault = shape.fault(); !fault.empty())
        throw Error("this shape is left out: " + fault);
    checkLength(m_drawn.size() + 1, limits::listLength, "shapes since the last frame");
    m_drawn.push_back(std::move(shape));
}

EventId GamePublisher::event(std::string kind, EntityId walker, Values values, EventId cause)
{
    checkLength(values.size(), limits::namedValues, "values of an event");
    checkLength(m_events.size() + 1, limits::listLength, "events since the last frame");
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
        m_frameCount = 0;
    } else if (tick <= *m_lastTick) {
        m_hasSkippedTick = true;
        return;
    }
    send(tick);
}

void GamePublisher::addShapes(Frame& frame, bool retell)
{
    if (m_frameCount == 1) {
        // The ticks of a new run say nothing of how long the old one's shapes still last.
        std::vector<DebugShape> lasting;
        for (const auto& [shape, ticks] : m_shapes.all()) {
            if (ticks.last == maxTick)
                lasting.push_back(*shape);
        }
        m_drawn.insert(m_drawn.begin(), lasting.begin(), lasting.end());
        m_shapes = ShapeTimeline(m_options.header.tickRate);
    }
    if (retell) {
        m_shapes.keepWithin(limits::shownShapeBytes, frame.tick);
        for (const ShownShape& shown : m_shapes.all()) {
            if (frame.shapes.size() + m_drawn.size() < limits::listLength)
                frame.shapes.push_back(*shown.shape);
        }
    }
    for (DebugShape& shape : std::exchange(m_drawn, {})) {
        shape.tick = frame.tick;
        m_shapes.draw(shape, frame.tick);
        frame.shapes.push_back(std::move(shape));
    }
    for (const EntityId id : m_gone) {
        if (!m_copies.contains(id))
            m_shapes.endNamed(id, frame.tick);
    }
}

void GamePublisher::send(Tick tick)
{
    const bool retell = m_frameCount++ % wholeFrameEvery == 0;
    Frame frame{m_options.machine, tick, roleOf(m_options.machine), m_machine};
    if (!retell && m_copies.size() - m_walkerCount > fewEntities) {
        frame.since = m_lastTick;
        frame.gone = m_gone;
    }
    m_lastTick = tick;
    m_hasSkippedTick = false;
    frame.entities.reserve(frame.since ? m_walkerCount : m_copies.size());
    for (auto& [id, copy] : m_copies) {
        // Walkers are always listed, for subscribers of the first release.
        if (copy.values.takeTouched() || !frame.since || copy.kind.empty())
            frame.entities.push_back({id, copy.name, copy.team, copy.values, copy.kind, copy.parent});
    }
    addShapes(frame, retell);
    m_gone.clear();
    frame.events = std::exchange(m_events, {});
    m_publisher.publish(frame);
}

void GamePublisher::end()
{
    if (!m_lastTick)
        return;
    // What a skipped tick has set must still arrive.
    if (!m_events.empty() || !m_drawn.empty() || m_hasSkippedTick)
        send(*m_lastTick + 1);
    m_lastTick.reset();
    m_publisher.setState(RunState::Ended);
}

} // namespace walkerscope
