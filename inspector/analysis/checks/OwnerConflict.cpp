#include "inspector/analysis/checks/Checks.h"

namespace walkerscope::analysis::checks {
namespace {

using fields::body::owner;

class OwnerConflict : public Check {
public:
    using Check::Check;

    void inspect(const Sheet& sheet, RowMask rows) override
    {
        if (evidence().isServer(sheet.machine()) || !sheet.has(owner.id))
            return;
        const RowMask known = rows & backed(sheet, {owner.id});
        const RowMask owned = known & sheet.where(owner, std::identity());
        const auto server = recording().server();
        if (const RowMask idle = known & ~owned; idle != 0 && server)
            countJudged(evidence().onServer(sheet.walker(), owner, sheet.tick(*Rows(idle))) ? std::popcount(idle) : 0);
        if (owned == 0 && !m_episodes.isOpen(sheet))
            return;
        for (const MachineId other : recording().machineOrder()) {
            // Each pair once.
            const bool isOurs =
                evidence().isServer(other) || evidence().machineName(other) < evidence().machineName(sheet.machine());
            if (isOurs)
                compare(sheet, rows, Truth::of(owned, known), other);
        }
    }

private:
    void compare(const Sheet& sheet, RowMask rows, Truth owns, MachineId other)
    {
        const TickRange ticks{sheet.tick(*Rows(rows)), sheet.tick(std::bit_width(rows) - 1)};
        Truth conflict{.fails = owns.fails};
        if (owns.holds != 0 && evidence().clockIsRight(other, ticks)) {
            const bool never = steadyValue(evidence(), other, sheet.walker(), owner, ticks) == false;
            for (const int row : Rows(owns.holds)) {
                const TickRange now{sheet.tick(row), sheet.tick(row)};
                const auto both = never ? false : steadyValue(evidence(), other, sheet.walker(), owner, now);
                countJudged(both == false ? 1 : 0);
                // A hand-over takes as long as the news of it does.
                const bool holds = both == true && isUpToDate(sheet.machine(), sheet.walker(), now.first) &&
                                   isUpToDate(other, sheet.walker(), now.first);
                (holds ? conflict.holds : conflict.fails) |= RowMask{1} << row;
            }
        }
        const auto mustLast = [this](int) { return evidence().allowedLag() + evidence().allowedSkew(); };
        for (const auto& [tick, row] : m_episodes.follow(sheet, rows, conflict, other, mustLast)) {
            // Of two clients, the one that took the body from the other.
            const TickRange before{tick - evidence().allowedLag(), tick - 1};
            const bool wasOurs = !evidence().isServer(other) &&
                                 steadyValue(evidence(), sheet.machine(), sheet.walker(), owner, before) == true;
            const MachineId taker = wasOurs ? other : sheet.machine();
            const MachineId holder = wasOurs ? sheet.machine() : other;
            const auto gained = evidence().lastEvent(taker, sheet.walker(), "ownership.gained", {0, tick});
            report(taker, sheet.walker(), tick,
                   "Both {0} and {machine} own the body of {walker} for over {1}, longer than a hand-over takes.",
                   evidence().isServer(holder) ? "the server" : evidence().machineName(holder),
                   secondsText(sheet.tick(row) - tick))
                .event = gained ? gained->id : EventId();
        }
    }

    /// False only where the recording says that no snapshot has reached the machine for most of the allowed lag.
    bool isUpToDate(MachineId machine, WalkerId walker, Tick tick) const
    {
        const Sheet* sheet = evidence().sheetAt(machine, walker, tick);
        if (!sheet)
            return false;
        const int row = sheet->chunk().rowAt(tick);
        const auto snapshot = sheet->get(fields::net::snapshotTick, row);
        return !snapshot ||
               *snapshot >= sheet->tick(row) - std::max(evidence().allowedLag(), evidence().allowedSkew()) * 2 / 3;
    }

    Episodes m_episodes{evidence(), Episodes::Least::OneTick};
};

} // namespace

CheckInfo ownerConflict()
{
    return {"owner-conflict",
            Severity::Error,
            "Two machines own one body for longer than a hand-over takes",
            {},
            {{Need::OnClient, {"body.owner"}}},
            {"body.owner"},
            makeCheck<OwnerConflict>,
            true};
}

} // namespace walkerscope::analysis::checks
