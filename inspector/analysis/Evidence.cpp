#include "inspector/analysis/Evidence.h"

#include "protocol/Text.h"

namespace walkerscope::analysis {

bool Evidence::reportsEverything() const
{
    return m_recording.header().producer == "Walkerscope simulation";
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

Tick Evidence::allowedLag() const
{
    return ticksOf(m_recording.header().tuningNumber("network.allowed_lag").value_or(3));
}

const Sheet* Evidence::serverSheet(WalkerId walker, Tick tick) const
{
    const auto server = m_recording.server();
    if (!server || tick < 0)
        return nullptr;
    if (auto after = m_serverSheets.upper_bound({walker, tick}); after != m_serverSheets.begin()) {
        const Sheet& sheet = (--after)->second;
        if (sheet.walker() == walker && tick <= sheet.chunk().ticks().back() &&
            !m_recording.hasGap(*server, {sheet.tick(sheet.chunk().rowAt(tick)), tick}))
            return &sheet;
    }
    const auto chunk = m_recording.chunkAt(*server, tick);
    try {
        if (chunk)
            return &m_serverSheets.try_emplace({walker, chunk->ticks().front()}, chunk, *server, walker).first->second;
    } catch (const Damaged&) {
        m_recording.noteDamage(*server, {chunk->ticks().front(), chunk->ticks().back()});
    }
    return nullptr;
}

std::optional<Event> Evidence::lastEvent(MachineId machine, WalkerId walker, std::string_view kind, TickRange range,
                                         const std::function<bool(const Event&)>& matches) const
{
    std::optional<Event> found;
    forEachEventOfKind(m_recording, machine, walker, kind, range, Direction::Backward, [&](const Event& event) {
        if (!matches || matches(event))
            found = event;
        return !found;
    });
    return found;
}

bool Evidence::watched(MachineId machine, WalkerId walker, TickRange range) const
{
    return m_recording.machines()[machine].ticks().last >= range.last && !m_recording.hasGap(machine, range) &&
           !lastEvent(machine, walker, "stream.out", range);
}

std::optional<Birth> Evidence::birthOf(MachineId machine, WalkerId walker, Tick tick) const
{
    const auto copies = m_copies.find({machine, walker});
    if (copies == m_copies.end())
        return std::nullopt;
    const auto& births = copies->second.births;
    const auto after = std::ranges::upper_bound(births, tick, {}, &Birth::tick);
    if (after == births.begin() || m_recording.hasGap(machine, {after[-1].tick, tick}))
        return std::nullopt;
    return after[-1];
}

std::optional<Birth> Evidence::birthOf(MachineId machine, const Event& event) const
{
    const auto birth = birthOf(machine, event.walker, event.tick);
    // Several snapshots can arrive in one tick, so a copy can come and go within it.
    const auto streamedIn =
        reportsEverything() ? lastEvent(machine, event.walker, "stream.in", {event.tick, event.tick}) : std::nullopt;
    if (birth && streamedIn && (birth->tick != event.tick || streamedIn->id.counter > event.id.counter))
        return std::nullopt;
    return birth;
}

void Evidence::noteBirths(const Sheet& sheet, RowMask rows)
{
    Copies& copies = m_copies[{sheet.machine(), sheet.walker()}];
    const RowMask present = sheet.present() & rows;
    if (present == 0)
        return;
    const auto announced = eventCountField(m_recording, "stream.in", sheet.walker());
    const RowMask streamedIn = announced ? sheet.known(*announced) : 0;
    for (const int row : Rows(present & (streamedIn | ~(present << 1)))) {
        const bool continues = copies.lastPresent && copies.lastPresent == tickBefore(sheet, row);
        if (!hasRow(streamedIn, row) && (continues || followsCut(sheet, row)))
            continue;
        copies.births.push_back({sheet.tick(row), firstSnapshotOf(sheet, row)});
        // The checks are never more than a chunk behind.
        if (std::ssize(copies.births) > chunkRows)
            copies.births.pop_front();
    }
    copies.lastPresent = sheet.tick(std::bit_width(present) - 1);
}

TickRange Evidence::firstSnapshotOf(const Sheet& sheet, int row) const
{
    const Tick tick = sheet.tick(row);
    const auto streamedIn = lastEvent(sheet.machine(), sheet.walker(), "stream.in", {tick, tick});
    auto snapshot = streamedIn ? streamedIn->values.integer("sentTick") : std::nullopt;
    if (!snapshot)
        snapshot = sheet.get(fields::net::snapshotTick, row);
    if (snapshot)
        return {allTicks.clamp(*snapshot), allTicks.clamp(*snapshot)};
    return {std::max<Tick>(0, tick - allowedLag()), tick + allowedSkew()};
}

std::optional<Tick> Evidence::tickBefore(const Sheet& sheet, int row) const
{
    auto before = row > 0 ? sheet.tick(row - 1) : sheet.chunk().directory().previousTick;
    // A chunk that is still open does not name the tick before it.
    if (const auto chunk = before ? nullptr : m_recording.chunkAt(sheet.machine(), sheet.tick(row) - 1))
        before = chunk->ticks().back();
    return before && !m_recording.hasGap(sheet.machine(), {*before, sheet.tick(row)}) ? before : std::nullopt;
}

bool Evidence::followsCut(const Sheet& sheet, int row) const
{
    if (tickBefore(sheet, row))
        return false;
    const Tick tick = sheet.tick(row);
    return m_recording.hasGap(sheet.machine(), {0, tick}) || (isClip() && tick == m_recording.ticks().first);
}

} // namespace walkerscope::analysis
