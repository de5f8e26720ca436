#include "inspector/walker/checks/WalkerChecks.h"

namespace walkerscope::analysis::checks {
namespace {

class JumpSkipped : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        if (slice.entity() == noEntity || evidence().isServer(slice.machine()))
            return;
        Copy& copy = m_copies[{slice.machine(), slice.entity()}];
        RowMask numbered = rows & backed(slice, {fields::jump::number.id});
        if (numbered != 0 && slice.constant(fields::jump::number.id))
            numbered = (numbered & -numbered) | RowMask{1} << (std::bit_width(numbered) - 1);
        for (const int row : Rows(numbered)) {
            const Jump now{slice.tick(row), *slice.get(fields::jump::number, row)};
            const auto before = std::exchange(copy.lastSeen, now);
            if (before && now.number > before->number && isDue(slice, now))
                copy.received.emplace_back(before->tick, now);
        }
        const Tick reached = slice.tick(std::bit_width(rows) - 1);
        while (!copy.received.empty() && copy.received.front().second.tick + evidence().allowedLag() <= reached) {
            judgeReceived(slice, copy, copy.received.front().first, copy.received.front().second);
            copy.received.pop_front();
        }
    }

    Answer judge(MachineId machine, const Event& played) override
    {
        const auto number = jumpNumberOf(played);
        if (!number || *number < 1 || evidence().isServer(machine))
            return Answer::Done;
        const auto origin = copies().originOf(machine, played);
        std::optional<std::int64_t> lastDue;
        if (origin)
            lastDue = acceptedBy(played.entity, origin->snapshot.last);

        Copy& copy = m_copies[{machine, played.entity}];
        const auto previous = std::exchange(copy.lastPlayed, Jump{played.tick, *number});
        if (previous && (origin ? previous->tick >= origin->tick &&
                                      (lastDue || !recording().server() ||
                                       !evidence().onServer(played.entity, fields::jump::number, played.tick))
                                : evidence().watched(machine, played.entity, {previous->tick, played.tick})))
            lastDue = std::max(previous->number, lastDue.value_or(0));
        countJudged(lastDue ? 1 : 0);
        const bool isReported = copy.lastUnplayed && copy.lastUnplayed->number == *number - 1;
        if (lastDue && *number - 1 > *lastDue && !isReported) {
            const std::int64_t skipped = *number - 1 - *lastDue;
            const std::string missed =
                skipped == 1 ? fmt::format("jump {}", *number - 1) : fmt::format("the {} between", skipped);
            report(machine, played,
                   "{machine} went from jump {0} of {entity} straight to jump {1}, and never played {2}{3}.", *lastDue,
                   *number, missed, origin && (!previous || *lastDue != previous->number) ? allowanceFor(*origin) : "");
        }
        return Answer::Done;
    }

private:
    struct Jump {
        Tick tick;
        std::int64_t number;
    };

    struct Copy {
        std::optional<Jump> lastSeen;
        std::optional<Jump> lastPlayed;
        std::optional<Jump> lastUnplayed;
        std::deque<std::pair<Tick, Jump>> received; ///< Each jump, with the last tick that had the previous number.
    };

    /// Returns an upper bound of the server's jump number at the tick. A game may log the event at once, and the number
    /// only later.
    std::optional<std::int64_t> acceptedBy(EntityId walker, Tick tick) const
    {
        const std::optional<std::int64_t> next = onServerFrom(evidence(), walker, fields::jump::number, tick);
        if (!next || !evidence().isFromLogs())
            return next;
        const MachineId server = *recording().server();
        const Samples samples =
            samplesOf(evidence(), {server, walker, fields::jump::number.id}, {tick - evidence().allowedLag(), tick});
        const TickRange sampled{samples.all.front().tick(), samples.all.back().tick()};
        // The next sample may count a jump that came only after the tick.
        const auto after = evidence().firstEvent(server, walker, walkerEvents.jumpAccepted, {tick + 1, sampled.last});
        if (after && jumpNumberOf(*after) && covers(recording(), server, {tick, after->tick}))
            return *jumpNumberOf(*after) - 1;
        const auto before = evidence().lastEvent(server, walker, walkerEvents.jumpAccepted, {sampled.first, tick});
        return before ? std::max(next, jumpNumberOf(*before)) : next;
    }

    /// Returns whether the copy should play the jump: the server accepted it after the copy was created.
    bool isDue(const EntitySlice& slice, Jump jump) const
    {
        const auto onServer = [&](Tick tick) { return acceptedBy(slice.entity(), tick); };
        const auto origin = copies().originOf(slice.machine(), slice.entity(), jump.tick);
        const auto had = origin ? onServer(origin->snapshot.last) : 0;
        return had && *had < jump.number && onServer(jump.tick + evidence().allowedSkew()) >= jump.number;
    }

    /// Reports a jump that was received and never played. This covers a client that plays no jumps at all, where
    /// judge() has no later jump to compare with.
    void judgeReceived(const EntitySlice& slice, Copy& copy, Tick before, Jump jump)
    {
        const MachineId machine = slice.machine();
        const TickRange ticks{before, jump.tick + evidence().allowedLag()};
        const auto origin = copies().originOf(machine, slice.entity(), before);
        const auto played = evidence().lastEvent(
            machine, slice.entity(), walkerEvents.jumpPlayed, {origin ? origin->tick : 0, ticks.last},
            [&](const Event& event) { return jumpNumberOf(event).value_or(jump.number) >= jump.number; });
        // A game may play a jump on its own client before the server has accepted it, so the seconds before count too.
        const bool isSeen = evidence().watched(machine, slice.entity(), ticks) &&
                            !recording().hasGap(machine, {before - evidence().allowedLag(), before});
        if (played || !isSeen || !clientsLogTheirJumps())
            return;
        const auto last = std::exchange(copy.lastUnplayed, jump);
        if (last && !evidence().lastEvent(machine, slice.entity(), walkerEvents.jumpPlayed, {last->tick, jump.tick}))
            return;
        const auto accepted =
            evidence().lastEvent(*recording().server(), slice.entity(), walkerEvents.jumpAccepted, {0, ticks.last},
                                 [&](const Event& event) { return jumpNumberOf(event) == jump.number; });
        report(machine, slice.entity(), jump.tick, "{machine} received jump {0} of {entity}, and never played it.",
               jump.number)
            .event = accepted ? accepted->id : EventId();
    }

    bool clientsLogTheirJumps() const
    {
        const auto count = eventCountField(recording(), walkerEvents.jumpPlayed, 1);
        return evidence().reportsEverything() ||
               (count && everKnows(recording(), Role::Client, recording().fields()[*count]));
    }

    std::map<std::pair<MachineId, EntityId>, Copy> m_copies;
};

} // namespace

CheckInfo jumpSkipped()
{
    const Explanation explanation{
        .title = "{machine} skipped a jump of {entity}",
        .meaning =
            "Two jumps fell into one snapshot. The client saw the counter rise by two, and played only the last jump.",
        .fix = "Replicate a counter for each kind of jump, or send each jump as a reliable message.",
        .marks = Explanation::Values,
        .fields = {"jump.seen"}};
    return {"jump-skipped",
            Severity::Warning,
            "A copy never plays one of the jumps",
            explanation,
            {walkerEvents.jumpPlayed},
            {{Need::OnClient, {walkerEvents.jumpPlayed.name}}, {Need::OnServer, {"jump.number"}}},
            {"jump.number", "jump.phase"},
            makeCheck<JumpSkipped>,
            true};
}

} // namespace walkerscope::analysis::checks
