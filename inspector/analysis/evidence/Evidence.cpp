#include "inspector/analysis/evidence/Evidence.h"

#include "inspector/analysis/evidence/Lives.h"
#include "inspector/analysis/evidence/Samples.h"
#include "inspector/analysis/evidence/lag/Lag.h"
#include "inspector/analysis/evidence/lag/LagLimits.h"
#include "protocol/base/Text.h"
#include "protocol/codec/toml/ScenarioDuration.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/model/LogKeys.h"

namespace walkerscope::analysis {

Evidence::Evidence(const Recording& recording)
    : m_recording(recording), m_lives(std::make_unique<Lives>(*this)), m_lag(std::make_unique<Lag>(*this))
{
    // The library cannot tell whether a game has set its option, unless it differs from the default.
    const TuningValue* allowed = recording.header().tuningValue(allowedLagKey);
    m_hasHardLimit = !measuresLag() || (allowed && allowed->given) || m_allowedLag != ticksOf(defaultAllowedLag);
}

Evidence::~Evidence() = default;

Tick Evidence::plainLag() const
{
    return m_hasHardLimit ? m_allowedLag : ticksOf(lagLimits::late);
}

bool Evidence::isFromLogs() const
{
    return producerOf(m_recording.header()) == Producer::Logs;
}

bool isClip(const Recording& recording)
{
    const Producer producer = producerOf(recording.header());
    return recording.ticks().first > 0 &&
           (producer == Producer::Simulation || producer == Producer::Scripts || !recording.earlierEvents().empty());
}

bool Evidence::endsEarly() const
{
    if (!m_recording.index().finished)
        return true;
    // Only the scenario's duration says how long the run was.
    const auto seconds = scenarioDuration(m_recording.scenario());
    return seconds ? m_recording.ticks().last < ticksOf(*seconds) : isClip();
}

const EntitySlice& Evidence::sliceOf(const Recording::ChunkPtr& chunk, MachineId machine, EntityId entity) const
{
    return m_slices.try_emplace({machine, entity, chunk->ticks().front()}, chunk, machine, entity).first->second;
}

/// Returns a cached slice whose frames span the tick, or null.
const EntitySlice* Evidence::cachedSlice(MachineId machine, EntityId entity, Tick tick) const
{
    auto after = m_slices.upper_bound({machine, entity, tick});
    if (after == m_slices.begin())
        return nullptr;
    const EntitySlice& slice = (--after)->second;
    return slice.machine() == machine && slice.entity() == entity && tick <= slice.chunk().ticks().back() ? &slice
                                                                                                          : nullptr;
}

const EntitySlice* Evidence::nearestSlice(MachineId machine, EntityId entity, Tick tick, Direction direction) const
{
    const EntitySlice* slice = cachedSlice(machine, entity, tick);
    if (slice || (tick < 0 && direction == Direction::Backward))
        return slice;
    const auto take = [&](const Recording::ChunkPtr& chunk) {
        slice = &sliceOf(chunk, machine, entity);
        return false;
    };
    const TickRange ticks = direction == Direction::Forward ? TickRange{tick, maxTick} : TickRange{0, tick};
    m_recording.walk(machine, {.ticks = ticks, .direction = direction, .visit = take});
    return slice;
}

const EntitySlice* Evidence::sliceAt(MachineId machine, EntityId entity, Tick tick) const
{
    const EntitySlice* slice = nearestSlice(machine, entity, tick, Direction::Backward);
    const bool holds =
        slice && tick <= holdsUntil(m_recording, machine, slice->chunk(), slice->chunk().rowAt(tick), tick);
    return holds ? slice : nullptr;
}

const EntitySlice* Evidence::serverSlice(EntityId entity, Tick tick) const
{
    const auto server = m_recording.server();
    return server ? sliceAt(*server, entity, tick) : nullptr;
}

const FieldInfo* Evidence::heldList(FieldScope scope) const
{
    const FieldTable& fields = m_recording.fields();
    if (std::exchange(m_heldListsAmong, fields.size()) != fields.size()) {
        for (const FieldScope each : {FieldScope::Entity, FieldScope::Machine})
            m_heldLists[static_cast<int>(each)] = fields.find(logKeys::held, FieldType::Text, each);
    }
    return m_heldLists[static_cast<int>(scope)];
}

RowMask Evidence::backed(const EntitySlice& slice, FieldId field) const
{
    RowMask rows = slice.known(field);
    if (rows == 0 || reportsEverything())
        return rows;
    return slice.remembered(field, [&] {
        const FieldScope scope = slice.entity() == noEntity ? FieldScope::Machine : FieldScope::Entity;
        if (const FieldInfo* list = heldList(scope); list && slice.has(list->id)) {
            const Column& held = slice[list->id];
            const std::string_view name = m_recording.fields()[field].name;
            const RowMask namingIt = rowsWhere(firstRows(std::ssize(held.texts)), [&](int text) {
                return held.texts[text] == logKeys::allHeld ||
                       std::ranges::count(split(held.texts[text], ' '), name) > 0;
            });
            rows &=
                ~rowsWhere(held.known, [&](int row) { return hasRow(namingIt, static_cast<int>(held.values[row])); });
        }
        if (!m_recording.hasGap(slice.machine(), {slice.chunk().ticks().front(), slice.chunk().ticks().back()}))
            return rows;
        return rowsWhere(
            rows, [&](int row) { return !m_recording.hasGap(slice.machine(), {slice.tick(row), slice.tick(row)}); });
    });
}

RowMask Evidence::backedInAnyType(const EntitySlice& slice, FieldId field) const
{
    RowMask rows = backed(slice, field);
    for (const FieldId other : m_recording.fields()[field].otherTypes)
        rows |= backed(slice, other);
    return rows;
}

bool Evidence::mayBeCut(const Series& series, Tick tick) const
{
    if (!isFromLogs())
        return false;
    const FieldInfo& field = m_recording.fields()[series.field];
    // Recordings of version 0.2 do not say which values were last on their log lines.
    if (const FieldInfo* ends = m_recording.fields().find(logKeys::lineEnds, FieldType::Text, field.scope)) {
        const std::string names =
            toText(m_recording.valueAt({series.machine, series.entity, ends->id}, tick).value_or(false));
        if (std::ranges::count(split(names, ' '), field.name) == 0)
            return false;
    }
    if (isLoggedOnChange(series.machine, series.entity, tick))
        return true;
    // Two consecutive samples would not be cut off at the same character.
    const Samples near = samplesOf(*this, series, {tick, tick});
    if (near.all.empty())
        return true;
    const Tick own = near.all.front().tick();
    const auto value = near.all.front().value(field);
    return std::ranges::count(samplesOf(*this, series, {own - 1, own + 1}).all, value,
                              [&](const Samples::Sample& at) { return at.value(field); }) < 2;
}

bool Evidence::isLoggedOnChange(MachineId machine, EntityId entity, Tick tick) const
{
    const FieldInfo* sampled = heldList(FieldScope::Entity);
    return !sampled || !m_recording.valueAt({machine, entity, sampled->id}, tick);
}

RowMask Evidence::renewed(const EntitySlice& slice) const
{
    const FieldInfo* line = m_recording.fields().find(logKeys::line, FieldType::Integer, FieldScope::Entity);
    if (!line || !isFromLogs())
        return slice.present();
    const Column& lines = slice[line->id];
    return rowsWhere(lines.known, [&](int row) {
        if (row > 0)
            return !lines.knows(row - 1) || lines.values[row - 1] != lines.values[row];
        const auto before = tickBefore(slice, row);
        return !before ||
               m_recording.valueAt({slice.machine(), slice.entity(), line->id}, *before) != lines.value(row, *line);
    });
}

std::span<const Event* const> Evidence::eventsOf(const EntitySlice& slice) const
{
    if (m_eventsChunk != slice.sharedChunk()) {
        const std::vector<Event>& events = slice.chunk().events();
        m_eventsChunk = slice.sharedChunk();
        m_events.resize(events.size());
        std::ranges::transform(events, m_events.begin(), [](const Event& event) { return &event; });
        std::ranges::stable_sort(m_events, {}, &Event::entity);
    }
    return std::ranges::equal_range(m_events, slice.entity(), {}, &Event::entity);
}

std::optional<Event> Evidence::findEvent(MachineId machine, EntityId entity, const EventKind& kind, TickRange range,
                                         Direction direction, const std::function<bool(const Event&)>& matches) const
{
    std::optional<Event> found;
    forEachEventOfKind(m_recording, machine, entity, kind, range, direction, [&](const Event& event) {
        if (!matches || matches(event))
            found = event;
        return !found;
    });
    return found;
}

std::optional<Event> Evidence::lastEvent(MachineId machine, EntityId entity, const EventKind& kind, TickRange range,
                                         const std::function<bool(const Event&)>& matches) const
{
    return findEvent(machine, entity, kind, range, Direction::Backward, matches);
}

std::optional<Event> Evidence::firstEvent(MachineId machine, EntityId entity, const EventKind& kind, TickRange range,
                                          const std::function<bool(const Event&)>& matches) const
{
    return findEvent(machine, entity, kind, range, Direction::Forward, matches);
}

bool Evidence::watched(MachineId machine, EntityId entity, TickRange range) const
{
    return covers(m_recording, machine, range) && !lastEvent(machine, entity, commonEvents.streamOut, range);
}

std::optional<Tick> Evidence::frameBefore(const EntitySlice& slice, int row) const
{
    auto before = row > 0 ? slice.tick(row - 1) : slice.chunk().directory().previousTick;
    // A chunk that is still open does not name the tick before it.
    if (const EntitySlice* earlier =
            before ? nullptr : nearestSlice(slice.machine(), noEntity, slice.tick(row) - 1, Direction::Backward))
        before = earlier->chunk().ticks().back();
    return before;
}

std::optional<Tick> Evidence::tickBefore(const EntitySlice& slice, int row) const
{
    const auto before = frameBefore(slice, row);
    return before && !m_recording.hasGap(slice.machine(), {*before, slice.tick(row)}) ? before : std::nullopt;
}

bool Evidence::followsCut(const EntitySlice& slice, int row) const
{
    if (tickBefore(slice, row))
        return false;
    const TickRange since{frameBefore(slice, row).value_or(0), slice.tick(row)};
    return hasLoss(m_recording, slice.machine(), since) || mayHaveBegunBefore(since.last);
}

bool Evidence::clockIsRight(MachineId machine, TickRange range) const
{
    return std::ranges::none_of(m_wrongClocks, [&](const WrongClock& wrong) {
        return wrong.ticks.overlaps(range) && wrong.machine == machineName(machine);
    });
}

void Evidence::distrustClock(MachineId machine, TickRange range, std::int64_t offset)
{
    const std::string& name = machineName(machine);
    const auto last = std::ranges::find(m_wrongClocks.rbegin(), m_wrongClocks.rend(), name, &WrongClock::machine);
    // A similar offset soon after the last one is the same wrong clock, and extends its range.
    constexpr std::int64_t sameOffsetMilliseconds = 1000;
    constexpr double longestPauseSeconds = 10;
    if (last != m_wrongClocks.rend() && std::abs(last->offset - offset) <= sameOffsetMilliseconds &&
        range.first <= last->ticks.last + ticksOf(longestPauseSeconds))
        last->ticks.last = range.last;
    else
        m_wrongClocks.push_back({name, range, offset});
}

Tick launchOf(const Recording& recording, MachineId machine, Tick tick)
{
    const MachineInfo& info = recording.machines()[machine];
    const auto next = std::ranges::lower_bound(info.stops, tick, {}, [](const Gap& stop) { return stop.ticks.last; });
    return next == info.stops.begin() ? info.ticks().first : next[-1].ticks.last + 1;
}

bool everKnows(const Recording& recording, MachineId machine, const FieldInfo& field, std::optional<EntityId> entity)
{
    if (!entity || field.scope == FieldScope::Machine)
        return recording.hasField(machine, field.id);
    const auto mayHold = [](const Summary& summary) { return summary.has(Summary::hasValues | Summary::hasNonFinite); };
    return findTick(recording, {machine, *entity, field.id}, allTicks, Direction::Forward, mayHold,
                    [](Bits) { return true; })
        .has_value();
}

bool everKnows(const Recording& recording, std::optional<Role> role, const FieldInfo& field)
{
    return std::ranges::any_of(recording.machineOrder(), [&](MachineId machine) {
        return recording.machines()[machine].role == role.value_or(recording.machines()[machine].role) &&
               everKnows(recording, machine, field);
    });
}

std::vector<std::string> knownNames(const Recording& recording)
{
    std::vector<std::string> names;
    for (const FieldInfo& field : recording.fields().all()) {
        if (field.type != FieldType::EventCount && std::ranges::count(logKeys::all, field.name) == 0 &&
            (field.id >= builtinFieldCount || everKnows(recording, std::nullopt, field)))
            names.push_back(field.name);
    }
    return names;
}

} // namespace walkerscope::analysis
