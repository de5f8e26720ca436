#include "inspector/analysis/checks/Merging.h"
#include "inspector/analysis/checks/general/Checks.h"
#include "inspector/analysis/evidence/LastRecord.h"
#include "inspector/analysis/evidence/Lives.h"
#include "inspector/analysis/evidence/lag/LagLimits.h"

namespace walkerscope::analysis::checks {
namespace {

class CopyLingers : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        if (evidence().isServer(slice.machine()))
            return;
        if (slice.entity() == noEntity) {
            countCases(slice, rows);
            return;
        }
        const std::span<const Lives::Life> lives = evidence().lives().of(slice.entity());
        for (std::size_t index = 0; index < lives.size(); ++index) {
            const Tick reborn = index + 1 < lives.size() ? lives[index + 1].ticks.first : maxTick;
            if (lives[index].isDeathSeen)
                inspectCopy(slice, rows, {lives[index].ticks.last + 1, reborn - 1});
        }
    }

    std::optional<int> casesAtRest(const EntitySlice& slice, int /*row*/) override
    {
        const Tick last = slice.chunk().ticks().back();
        const Lives::Life* life = evidence().lives().at(slice.entity(), last);
        const bool isDeleted = life && life->isDeathSeen && life->ticks.last < last;
        return isDeleted && !evidence().isServer(slice.machine()) ? std::nullopt : std::optional(0);
    }

private:
    /// Counts the cases to judge: a client had a deleted entity, and was recorded until it should have removed it.
    void countCases(const EntitySlice& own, RowMask rows)
    {
        const Tick reached = own.tick(std::bit_width(rows) - 1);
        const std::vector<PresenceChange>& changes = evidence().lives().changes();
        std::size_t& next = m_awaited[own.machine()];
        for (; next < changes.size() && changes[next].tick + evidence().allowedLag() < reached; ++next) {
            const auto [tick, entity, appears, isSeen] = changes[next];
            const TickRange wait{tick, tick + evidence().allowedLag()};
            if (!appears && isSeen && hadCopy(own.machine(), entity, tick - 1 - evidence().allowedSkew()) &&
                covers(recording(), own.machine(), wait) && covers(recording(), *recording().server(), wait))
                countJudged();
        }
    }

    bool hadCopy(MachineId machine, EntityId entity, Tick tick) const
    {
        const EntitySlice* slice = evidence().sliceAt(machine, entity, tick);
        return slice && hasRow(slice->present(), slice->chunk().rowAt(tick));
    }

    /// `absent` has the ticks in which the server lacks the entity.
    void inspectCopy(const EntitySlice& slice, RowMask rows, TickRange absent)
    {
        const Tick deleted = absent.first;
        const TickRange overdue{deleted + m_patience + 1, absent.last - evidence().allowedSkew()};
        const RowMask late = overdue.empty() ? 0 : rows & slice.chunk().rowsIn(overdue);
        if (late == 0)
            return;
        // A `stream.out` this late also shows that the copy existed until now.
        const auto leaves = eventCountField(recording(), commonEvents.streamOut, slice.entity());
        RowMask shown = late & (evidence().renewed(slice) | (leaves ? slice.known(*leaves) : 0));
        if (const RowMask held = late & slice.present() & ~shown;
            held != 0 && leaves && wouldLogRemoval(slice, *leaves, slice.tick(*Rows(held)), deleted))
            shown |= rowsWhere(
                held, [&](int row) { return !recording().hasGap(slice.machine(), {deleted, slice.tick(row)}); });
        for (const int row : Rows(shown)) {
            const Tick tick = slice.tick(row);
            const bool isPresent = hasRow(slice.present(), row);
            if ((!isPresent && !hadCopy(slice.machine(), slice.entity(), tick - 1)) ||
                !covers(recording(), *recording().server(), {deleted, tick + evidence().allowedSkew()}))
                continue;
            auto reported = m_reported.find({slice.machine(), slice.entity(), deleted});
            if (reported == m_reported.end() && hasNewerSnapshot(slice, row, deleted))
                reported =
                    m_reported
                        .emplace(std::tuple(slice.machine(), slice.entity(), deleted), reportCopy(slice, tick, deleted))
                        .first;
            if (reported == m_reported.end())
                continue;
            Suspicion& own = suspicion(reported->second);
            own.goOn(tick);
            own.healedAt = isPresent ? std::nullopt : std::optional(tick);
        }
    }

