#include "inspector/analysis/checks/general/Checks.h"

#include <set>

namespace walkerscope::analysis::checks {
namespace {

class CopyLingers : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        if (slice.entity() == noEntity && evidence().isServer(slice.machine()))
            followServer(slice, rows);
        else if (slice.entity() == noEntity)
            countCases(slice, rows);
        else if (!evidence().isServer(slice.machine()) && m_deletions.contains(slice.entity()))
            inspectCopy(slice, rows);
    }

private:
    /// The ticks in which the server lacks an entity that it had.
    struct Deletion {
        TickRange ticks;
        std::set<MachineId> reported;
    };

    void followServer(const EntitySlice& own, RowMask rows)
    {
        // Visit only the first row, and the rows in which an entity appears or disappears.
        RowMask changes = rows & -rows;
        for (const EntityEntry& entity : own.chunk().directory().entities)
            changes |= entity.isShot ? 0 : entity.present ^ entity.present << 1;
        for (const int row : Rows(rows & changes)) {
            std::vector<EntityId> present;
            for (const EntityEntry& entity : own.chunk().directory().entities) {
                if (hasRow(entity.present, row) && !entity.isShot)
                    present.push_back(entity.id);
            }
            if (present != m_onServer)
                noteChanges(own, row, present);
            m_onServer = std::move(present);
        }
    }

    void noteChanges(const EntitySlice& own, int row, const std::vector<EntityId>& present)
    {
        const Tick tick = own.tick(row);
        std::vector<EntityId> added;
        std::ranges::set_difference(present, m_onServer, std::back_inserter(added));
        for (const EntityId entity : added) {
            if (const auto deletions = m_deletions.find(entity); deletions != m_deletions.end())
                deletions->second.back().ticks.last = std::min(deletions->second.back().ticks.last, tick - 1);
        }
        std::vector<EntityId> removed;
        std::ranges::set_difference(m_onServer, present, std::back_inserter(removed));
        for (const EntityId entity : removed) {
            if (evidence().tickBefore(own, row) ||
                evidence().lastEvent(own.machine(), entity, commonEvents.streamOut, {tick, tick})) {
                m_deletions[entity].push_back({{tick, maxTick}});
                m_inOrder.emplace_back(entity, tick);
            }
        }
    }

    /// Counts the cases to judge: a client had a deleted entity, and was recorded until it should have removed it.
    void countCases(const EntitySlice& own, RowMask rows)
    {
        const Tick reached = own.tick(std::bit_width(rows) - 1);
        std::size_t& next = m_awaited[own.machine()];
        for (; next < m_inOrder.size() && m_inOrder[next].second + evidence().allowedLag() < reached; ++next) {
            const auto [entity, tick] = m_inOrder[next];
            const TickRange wait{tick, tick + evidence().allowedLag()};
            if (hadCopy(own.machine(), entity, tick - 1 - evidence().allowedSkew()) &&
                covers(recording(), own.machine(), wait) && covers(recording(), *recording().server(), wait))
                countJudged();
        }
    }

    bool hadCopy(MachineId machine, EntityId entity, Tick tick) const
    {
        const EntitySlice* slice = evidence().sliceAt(machine, entity, tick);
        return slice && hasRow(slice->present(), slice->chunk().rowAt(tick));
    }

    void inspectCopy(const EntitySlice& slice, RowMask rows)
    {
        const MachineId server = *recording().server();
        for (Deletion& deletion : m_deletions.at(slice.entity())) {
            const Tick deleted = deletion.ticks.first;
            const TickRange overdue{deleted + evidence().allowedLag() + 1,
                                    deletion.ticks.last - evidence().allowedSkew()};
            const RowMask late = overdue.empty() ? 0 : rows & slice.chunk().rowsIn(overdue);
            if (late == 0 || deletion.reported.contains(slice.machine()))
                continue;
            // A `stream.out` this late also shows that the copy existed until now.
            const auto leaves = eventCountField(recording(), commonEvents.streamOut, slice.entity());
            for (const int row : Rows(late & (evidence().renewed(slice) | (leaves ? slice.known(*leaves) : 0)))) {
                const Tick tick = slice.tick(row);
                if (!hasRow(slice.present(), row) && !hadCopy(slice.machine(), slice.entity(), tick - 1))
                    continue;
                if (!covers(recording(), server, {deleted, tick + evidence().allowedSkew()}) ||
                    !hasNewerSnapshot(slice, row, deleted))
                    continue;
                const auto origin = copies().originOf(slice.machine(), slice.entity(), tick);
                const auto event =
                    evidence().lastEvent(server, slice.entity(), commonEvents.streamOut, {deleted, deleted});
                const Tick since = std::max(deleted, origin ? origin->tick : 0);
                report(slice.machine(), slice.entity(), since,
                       "{machine} still has {entity} {0} after the server deleted it.", secondsText(tick - deleted))
                    .event = event ? event->id : EventId();
                deletion.reported.insert(slice.machine());
                break;
            }
        }
    }

    /// Returns false only if the recording shows that no snapshot has reached the machine since the deletion.
    bool hasNewerSnapshot(const EntitySlice& slice, int row, Tick deleted) const
    {
        std::optional<Tick> newest;
        if (!recording().hasField(slice.machine(), fields::net::snapshotTick.id) &&
            !recording().hasField(slice.machine(), fields::link::snapshotAge.id))
            return true;
        for (const EntityEntry& entity : slice.chunk().directory().entities) {
            const EntitySlice& other = evidence().sliceOf(slice.sharedChunk(), slice.machine(), entity.id);
            newest = std::max(newest, other.get(fields::net::snapshotTick, row));
            if (const auto age = other.get(fields::link::snapshotAge, row))
                newest = std::max(newest, std::optional(slice.tick(row) - allTicks.clamp(*age)));
        }
        return !newest || *newest > deleted + evidence().allowedSkew();
    }

    std::vector<EntityId> m_onServer; ///< The entities in the server's last frame, sorted by id.
    std::map<EntityId, std::vector<Deletion>> m_deletions;
    std::vector<std::pair<EntityId, Tick>> m_inOrder; ///< The same deletions, in order of time.
    std::map<MachineId, std::size_t> m_awaited;       ///< For each client, the next index in m_inOrder to judge.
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
            .summary = "A client keeps an entity for longer than the allowed lag after the server deleted it",
            .explanation = explanation,
            .plots = {"body.position.x", "body.position.z"},
            .make = makeCheck<CopyLingers>,
            .comparesMachines = true,
            .followsServer = true};
}

} // namespace walkerscope::analysis::checks
