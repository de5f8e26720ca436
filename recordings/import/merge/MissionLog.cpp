#include "recordings/import/merge/MissionLog.h"

#include "recordings/format/Records.h"

#include <fmt/format.h>

#include <utility>

namespace walkerscope::logs {
namespace {

constexpr Tick liveHoldBack = logTickRate / 4;
constexpr std::size_t mostWaiting = 30'000;
constexpr std::size_t mostWatches = 1000;
/// This is below a recording's limit, since a watch of a growing log may take a second column when its type changes.
constexpr std::size_t mostNames = 60'000;
constexpr std::size_t idsRemembered = 4096;
/// If a machine may log its own ids, events without an id are numbered from here.
constexpr std::uint64_t spareIds = 1'000'000'000;
/// Prints, joins and leaves are numbered separately, so that they change no other event's id.
constexpr std::uint64_t printIds = 2 * spareIds;

} // namespace

MissionLog::Machine& MissionLog::machineOf(const std::string& name)
{
    if (m_lastAsked && sameText(m_lastAsked->first, name))
        return *m_lastAsked->second;
    if (const auto known = m_machinesByName.find(name); known != m_machinesByName.end()) {
        m_lastAsked = &*known;
        return *known->second;
    }
    const auto givesIds = [&name](const LogSegment& segment) {
        return segment.machine == name && !segment.ids.empty();
    };
    const bool mayGiveIds = m_setup.growing || std::ranges::any_of(m_setup.survey.segments(), givesIds);
    const auto spareId = [this, name] { return EventId{name, ++m_machines.at(name).lastSpareId}; };
    MachineLog log({name, m_setup.survey.watchTypes(), m_setup.survey.samplingOf(name), m_setup.notify, m_setup.frames,
                    m_setup.growing, spareId});
    Machine& machine = m_machines.emplace(name, Machine{std::move(log), mayGiveIds ? spareIds : 0}).first->second;
    m_machinesByName.emplace(name, &machine);
    return machine;
}

const MissionLog::NamedEntity* MissionLog::entityOf(const std::string& name, const std::string& kind)
{
    auto known = m_entities.find(name);
    if (known == m_entities.end() && !m_setup.survey.kindOf(name))
        return nullptr;
    std::vector<NamedEntity>& namesakes = known == m_entities.end() ? m_entities[name] : known->second;
    if (kind.empty() && !namesakes.empty())
        return &namesakes.back();
    const std::string_view wanted = storedKind(kind.empty() ? *m_setup.survey.kindOf(name) : kind);
    const auto same =
        std::ranges::find_if(namesakes, [wanted](const NamedEntity& one) { return sameText(*one.kind, wanted); });
    if (same != namesakes.end())
        std::rotate(same, same + 1, namesakes.end());
    else
        namesakes.push_back({++m_lastEntity, &*m_kinds.emplace(wanted).first});
    return &namesakes.back();
}

void MissionLog::nameEntities(Entry& entry)
{
    LogRecord& record = *entry.record;
    const NamedEntity* entity = record.entity.empty() ? nullptr : entityOf(record.entity, record.entityKind);
    if (!entity)
        return;
    entry.entity = entity->id;
    entry.entityKind = entity->kind;
    if (!record.parent)
        return;
    const NamedEntity* logged = record.parent->empty() ? nullptr : entityOf(*record.parent, "");
    entry.parent = logged ? logged->id : noEntity;
    // A parent that appears in no record is not an entity, but its name is still useful.
    static const Key parent{"parent"};
    if (!logged && !record.parent->empty())
        record.state.push_back({.key = &parent, .text = *record.parent, .quoted = true});
}

void MissionLog::countName(const std::string& name, bool isEvent, bool ofEntity)
{
    if (m_names.size() >= mostNames && !m_names.contains({name, isEvent, ofEntity}))
        throw Error(fmt::format("{} is one too many: a mission is limited to {} names of watches and kinds of event",
                                name, mostNames));
    m_names.insert({name, isEvent, ofEntity});
}

void MissionLog::countWatch(Machine& machine, const StateValue& watch, bool ofEntity)
{
    const std::string& name = watch.key->name;
    if (machine.watches.size() >= mostWatches && !machine.watches.contains(name))
        throw Error(fmt::format("{} is one too many: a machine is limited to {} watches", name, mostWatches));
    countName(name, false, ofEntity);
    machine.watches.insert(name);
}

void MissionLog::dropWatchesPastLimits(Machine& machine, Entry& entry)
{
    std::erase_if(entry.record->state, [&](const StateValue& value) {
        try {
            const bool ofEntity = entry.entity != noEntity;
            const auto count = [&] {
                countWatch(machine, value, ofEntity);
                return true;
            };
            return value.isWatch() && !machine.counted[ofEntity ? 1 : 0].get(*value.key, count);
        } catch (const Error& error) {
            m_setup.notify(entry.notice(fmt::format("{}; the value is left out", error.what()), Notice::Cost::Value));
            return true;
        }
    });
}

void MissionLog::add(Entry&& entry)
{
    LogRecord& record = *entry.record;
    const std::string& name = record.machine;
    Machine& machine = machineOf(name);
    nameEntities(entry);
    try {
        if (!record.kind.empty())
            countName(record.kind, true, entry.entity != noEntity);
    } catch (const Error& error) {
        m_setup.notify(entry.notice(error.what(), Notice::Cost::Record));
        machine.leftOut += 1 + entry.lostBefore;
        return;
    }
    dropWatchesPastLimits(machine, entry);

    Tick settled = -1;
    if (entry.segment) {
        entry.lostBefore += std::exchange(machine.leftOut, 0);
        if (machine.launches.empty() || machine.launches.back().segment != entry.segment) {
            const bool countsOn = entry.segment->ids.first > static_cast<std::int64_t>(machine.highestId);
            machine.launches.push_back({entry.segment, countsOn ? 0 : machine.highestId, entry.tick});
        }
        // A single time that is too far ahead must not release the frames before it.
        settled = std::min(std::exchange(machine.latest, entry.tick), entry.tick);
    }
    if (!record.kind.empty()) {
        addOrigin(record.values, record, *entry.source);
        entry.event = std::make_unique<Event>(Event{{name, counterFor(machine, entry)},
                                                    entry.tick,
                                                    record.kind,
                                                    entry.entity,
                                                    record.cause ? record.cause : EventId{},
                                                    std::move(record.values)});
        if (name == serverName)
            m_causes.noteServerEvent(*entry.event);
    }
    machine.log.add(std::move(entry));
    release(machine, settled - (m_setup.growing ? liveHoldBack : holdBack));
    while (machine.log.waiting() > mostWaiting)
        release(machine, machine.log.nextTick());
}

std::uint64_t MissionLog::counterFor(Machine& machine, const Entry& entry)
{
    if (entry.record->origin == LogRecord::Origin::Routine)
        return printIds + ++machine.lastPrintId;
    if (entry.record->id == 0)
        return ++machine.lastSpareId;
    const std::uint64_t counter = entry.record->id + machine.launches.back().idOffset;
    if (!machine.recentIds.insert(counter).second) {
        m_setup.notify(
            entry.notice(fmt::format("id={} was already used, so this event gets a new id", entry.record->id),
                         Notice::Cost::Nothing));
        return ++machine.lastSpareId;
    }
    if (machine.recentIds.size() > idsRemembered)
        machine.recentIds.erase(machine.recentIds.begin());
    machine.highestId = std::max(machine.highestId, counter);
    return counter;
}

/// Adjusts the cause's id for the launch that its machine was in at the time of the event.
void MissionLog::pointAtLaunch(Event& event) const
{
    const auto machine = m_machines.find(event.cause.machine);
    if (!event.cause || machine == m_machines.end())
        return;
    // Two machines may disagree about the tick.
    constexpr Tick skewBetweenMachines = 30;
    const Tick skew = event.id.machine == machine->first ? 0 : skewBetweenMachines;
    std::uint64_t offset = 0;
    for (const Launch& launch : machine->second.launches) {
        if (launch.began <= event.tick + skew)
            offset = launch.idOffset;
    }
    event.cause.counter += offset;
}

void MissionLog::release(Tick until, const std::string& only)
{
    for (auto& [name, machine] : m_machines) {
        if (only.empty() || name == only)
            release(machine, until);
    }
}

void MissionLog::release(Machine& machine, Tick until)
{
    while (machine.log.waiting() > 0 && machine.log.nextTick() <= until) {
        LoggedFrame logged = machine.log.takeFrame();
        for (Event& event : logged.frame->events) {
            pointAtLaunch(event);
            m_causes.infer(event);
        }
        addPlayers(*logged.frame, m_setup.survey.playerHashes(), m_playersReported);
        m_setup.takeFrame(m_mission, std::move(logged));
    }
}

void MissionLog::loseEnd(const std::string& name)
{
    if (const auto machine = m_machines.find(name); machine != m_machines.end()) {
        const Tick after = machine->second.latest + 1;
        m_setup.takeGap(m_mission, name, {{after, after}});
    }
}

void MissionLog::finish()
{
    release(maxTick);
    for (auto& [name, machine] : m_machines) {
        if (std::exchange(machine.leftOut, 0) > 0)
            loseEnd(name);
    }
}

} // namespace walkerscope::logs