    /// Returns whether a copy that gets no more records is known to be there still: it is logged only on change, its
    /// arrival was logged, and the client logs removals.
    bool wouldLogRemoval(const EntitySlice& slice, FieldId removals, Tick tick, Tick deleted) const
    {
        const MachineId client = slice.machine();
        const auto arrival = evidence().lastEvent(client, slice.entity(), commonEvents.streamIn, {0, tick});
        if (!arrival || !recording().hasField(client, removals) ||
            !lastRecordLine(evidence(), client, slice.entity(), tick))
            return false;
        // Moving bodies change at a steady rate, which makes a resting one pass for a sample too. But its records
        // ceased while it still lived, or were only its first.
        const Tick moment = evidence().ticksOf(lagLimits::late);
        const TickRange silence{std::min(std::max(deleted - moment, arrival->tick + moment), tick), tick};
        return evidence().isLoggedOnChange(client, slice.entity(), tick) ||
               !hasRecordIn(evidence(), client, slice.entity(), silence) || leavesRestingUnlogged(slice, tick);
    }

    /// Returns whether the client has had no record for seconds of another body that it has, and the server too.
    bool leavesRestingUnlogged(const EntitySlice& slice, Tick tick) const
    {
        const TickRange lately{tick - evidence().allowedLag(), tick};
        return std::ranges::any_of(slice.chunk().entities(), [&](const EntityEntry& other) {
            const Lives::Life* life = evidence().lives().at(other.id, tick);
            return life && life->ticks.contains(tick) && lastRecordLine(evidence(), slice.machine(), other.id, tick) &&
                   !hasRecordIn(evidence(), slice.machine(), other.id, lately) &&
                   recording().valueAt({slice.machine(), other.id, fields::body::position[0].id}, tick);
        });
    }

    std::size_t reportCopy(const EntitySlice& slice, Tick tick, Tick deleted)
    {
        const auto origin = copies().originOf(slice.machine(), slice.entity(), tick);
        const auto event =
            evidence().lastEvent(*recording().server(), slice.entity(), commonEvents.streamOut, {deleted, deleted});
        report(slice.machine(), slice.entity(), std::max(deleted, origin ? origin->tick : 0),
               "{machine} still has {entity} {0}after the server deleted it.",
               evidence().hasHardLimit() ? secondsText(tick - deleted) + ' ' : "")
            .event = event ? event->id : EventId();
        return suspect({.client = slice.machine(),
                        .entity = slice.entity(),
                        .sort = {Sort::Despawn},
                        .patience = m_patience,
                        .stages = {{Suspicion::Stage::Late, deleted, tick}}});
    }

    /// Returns false only if the recording shows that no snapshot has reached the machine since the deletion.
    bool hasNewerSnapshot(const EntitySlice& slice, int row, Tick deleted) const
    {
        std::optional<Tick> newest;
        if (!recording().hasField(slice.machine(), fields::net::snapshotTick.id) &&
            !recording().hasField(slice.machine(), fields::link::snapshotAge.id))
            return true;
        for (const EntityEntry& entity : slice.chunk().entities()) {
            const EntitySlice& other = evidence().sliceOf(slice.sharedChunk(), slice.machine(), entity.id);
            newest = std::max(newest, other.get(fields::net::snapshotTick, row));
            if (const auto age = other.get(fields::link::snapshotAge, row))
                newest = std::max(newest, std::optional(slice.tick(row) - allTicks.clamp(*age)));
        }
        return !newest || *newest > deleted + evidence().allowedSkew();
    }

    Tick m_patience = evidence().hasHardLimit() ? evidence().allowedLag() : evidence().ticksOf(lagLimits::longestSkip);
    /// The suspicions' numbers. The tick in the key is that of the deletion.
    std::map<std::tuple<MachineId, EntityId, Tick>, std::size_t> m_reported;
    std::map<MachineId, std::size_t> m_awaited; ///< For each client, the next of the server's changes to count.
};

} // namespace

CheckInfo copyLingers()
{
    const Explanation explanation{
        .title = "{machine} still shows {entity}",
        .meaning = "The server deleted the entity, and the client kept its copy for longer than lag explains.",
        .fix = "Send deletions reliably, or have the client drop any entity that a full snapshot does not list."};
    return {.name = "copy-lingers",
            .severity = Severity::Error,
            .summary = "A client keeps an entity that the server has deleted, and lag does not explain it",
            .explanation = explanation,
            .plots = {"body.position.x", "body.position.z"},
            .make = makeCheck<CopyLingers>,
            .comparesMachines = true,
            .fewestMerged = manyFindings};
}

} // namespace walkerscope::analysis::checks
