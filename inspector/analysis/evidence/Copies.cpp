#include "inspector/analysis/evidence/Copies.h"

#include "inspector/analysis/evidence/Evidence.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/model/LogKeys.h"

namespace walkerscope::analysis {
namespace {

RowMask rowsWithEvent(const Recording& recording, const EntitySlice& slice, const EventKind& kind)
{
    const auto count = eventCountField(recording, kind, slice.entity());
    return count ? slice.known(*count) : 0;
}

} // namespace

void Copies::follow(const EntitySlice& slice, RowMask rows)
{
    History& history = m_histories[{slice.machine(), slice.entity()}];
    m_made.clear();
    followArrivals(slice, rows, history);
    const RowMask present = slice.present() & rows;
    if (present == 0)
        return;
    const RowMask streamedIn = rowsWithEvent(m_evidence.recording(), slice, commonEvents.streamIn);
    const bool hasGap = m_evidence.recording().hasGap(slice.machine(), {slice.tick(0), slice.chunk().ticks().back()});
    for (const int row : Rows(hasGap ? present : present & (streamedIn | ~(present << 1)))) {
        const auto before = row > 0 && hasRow(present, row - 1) ? slice.tick(row - 1) : history.lastPresent;
        const bool continues = before && before == m_evidence.tickBefore(slice, row);
        if (!hasRow(streamedIn, row) && (continues || m_evidence.followsCut(slice, row)))
            continue;
        m_made.push_back({slice.tick(row), firstSnapshotOf(slice, row)});
        history.made.push_back(m_made.back());
        // The checks are never more than a chunk behind.
        if (std::ssize(history.made) > chunkRows)
            history.made.erase(history.made.begin());
    }
    history.lastPresent = slice.tick(std::bit_width(present) - 1);
}

void Copies::carryOver(const Rest& rest)
{
    if (const auto history = m_histories.find({rest.machine, rest.entity}); history != m_histories.end())
        history->second.lastPresent = rest.lastSkipped;
}

void Copies::followArrivals(const EntitySlice& slice, RowMask rows, History& history)
{
    const Recording& recording = m_evidence.recording();
    m_arrivals.clear();
    if (history.doubled.last == maxTick) {
        const auto startsAgain = [&](int row) {
            return slice.tick(row) > history.doubled.first && !m_evidence.tickBefore(slice, row) &&
                   !m_evidence.followsCut(slice, row);
        };
        if (const RowMask relaunched = rowsWhere(rows, startsAgain))
            history.doubled.last = slice.tick(*Rows(relaunched)) - 1;
    }
    const RowMask moves = rowsWithEvent(recording, slice, commonEvents.streamIn) |
                          rowsWithEvent(recording, slice, commonEvents.streamOut);
    for (const Event* each : (moves & rows) == 0 ? std::span<const Event* const>() : m_evidence.eventsOf(slice)) {
        const Event& event = *each;
        if (!hasRow(rows, slice.chunk().rowAt(event.tick)))
            continue;
        if (event.kind == commonEvents.streamOut) {
            history.arrival.reset();
            history.doubled.last = std::min(history.doubled.last, event.tick);
        } else if (event.kind == commonEvents.streamIn) {
            const auto first = std::exchange(history.arrival, std::make_unique<Event>(event));
            if (!first) {
                m_arrivals.push_back({event.id, event.tick});
            } else if (isStillThere(slice, *first, event) && history.doubled.last != maxTick) {
                m_arrivals.push_back({event.id, event.tick, first->tick});
                history.doubled = {event.tick, maxTick};
            }
        }
    }
    m_doubled = history.doubled.empty() ? 0 : slice.chunk().rowsIn(history.doubled);
}

/// Returns whether the first copy still exists at the second `stream.in`. A game may not log `stream.out`, or may have
/// lost one unnoticed; in that case the first copy's records have stopped.
bool Copies::isStillThere(const EntitySlice& slice, const Event& first, const Event& second) const
{
    const Recording& recording = m_evidence.recording();
    if (!covers(recording, slice.machine(), {first.tick, second.tick}))
        return false;
    if (first.tick == second.tick)
        return !first.values.find(logKeys::text) ||
               first.values.text(logKeys::text) != second.values.text(logKeys::text);
    const EntitySlice* before = m_evidence.sliceAt(slice.machine(), slice.entity(), second.tick - 1);
    if (!before || !hasRow(before->present(), before->chunk().rowAt(second.tick - 1)))
        return false;
    const TickRange lately{second.tick - std::max(m_evidence.allowedLag(), m_evidence.ticksOf(1.5)), second.tick - 1};
    for (const EntitySlice* at = before; at && at->chunk().ticks().back() >= lately.first;
         at = m_evidence.nearestSlice(slice.machine(), slice.entity(), at->tick(0) - 1, Direction::Backward)) {
        if ((m_evidence.renewed(*at) & at->chunk().rowsIn(lately)) != 0)
            return true;
    }
    const auto leaves = eventCountField(recording, commonEvents.streamOut, slice.entity());
    return leaves && everKnows(recording, slice.machine(), recording.fields()[*leaves]) &&
           m_evidence.isLoggedOnChange(slice.machine(), slice.entity(), second.tick - 1);
}

TickRange Copies::firstSnapshotOf(const EntitySlice& slice, int row) const
{
    const Tick tick = slice.tick(row);
    const auto streamedIn = m_evidence.lastEvent(slice.machine(), slice.entity(), commonEvents.streamIn, {tick, tick});
    auto snapshot = streamedIn ? streamedIn->values.integer(commonEvents.streamIn["sentTick"]) : std::nullopt;
    if (!snapshot && hasRow(m_evidence.backed(slice, fields::net::snapshotTick.id), row))
        snapshot = slice.get(fields::net::snapshotTick, row);
    // Without the event, a log may show the copy only some snapshots after it was made.
    if (snapshot && (streamedIn || !m_evidence.isFromLogs()))
        return {allTicks.clamp(*snapshot), allTicks.clamp(*snapshot)};
    return {std::max<Tick>(0, std::min(tick, snapshot.value_or(tick)) - m_evidence.allowedLag()),
            tick + m_evidence.allowedSkew()};
}

std::optional<NewCopy> Copies::originOf(MachineId machine, EntityId entity, Tick tick) const
{
    const auto history = m_histories.find({machine, entity});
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
    const auto origin = originOf(machine, event.entity, event.tick);
    // Several snapshots can arrive in one tick, so a copy can be created and removed within it.
    const auto streamedIn =
        m_evidence.lastEvent(machine, event.entity, commonEvents.streamIn, {event.tick, event.tick});
    const bool cameLater = streamedIn && m_evidence.reportsEverything() && streamedIn->id.counter > event.id.counter;
    if (origin && streamedIn && (origin->tick != event.tick || cameLater))
        return std::nullopt;
    return origin;
}

bool Copies::isDoubled(MachineId machine, EntityId entity, Tick tick) const
{
    const auto history = m_histories.find({machine, entity});
    return history != m_histories.end() && history->second.doubled.contains(tick);
}

} // namespace walkerscope::analysis
