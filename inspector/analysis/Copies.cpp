#include "inspector/analysis/Copies.h"

#include "inspector/analysis/Evidence.h"
#include "recordings/store/LogKeys.h"

namespace walkerscope::analysis {
namespace {

RowMask rowsWithEvent(const Recording& recording, const Sheet& sheet, std::string_view kind)
{
    const auto count = eventCountField(recording, kind, sheet.walker());
    return count ? sheet.known(*count) : 0;
}

} // namespace

void Copies::follow(const Sheet& sheet, RowMask rows)
{
    History& history = m_histories[{sheet.machine(), sheet.walker()}];
    m_made.clear();
    followArrivals(sheet, rows, history);
    const RowMask present = sheet.present() & rows;
    if (present == 0)
        return;
    const RowMask streamedIn = rowsWithEvent(m_evidence.recording(), sheet, "stream.in");
    const bool hasGap = m_evidence.recording().hasGap(sheet.machine(), {sheet.tick(0), sheet.chunk().ticks().back()});
    for (const int row : Rows(hasGap ? present : present & (streamedIn | ~(present << 1)))) {
        const auto before = row > 0 && hasRow(present, row - 1) ? sheet.tick(row - 1) : history.lastPresent;
        const bool continues = before && before == m_evidence.tickBefore(sheet, row);
        if (!hasRow(streamedIn, row) && (continues || m_evidence.followsCut(sheet, row)))
            continue;
        m_made.push_back({sheet.tick(row), firstSnapshotOf(sheet, row)});
        history.made.push_back(m_made.back());
        // The checks are never more than a chunk behind.
        if (std::ssize(history.made) > chunkRows)
            history.made.pop_front();
    }
    history.lastPresent = sheet.tick(std::bit_width(present) - 1);
}

void Copies::followArrivals(const Sheet& sheet, RowMask rows, History& history)
{
    const Recording& recording = m_evidence.recording();
    const auto rowsDoubled = [&] { return history.doubled.empty() ? 0 : sheet.chunk().rowsIn(history.doubled); };
    m_arrivals.clear();
    if (history.doubled.last == maxTick) {
        const auto startsAgain = [&](int row) {
            return sheet.tick(row) > history.doubled.first && !m_evidence.tickBefore(sheet, row) &&
                   !m_evidence.followsCut(sheet, row);
        };
        if (const RowMask relaunched = rowsWhere(rows, startsAgain))
            history.doubled.last = sheet.tick(*Rows(relaunched)) - 1;
    }
    const RowMask moves = rowsWithEvent(recording, sheet, "stream.in") | rowsWithEvent(recording, sheet, "stream.out");
    static const std::vector<Event> none;
    for (const Event& event : (moves & rows) == 0 ? none : sheet.chunk().events()) {
        if (event.walker != sheet.walker() || !hasRow(rows, sheet.chunk().rowAt(event.tick)))
            continue;
        if (event.kind == "stream.out") {
            history.arrival.reset();
            history.doubled.last = std::min(history.doubled.last, event.tick);
        } else if (event.kind == "stream.in") {
            const auto first = std::exchange(history.arrival, event);
            if (!first) {
                m_arrivals.push_back({event.id, event.tick});
            } else if (isStillThere(sheet, *first, event) && history.doubled.last != maxTick) {
                m_arrivals.push_back({event.id, event.tick, first->tick});
                history.doubled = {event.tick, maxTick};
            }
        }
    }
    m_doubled = rowsDoubled();
}

/// A game may not log `stream.out`, or may have lost one unnoticed. Then the first copy's records have ceased.
bool Copies::isStillThere(const Sheet& sheet, const Event& first, const Event& second) const
{
    const Recording& recording = m_evidence.recording();
    if (!covers(recording, sheet.machine(), {first.tick, second.tick}))
        return false;
    if (first.tick == second.tick)
        return !first.values.find(logKeys::text) ||
               first.values.text(logKeys::text) != second.values.text(logKeys::text);
    const Sheet* before = m_evidence.sheetAt(sheet.machine(), sheet.walker(), second.tick - 1);
    if (!before || !hasRow(before->present(), before->chunk().rowAt(second.tick - 1)))
        return false;
    const TickRange lately{second.tick - std::max(m_evidence.allowedLag(), m_evidence.ticksOf(1.5)), second.tick - 1};
    for (const Sheet* at = before; at && at->chunk().ticks().back() >= lately.first;
         at = m_evidence.nearestSheet(sheet.machine(), sheet.walker(), at->tick(0) - 1, Direction::Backward)) {
        if ((m_evidence.renewed(*at) & at->chunk().rowsIn(lately)) != 0)
            return true;
    }
    const auto leaves = eventCountField(recording, "stream.out", sheet.walker());
    return leaves && everKnows(recording, sheet.machine(), recording.fields()[*leaves]) &&
           m_evidence.isLoggedOnChange(sheet.machine(), sheet.walker(), second.tick - 1);
}

TickRange Copies::firstSnapshotOf(const Sheet& sheet, int row) const
{
    const Tick tick = sheet.tick(row);
    const auto streamedIn = m_evidence.lastEvent(sheet.machine(), sheet.walker(), "stream.in", {tick, tick});
    auto snapshot = streamedIn ? streamedIn->values.integer("sentTick") : std::nullopt;
    if (!snapshot && hasRow(m_evidence.backed(sheet, fields::net::snapshotTick.id), row))
        snapshot = sheet.get(fields::net::snapshotTick, row);
    // Without the event, a log may show the copy only some snapshots after it was made.
    if (snapshot && (streamedIn || !m_evidence.isFromLogs()))
        return {allTicks.clamp(*snapshot), allTicks.clamp(*snapshot)};
    return {std::max<Tick>(0, std::min(tick, snapshot.value_or(tick)) - m_evidence.allowedLag()),
            tick + m_evidence.allowedSkew()};
}

std::optional<NewCopy> Copies::originOf(MachineId machine, WalkerId walker, Tick tick) const
{
    const auto history = m_histories.find({machine, walker});
    if (history == m_histories.end())
        return std::nullopt;
    const auto& made = history->second.made;
    const auto after = std::ranges::upper_bound(made, tick, {}, &NewCopy::tick);
    if (after == made.begin() || m_evidence.recording().hasGap(machine, {after[-1].tick, tick}))
        return std::nullopt;
    return after[-1];
}

std::optional<NewCopy> Copies::originOf(MachineId machine, const Event& event) const
{
    const auto origin = originOf(machine, event.walker, event.tick);
    // Several snapshots can arrive in one tick, so a copy can come and go within it.
    const auto streamedIn = m_evidence.lastEvent(machine, event.walker, "stream.in", {event.tick, event.tick});
    const bool cameLater = streamedIn && m_evidence.reportsEverything() && streamedIn->id.counter > event.id.counter;
    if (origin && streamedIn && (origin->tick != event.tick || cameLater))
        return std::nullopt;
    return origin;
}

bool Copies::isDoubled(MachineId machine, WalkerId walker, Tick tick) const
{
    const auto history = m_histories.find({machine, walker});
    return history != m_histories.end() && history->second.doubled.contains(tick);
}

} // namespace walkerscope::analysis
