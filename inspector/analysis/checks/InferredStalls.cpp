#include "inspector/analysis/checks/InferredStalls.h"

#include "inspector/analysis/evidence/lag/Lag.h"
#include "inspector/analysis/evidence/lag/LagLimits.h"

#include <set>

namespace walkerscope::analysis {
namespace {

Stall stallIn(TickRange ticks, bool isOpen)
{
    return {.ticks = ticks, .worstLag = ticks.length() - 1, .isOpen = isOpen};
}

/// How varied the things are that a client is waiting for.
struct Waited {
    std::set<EntityId> entities;
    std::set<Sort::Type> types;
    std::set<std::string_view> kinds;
    Tick since = maxTick;

    void add(const Recording& recording, const Suspicion& suspicion)
    {
        kinds.insert(recording.kindOf(suspicion.entity));
        entities.insert(suspicion.entity);
        types.insert(suspicion.sort.type);
        // A value that the client has taken lately may happen to be one that the server left long ago.
        const Suspicion::Stage& stage = suspicion.stages.back();
        since = std::min(since, std::max(stage.since, stage.takenAt.value_or(0)));
    }
};

/// Returns whether the client still lacks a change at the end, and has no later one that should have come after it.
bool isWaiting(const Evidence& evidence, const Suspicion& suspicion, Tick end)
{
    const Suspicion::Stage& stage = suspicion.stages.back();
    const ClientLag& lag = evidence.lag().of(suspicion.client);
    // A client may go on moving some bodies by itself for a moment.
    const bool isBody = suspicion.sort.type == Sort::Body;
    const Tick later = stage.since + evidence.ticksOf(isBody ? lagLimits::longestSkip : lagLimits::reordering);
    return isOpenAt(evidence, suspicion, end) && (stage.nature == Suspicion::Stage::Late || isBody) &&
           !lag.isOvertaken(suspicion.sort, later, end) &&
           (suspicion.sort.type != Sort::Despawn || !lag.isOvertaken({Sort::Spawn}, later, end));
}

/// No late arrival shows a stall that lasts to the end. It shows in that several entities wait at once.
std::optional<Stall> openStallAt(const Evidence& evidence, MachineId client, Tick end,
                                 const std::vector<const Suspicion*>& suspicions)
{
    const ClientLag& lag = evidence.lag().of(client);
    const Recording& recording = evidence.recording();
    std::vector<const Suspicion*> waiting;
    std::ranges::copy_if(suspicions, std::back_inserter(waiting),
                         [&](const Suspicion* each) { return isWaiting(evidence, *each, end); });
    Waited all;
    for (const Suspicion* suspicion : waiting)
        all.add(recording, *suspicion);
    // One fault hardly stops unrelated things at once, so those may have waited for longer.
    const bool isVaried = all.types.size() > 1 || all.kinds.size() > 1;
    const Tick longest = evidence.ticksOf(isVaried ? lagLimits::timeout : lagLimits::longestBlock);
    std::set<Sort> broken; // What waits too long, or has never arrived over a good link, is not merely held up.
    for (const Suspicion* suspicion : waiting) {
        if (end - suspicion->stages.back().since > std::max(longest, lag.worstHealed()) ||
            (!lag.isOvertaken(suspicion->sort, -1, end) && lag.worstHealed() == 0 &&
             !lag.pausesAround(suspicion->stages.back().since)))
            broken.insert(suspicion->sort);
    }
    Waited recent;
    for (const Suspicion* suspicion : waiting) {
        if (!broken.contains(suspicion->sort))
            recent.add(recording, *suspicion);
    }
    // One waiting entity is enough if the others' updates ceased at the same time.
    const bool hasCeased = !recent.entities.empty() && lag.hasHeardOfOtherThan(*recent.entities.begin()) &&
                           lag.hasHeardAfter(all.since - evidence.ticksOf(lagLimits::late), end);
    const bool hearsNothing = ((all.entities.size() > 1 && all.types.size() > 1) || hasCeased) &&
                              !lag.hasHeardAfter(all.since + evidence.ticksOf(lagLimits::longestSkip), end);
    if (!hearsNothing && recent.entities.size() <= 1)
        return std::nullopt;
    return stallIn({hearsNothing ? all.since : recent.since, end}, true);
}

/// A value or a deletion that is missing, while the server's spawns stay away too, points to a blocked channel.
std::map<Tick, Stall> blocksOf(const Evidence& evidence, MachineId client,
                               const std::vector<const Suspicion*>& suspicions)
{
    std::map<Tick, Stall> blocks;
    const std::vector<Tick> ends = endsOf(evidence.recording(), client);
    for (const Suspicion* suspicion : suspicions) {
        if (suspicion->sort.type != Sort::Value && suspicion->sort.type != Sort::Despawn)
            continue;
        // The samples may show the difference for a moment after the channel has opened.
        const Tick step = std::max<Tick>(evidence.ticksOf(lagLimits::reordering), 1);
        const Tick earliest = suspicion->lastSeen - (suspicion->healedAt ? evidence.ticksOf(lagLimits::late) : 0);
        Tick last = suspicion->lastSeen;
        auto since = evidence.lag().spawnsHeldSince(client, last);
        while (!since && (last -= step) >= earliest)
            since = evidence.lag().spawnsHeldSince(client, last);
        if (!since)
            continue;
        const auto end = std::ranges::find_if(ends, [&](Tick each) { return isOpenAt(evidence, *suspicion, each); });
        const bool isOpen = end != ends.end() && evidence.lag().spawnsHeldSince(client, *end) == since;
        const Stall block = stallIn({*since, isOpen ? *end : last}, isOpen);
        if (Stall& known = blocks[*since]; block.worstLag > known.worstLag)
            known = block;
    }
    return blocks;
}

} // namespace

std::vector<Tick> endsOf(const Recording& recording, MachineId client)
{
    std::vector<Tick> ends;
    for (const Gap& stop : recording.machines()[client].stops)
        ends.push_back(stop.ticks.first - 1);
    ends.push_back(
        std::min(recording.machines()[client].ticks().last, recording.machines()[*recording.server()].ticks().last));
    return ends;
}

bool isOpenAt(const Evidence& evidence, const Suspicion& suspicion, Tick end)
{
    // The last moments cannot be judged, since the server's next values are not known.
    const Tick unjudged = evidence.allowedLag() + 2 * evidence.allowedSkew();
    return !suspicion.healedAt && suspicion.fewestAlike == 0 && suspicion.stages.back().since < end &&
           suspicion.lastSeen + unjudged + suspicion.stages.back().uncertainty >= end;
}

std::vector<Stall> inferStalls(const Evidence& evidence, MachineId client,
                               const std::vector<const Suspicion*>& suspicions)
{
    std::vector<Stall> stalls;
    for (const Tick end : endsOf(evidence.recording(), client)) {
        if (const auto stall = openStallAt(evidence, client, end, suspicions))
            stalls.push_back(*stall);
    }
    for (const auto& [since, block] : blocksOf(evidence, client, suspicions))
        stalls.push_back(block);
    return stalls;
}

} // namespace walkerscope::analysis
