#include "inspector/analysis/Evidence.h"

#include "protocol/model/Text.h"
#include "recordings/store/LogKeys.h"

namespace walkerscope::analysis {

bool Evidence::isFromLogs() const
{
    return m_recording.header().producer == logKeys::producer;
}

bool Evidence::isClip() const
{
    return m_recording.ticks().first > 0 && (reportsEverything() || !m_recording.earlierEvents().empty());
}

bool Evidence::endsEarly() const
{
    if (!m_recording.index().finished)
        return true;
    // The scenario's duration is the only word on how long a run was; nothing else is read from it.
    for (const std::string_view line : split(m_recording.header().scenario, '\n')) {
        const auto sides = split(line.substr(0, line.find('#')), '=');
        const auto seconds = sides.size() == 2 && trimmed(sides[0]) == "duration"
                                 ? parseNumber<double>(trimmed(sides[1]))
                                 : std::nullopt;
        if (seconds)
            return m_recording.ticks().last < ticksOf(*seconds);
    }
    return isClip();
}

const Sheet& Evidence::sheetOf(const Recording::ChunkPtr& chunk, MachineId machine, WalkerId walker) const
{
    return m_sheets.try_emplace({machine, walker, chunk->ticks().front()}, chunk, machine, walker).first->second;
}

/// One whose frames lie on both sides of the tick.
const Sheet* Evidence::cachedSheet(MachineId machine, WalkerId walker, Tick tick) const
{
    auto after = m_sheets.upper_bound({machine, walker, tick});
    if (after == m_sheets.begin())
        return nullptr;
    const Sheet& sheet = (--after)->second;
    return sheet.machine() == machine && sheet.walker() == walker && tick <= sheet.chunk().ticks().back() ? &sheet
                                                                                                          : nullptr;
}

const Sheet* Evidence::nearestSheet(MachineId machine, WalkerId walker, Tick tick, Direction direction) const
{
    const Sheet* sheet = cachedSheet(machine, walker, tick);
    if (sheet || (tick < 0 && direction == Direction::Backward))
        return sheet;
    const auto take = [&](const Recording::ChunkPtr& chunk) {
        sheet = &sheetOf(chunk, machine, walker);
        return false;
    };
    const TickRange ticks = direction == Direction::Forward ? TickRange{tick, maxTick} : TickRange{0, tick};
    m_recording.walk(machine, {.ticks = ticks, .direction = direction, .visit = take});
    return sheet;
}

const Sheet* Evidence::sheetAt(MachineId machine, WalkerId walker, Tick tick) const
{
    const Sheet* sheet = nearestSheet(machine, walker, tick, Direction::Backward);
    const bool holds =
        sheet && tick <= holdsUntil(m_recording, machine, sheet->chunk(), sheet->chunk().rowAt(tick), tick);
    return holds ? sheet : nullptr;
}

const Sheet* Evidence::serverSheet(WalkerId walker, Tick tick) const
{
    const auto server = m_recording.server();
    return server ? sheetAt(*server, walker, tick) : nullptr;
}

RowMask Evidence::backed(const Sheet& sheet, FieldId field) const
{
    RowMask rows = sheet.known(field);
    if (rows == 0 || reportsEverything())
        return rows;
    return sheet.remembered(field, [&] {
        const FieldScope scope = sheet.walker() == noWalker ? FieldScope::Machine : FieldScope::Walker;
        if (const FieldInfo* list = m_recording.fields().find(logKeys::held, FieldType::Text, scope)) {
            const Column& held = sheet[list->id];
            const std::string_view name = m_recording.fields()[field].name;
            const RowMask namingIt = rowsWhere(firstRows(std::ssize(held.texts)), [&](int text) {
                return held.texts[text] == logKeys::allHeld ||
                       std::ranges::count(split(held.texts[text], ' '), name) > 0;
            });
            rows &=
                ~rowsWhere(held.known, [&](int row) { return hasRow(namingIt, static_cast<int>(held.values[row])); });
        }
        if (!m_recording.hasGap(sheet.machine(), {sheet.chunk().ticks().front(), sheet.chunk().ticks().back()}))
            return rows;
        return rowsWhere(
            rows, [&](int row) { return !m_recording.hasGap(sheet.machine(), {sheet.tick(row), sheet.tick(row)}); });
    });
}

bool Evidence::isLoggedOnChange(MachineId machine, WalkerId walker, Tick tick) const
{
    const FieldInfo* sampled = m_recording.fields().find(logKeys::held, FieldType::Text, FieldScope::Walker);
    return !sampled || !m_recording.valueAt({machine, walker, sampled->id}, tick);
}

RowMask Evidence::renewed(const Sheet& sheet) const
{
    const FieldInfo* line = m_recording.fields().find(logKeys::line, FieldType::Integer, FieldScope::Walker);
    if (!line || !isFromLogs())
        return sheet.present();
    const Column& lines = sheet[line->id];
    return rowsWhere(lines.known, [&](int row) {
        if (row > 0)
            return !lines.knows(row - 1) || lines.values[row - 1] != lines.values[row];
        const auto before = tickBefore(sheet, row);
        return !before ||
               m_recording.valueAt({sheet.machine(), sheet.walker(), line->id}, *before) != lines.value(row, *line);
    });
}

std::optional<Event> Evidence::findEvent(MachineId machine, WalkerId walker, std::string_view kind, TickRange range,
                                         Direction direction, const std::function<bool(const Event&)>& matches) const
{
    std::optional<Event> found;
    forEachEventOfKind(m_recording, machine, walker, kind, range, direction, [&](const Event& event) {
        if (!matches || matches(event))
            found = event;
        return !found;
    });
    return found;
}

std::optional<Event> Evidence::lastEvent(MachineId machine, WalkerId walker, std::string_view kind, TickRange range,
                                         const std::function<bool(const Event&)>& matches) const
{
    return findEvent(machine, walker, kind, range, Direction::Backward, matches);
}

std::optional<Event> Evidence::firstEvent(MachineId machine, WalkerId walker, std::string_view kind, TickRange range,
                                          const std::function<bool(const Event&)>& matches) const
{
    return findEvent(machine, walker, kind, range, Direction::Forward, matches);
}

bool Evidence::watched(MachineId machine, WalkerId walker, TickRange range) const
{
    return covers(m_recording, machine, range) && !lastEvent(machine, walker, "stream.out", range);
}

std::optional<Tick> Evidence::frameBefore(const Sheet& sheet, int row) const
{
    auto before = row > 0 ? sheet.tick(row - 1) : sheet.chunk().directory().previousTick;
    // A chunk that is still open does not name the tick before it.
    if (const Sheet* earlier =
            before ? nullptr : nearestSheet(sheet.machine(), noWalker, sheet.tick(row) - 1, Direction::Backward))
        before = earlier->chunk().ticks().back();
    return before;
}

std::optional<Tick> Evidence::tickBefore(const Sheet& sheet, int row) const
{
    const auto before = frameBefore(sheet, row);
    return before && !m_recording.hasGap(sheet.machine(), {*before, sheet.tick(row)}) ? before : std::nullopt;
}

bool Evidence::followsCut(const Sheet& sheet, int row) const
{
    if (tickBefore(sheet, row))
        return false;
    const TickRange since{frameBefore(sheet, row).value_or(0), sheet.tick(row)};
    return hasLoss(m_recording, sheet.machine(), since) || (isClip() && since.last == m_recording.ticks().first);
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
    if (last != m_wrongClocks.rend() && std::abs(last->offset - offset) <= 1000 &&
        range.first <= last->ticks.last + ticksOf(10))
        last->ticks.last = range.last;
    else
        m_wrongClocks.push_back({name, range, offset});
}

bool everKnows(const Recording& recording, MachineId machine, const FieldInfo& field, std::optional<WalkerId> walker)
{
    const auto knows = [&](WalkerId id) {
        return findTick(
                   recording, {machine, id, field.id}, allTicks, Direction::Forward,
                   [](const Summary& summary) { return summary.has(Summary::hasValues | Summary::hasNonFinite); },
                   [](Bits) { return true; })
            .has_value();
    };
    if (field.scope == FieldScope::Machine || walker)
        return knows(field.scope == FieldScope::Machine ? noWalker : *walker);
    return std::ranges::any_of(recording.walkers(), knows, &WalkerInfo::id);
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
