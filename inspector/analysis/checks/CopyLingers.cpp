#include "inspector/analysis/checks/Checks.h"

#include <set>

namespace walkerscope::analysis::checks {
namespace {

class CopyLingers : public Check {
public:
    using Check::Check;

    void inspect(const Sheet& sheet, RowMask rows) override
    {
        if (sheet.walker() == noWalker && evidence().isServer(sheet.machine()))
            followServer(sheet, rows);
        else if (sheet.walker() == noWalker)
            countOccasions(sheet, rows);
        else if (!evidence().isServer(sheet.machine()) && m_deletions.contains(sheet.walker()))
            inspectCopy(sheet, rows);
    }

private:
    /// The ticks in which the server lacks a walker that it had.
    struct Deletion {
        TickRange ticks;
        std::set<MachineId> told;
    };

    void followServer(const Sheet& own, RowMask rows)
    {
        for (const int row : Rows(rows)) {
            std::vector<WalkerId> present;
            for (const Entity& entity : own.chunk().directory().entities) {
                if (hasRow(entity.present, row))
                    present.push_back(entity.id);
            }
            if (present != m_onServer)
                noteChanges(own, row, present);
            m_onServer = std::move(present);
        }
    }

    void noteChanges(const Sheet& own, int row, const std::vector<WalkerId>& present)
    {
        const Tick tick = own.tick(row);
        for (const WalkerId walker : present) {
            if (const auto deletions = m_deletions.find(walker); deletions != m_deletions.end())
                deletions->second.back().ticks.last = std::min(deletions->second.back().ticks.last, tick - 1);
        }
        std::vector<WalkerId> gone;
        std::ranges::set_difference(m_onServer, present, std::back_inserter(gone));
        for (const WalkerId walker : gone) {
            if (evidence().tickBefore(own, row) ||
                evidence().lastEvent(own.machine(), walker, "stream.out", {tick, tick})) {
                m_deletions[walker].push_back({{tick, maxTick}});
                for (const MachineId client : recording().machineOrder()) {
                    if (!evidence().isServer(client))
                        m_awaited[client].emplace_back(walker, tick);
                }
            }
        }
    }

    /// A client that had the walker, and is watched until it should have let it go, is this check's occasion.
    void countOccasions(const Sheet& own, RowMask rows)
    {
        const Tick reached = own.tick(std::bit_width(rows) - 1);
        auto& awaited = m_awaited[own.machine()];
        for (; !awaited.empty() && awaited.front().second + evidence().allowedLag() < reached; awaited.pop_front()) {
            const auto [walker, tick] = awaited.front();
            const TickRange wait{tick, tick + evidence().allowedLag()};
            if (hadCopy(own.machine(), walker, tick - 1 - evidence().allowedSkew()) &&
                covers(recording(), own.machine(), wait) && covers(recording(), *recording().server(), wait))
                countJudged();
        }
    }

    bool hadCopy(MachineId machine, WalkerId walker, Tick tick) const
    {
        const Sheet* sheet = evidence().sheetAt(machine, walker, tick);
        return sheet && hasRow(sheet->present(), sheet->chunk().rowAt(tick));
    }

    void inspectCopy(const Sheet& sheet, RowMask rows)
    {
        const MachineId server = *recording().server();
        for (Deletion& deletion : m_deletions.at(sheet.walker())) {
            const Tick deleted = deletion.ticks.first;
            const TickRange overdue{deleted + evidence().allowedLag() + 1,
                                    deletion.ticks.last - evidence().allowedSkew()};
            const RowMask late = overdue.empty() ? 0 : rows & sheet.chunk().rowsIn(overdue);
            if (late == 0 || deletion.told.contains(sheet.machine()))
                continue;
            // To let it go only now shows that it was there until now.
            const auto leaves = eventCountField(recording(), "stream.out", sheet.walker());
            for (const int row : Rows(late & (evidence().renewed(sheet) | (leaves ? sheet.known(*leaves) : 0)))) {
                const Tick tick = sheet.tick(row);
                if (!hasRow(sheet.present(), row) && !hadCopy(sheet.machine(), sheet.walker(), tick - 1))
                    continue;
                if (!covers(recording(), server, {deleted, tick + evidence().allowedSkew()}) ||
                    !hasBeenTold(sheet, row, deleted))
                    continue;
                const auto origin = copies().originOf(sheet.machine(), sheet.walker(), tick);
                const auto event = evidence().lastEvent(server, sheet.walker(), "stream.out", {deleted, deleted});
                report(sheet.machine(), sheet.walker(), std::max(deleted, origin ? origin->tick : 0),
                       "{machine} still has {walker} {0} after the server deleted it.", secondsText(tick - deleted))
                    .event = event ? event->id : EventId();
                deletion.told.insert(sheet.machine());
                break;
            }
        }
    }

    /// False only where the recording says that nothing has reached the machine since the deletion.
    bool hasBeenTold(const Sheet& sheet, int row, Tick deleted) const
    {
        std::optional<Tick> newest;
        for (const Entity& entity : sheet.chunk().directory().entities) {
            const Sheet& other = evidence().sheetOf(sheet.sharedChunk(), sheet.machine(), entity.id);
            newest = std::max(newest, other.get(fields::net::snapshotTick, row));
            if (const auto age = other.get(fields::link::snapshotAge, row))
                newest = std::max(newest, std::optional(sheet.tick(row) - allTicks.clamp(*age)));
        }
        return !newest || *newest > deleted + evidence().allowedSkew();
    }

    std::vector<WalkerId> m_onServer; ///< In its last frame, by rising id.
    std::map<WalkerId, std::vector<Deletion>> m_deletions;
    std::map<MachineId, std::deque<std::pair<WalkerId, Tick>>> m_awaited;
};

} // namespace

CheckInfo copyLingers()
{
    return {"copy-lingers",
            Severity::Error,
            "A client keeps a walker for longer than the allowed lag after the server deleted it",
            {},
            {},
            {"body.position.x", "body.position.z"},
            makeCheck<CopyLingers>,
            true};
}

} // namespace walkerscope::analysis::checks
