#include "inspector/analysis/checks/Ruling.h"

#include "inspector/analysis/checks/Merging.h"
#include "inspector/analysis/evidence/lag/Lag.h"
#include "inspector/analysis/evidence/lag/LagLimits.h"
#include "protocol/base/TimeText.h"

namespace walkerscope::analysis {
namespace {

std::string overtakersOf(const Recording& recording, Sort sort)
{
    switch (sort.type) {
    case Sort::Value: return fmt::format("Later changes of {} arrived", recording.fields()[sort.field].name);
    case Sort::Spawn: return "Later entities arrived";
    case Sort::Despawn: return "Later deletions arrived";
    default: return "Other bodies were updated";
    }
}

/// Returns for how long a change may still be missing at the end. A reliable channel that has worked before may be
/// blocked just then, while the snapshots go on.
Tick longestWaitAtEnd(const Evidence& evidence, const Suspicion& suspicion)
{
    const ClientLag& lag = evidence.lag().of(suspicion.client);
    const bool hasWorked =
        lag.isOvertaken(suspicion.sort, -1, maxTick) || (suspicion.isPredicted && lag.hasHeardAfter(-1, maxTick));
    return evidence.allowedLag() * (hasWorked && suspicion.sort.type != Sort::Body ? 2 : 1);
}

Stall stallIn(TickRange ticks, bool isOpen)
{
    return {.ticks = ticks, .worstLag = ticks.length() - 1, .isOpen = isOpen};
}

/// Returns whether the client took a value by itself, and did not merely keep one that the server has left.
bool hasOwnValue(const Suspicion& suspicion)
{
    return std::ranges::any_of(suspicion.stages, [](const Suspicion::Stage& stage) {
        return stage.nature == Suspicion::Stage::Wrong || stage.takenAt >= stage.since;
    });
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

} // namespace

Ruling::Ruling(const Evidence& evidence, const std::vector<const Check*>& checks) : m_evidence(evidence)
{
    if (!evidence.measuresLag())
        return;
    std::map<MachineId, std::vector<const Suspicion*>> suspicions;
    for (const Check* check : checks) {
        for (const Suspicion& suspicion : check->suspicions()) {
            if (!suspicion.isWithdrawn)
                suspicions[suspicion.client].push_back(&suspicion);
        }
    }
    for (const MachineId client : evidence.recording().machineOrder()) {
        if (evidence.isServer(client) || !evidence.recording().server())
            continue;
        for (const Tick end : endsOf(client))
            findOpenStall(client, end, suspicions[client]);
        findBlocks(client, suspicions[client]);
        LinkReport link = evidence.lag().reportOn(client);
        for (const Stall& stall : m_inferredStalls[client]) {
            // The client's stop and the server's end may both end the same stall.
            const auto isSame = [&stall](const Stall& other) {
                return (other.isOpen || !stall.isOpen) && other.ticks.overlaps(stall.ticks);
            };
            if (stall.ticks.length() > evidence.ticksOf(lagLimits::stall) && std::ranges::none_of(link.stalls, isSame))
                link.stalls.push_back(stall);
        }
        std::ranges::sort(link.stalls, {}, [](const Stall& stall) { return stall.ticks.first; });
        if (link.deliveries > 0 || link.predictions > 0 || !link.stalls.empty())
            m_links.push_back(std::move(link));
    }
}

/// Returns the ticks after which the client can no longer be compared with the server.
std::vector<Tick> Ruling::endsOf(MachineId client) const
{
    const Recording& recording = m_evidence.recording();
    std::vector<Tick> ends;
    for (const Gap& stop : recording.machines()[client].stops)
        ends.push_back(stop.ticks.first - 1);
    ends.push_back(
        std::min(recording.machines()[client].ticks().last, recording.machines()[*recording.server()].ticks().last));
    return ends;
}

bool Ruling::isOpenAt(const Suspicion& suspicion, Tick end) const
{
    // The last moments cannot be judged, since the server's next values are not known.
    const Tick unjudged = m_evidence.allowedLag() + 2 * m_evidence.allowedSkew();
    return !suspicion.healedAt && suspicion.fewestAlike == 0 && suspicion.stages.back().since < end &&
           suspicion.lastSeen + unjudged + suspicion.stages.back().uncertainty >= end;
}

/// Returns whether the client still lacks a change at the end, and has no later one that should have come after it.
bool Ruling::isWaiting(const Suspicion& suspicion, Tick end) const
{
    const Stage& stage = suspicion.stages.back();
    const ClientLag& lag = m_evidence.lag().of(suspicion.client);
    // A client may go on moving some bodies by itself for a moment.
    const bool isBody = suspicion.sort.type == Sort::Body;
    const Tick later = stage.since + m_evidence.ticksOf(isBody ? lagLimits::longestSkip : lagLimits::reordering);
    return isOpenAt(suspicion, end) && (stage.nature == Stage::Late || isBody) &&
           !lag.isOvertaken(suspicion.sort, later, end) &&
           (suspicion.sort.type != Sort::Despawn || !lag.isOvertaken({Sort::Spawn}, later, end));
}

/// No late arrival shows a stall that lasts to the end. It shows in that several entities wait at once.
void Ruling::findOpenStall(MachineId client, Tick end, const std::vector<const Suspicion*>& suspicions)
{
    const ClientLag& lag = m_evidence.lag().of(client);
    const Recording& recording = m_evidence.recording();
    std::vector<const Suspicion*> waiting;
    std::ranges::copy_if(suspicions, std::back_inserter(waiting),
                         [&](const Suspicion* each) { return isWaiting(*each, end); });
    Waited all;
    for (const Suspicion* suspicion : waiting)
        all.add(recording, *suspicion);
    // One fault hardly stops unrelated things at once, so those may have waited for longer.
    const bool isVaried = all.types.size() > 1 || all.kinds.size() > 1;
    const Tick longest = m_evidence.ticksOf(isVaried ? lagLimits::timeout : lagLimits::longestBlock);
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
                           lag.hasHeardAfter(all.since - m_evidence.ticksOf(lagLimits::late), end);
    const bool hearsNothing = ((all.entities.size() > 1 && all.types.size() > 1) || hasCeased) &&
                              !lag.hasHeardAfter(all.since + m_evidence.ticksOf(lagLimits::longestSkip), end);
    if (hearsNothing || recent.entities.size() > 1)
        m_inferredStalls[client].push_back(stallIn({hearsNothing ? all.since : recent.since, end}, true));
}

/// A value or a deletion that is missing, while the server's spawns stay away too, points to a blocked channel.
void Ruling::findBlocks(MachineId client, const std::vector<const Suspicion*>& suspicions)
{
    std::map<Tick, Stall> blocks;
    const std::vector<Tick> ends = endsOf(client);
    for (const Suspicion* suspicion : suspicions) {
        if (suspicion->sort.type != Sort::Value && suspicion->sort.type != Sort::Despawn)
            continue;
        // The samples may show the difference for a moment after the channel has opened.
        const Tick step = std::max<Tick>(m_evidence.ticksOf(lagLimits::reordering), 1);
        const Tick earliest = suspicion->lastSeen - (suspicion->healedAt ? m_evidence.ticksOf(lagLimits::late) : 0);
        Tick last = suspicion->lastSeen;
        auto since = m_evidence.lag().spawnsHeldSince(client, last);
        while (!since && (last -= step) >= earliest)
            since = m_evidence.lag().spawnsHeldSince(client, last);
        if (!since)
            continue;
        const auto end = std::ranges::find_if(ends, [&](Tick each) { return isOpenAt(*suspicion, each); });
        const bool isOpen = end != ends.end() && m_evidence.lag().spawnsHeldSince(client, *end) == since;
        const Stall block = stallIn({*since, isOpen ? *end : last}, isOpen);
        if (Stall& known = blocks[*since]; block.worstLag > known.worstLag)
            known = block;
    }
    for (const auto& [since, block] : blocks)
        m_inferredStalls[client].push_back(block);
}

Tick Ruling::heardUpTo(const Suspicion& suspicion, Tick tick) const
{
    Tick heard = tick;
    for (const MachineId client : {suspicion.client, suspicion.otherClient.value_or(suspicion.client)}) {
        heard = std::min(heard, m_evidence.lag().of(client).heardUpTo(suspicion.sort, tick));
        const auto stalls = m_inferredStalls.find(client);
        for (const Stall& stall : stalls == m_inferredStalls.end() ? std::span<const Stall>() : stalls->second) {
            // The client's frames may go on for a moment after the server's.
            const Tick after = stall.isOpen ? m_evidence.allowedLag() : m_evidence.ticksOf(lagLimits::late);
            if (TickRange{stall.ticks.first, stall.ticks.last + after}.contains(tick))
                heard = std::min(heard, stall.ticks.first);
        }
    }
    return heard;
}

Ruling::Outcome Ruling::outcomeOf(const Suspicion& suspicion, Tick began) const
{
    if (suspicion.isWithdrawn)
        return Outcome::Explained;
    const ClientLag& lag = m_evidence.lag().of(suspicion.client);
    const bool seemsPredicted =
        !m_evidence.hasHardLimit() &&
        ((lag.seemsToPredict(suspicion.sort) && hasOwnValue(suspicion)) || mayAwaitAnswer(suspicion));
    const bool runsAhead = suspicion.isPredicted || seemsPredicted ||
                           (suspicion.sort.type == Sort::Body && lag.leadsWith(suspicion.entity));
    if (runsAhead && fallsInLull(suspicion, began))
        return Outcome::Explained;
    if (suspicion.isPredicted || seemsPredicted)
        return isNeverCorrected(suspicion, began) ? Outcome::Fault : Outcome::Explained;
    Outcome outcome = Outcome::Explained;
    for (const Stage& stage : suspicion.stages) {
        if (stage.nature == Stage::Late)
            outcome = std::max(outcome, outcomeIfLate(suspicion, stage));
        else if (isFaultIfWrong(suspicion, stage))
            return Outcome::Fault;
    }
    return outcome;
}

/// Returns whether the client took a value of its own, and its request may still have been on the way up.
bool Ruling::mayAwaitAnswer(const Suspicion& suspicion) const
{
    const Stage& first = suspicion.stages.front();
    if (suspicion.sort.type != Sort::Value || !first.takenAt ||
        (first.nature == Stage::Late && *first.takenAt < first.since))
        return false;
    const ClientLag& lag = m_evidence.lag().of(suspicion.client);
    const Tick late = m_evidence.ticksOf(lagLimits::late);
    const Tick taken = first.nature == Stage::Wrong ? first.since : *first.takenAt;
    if (overlapsStall(m_evidence.machineName(suspicion.client), {taken, *first.takenAt + late}))
        return true;
    if (suspicion.isFarOff || first.isFirstValue)
        return false;
    if (heardUpTo(suspicion, taken + late) < taken || (suspicion.hasServerFollowed && lag.worstHealed() > 0))
        return true;
    const bool isBrief = suspicion.lastSeen - taken <= m_evidence.allowedLag();
    // At the end, no late arrival can show a stall.
    if (std::ranges::any_of(endsOf(suspicion.client), [&](Tick end) { return isOpenAt(suspicion, end); }))
        return lag.mayHaveLed(suspicion.sort, fewestForHabit) || (isBrief && lag.usuallyArrives(suspicion.sort));
    // The server may have followed between two of its samples.
    return isBrief && lag.isUneven() && lag.mayHaveLed(suspicion.sort, 1);
}

/// Returns whether the client's updates ceased when the difference began. An outage also keeps the players' inputs from
/// the server, so that its world may stand still, and nothing arrives late to show it.
bool Ruling::fallsInLull(const Suspicion& suspicion, Tick began) const
{
    const ClientLag& lag = m_evidence.lag().of(suspicion.client);
    const Tick margin = m_evidence.ticksOf(lagLimits::late);
    return !m_evidence.hasHardLimit() && suspicion.lastSeen - began <= m_evidence.ticksOf(lagLimits::longestBlock) &&
           lag.hasHeardAfter(began - m_evidence.ticksOf(lagLimits::stall), began + margin) &&
           !lag.hasHeardAfter(began + margin, suspicion.lastSeen - margin);
}

bool Ruling::isNeverCorrected(const Suspicion& suspicion, Tick began) const
{
    if (m_evidence.hasHardLimit())
        return suspicion.lastSeen - began > m_evidence.allowedLag();
    Tick longest =
        suspicion.healedAt ? m_evidence.ticksOf(lagLimits::longestPrediction) : longestWaitAtEnd(m_evidence, suspicion);
    // A client's requests may wait on their way up, which no arrival at the client shows.
    if (suspicion.sort.type == Sort::Value &&
        (suspicion.healedAt || m_evidence.lag().of(suspicion.client).worstHealed() > 0))
        longest = m_evidence.ticksOf(lagLimits::longestBlock);
    // Half of that time must lie after any stall, for the inputs to go up and the correction to come back.
    return heardUpTo(suspicion, suspicion.lastSeen - longest / 2) - began > longest / 2;
}

bool Ruling::isFaultIfWrong(const Suspicion& suspicion, const Stage& stage) const
{
    if (m_evidence.hasHardLimit())
        return true;
    const Tick length = stage.lastSeen - stage.since;
    const Tick late = m_evidence.ticksOf(lagLimits::late);
    // A value that the server had between two samples shows for longer if the next one has to be sent again.
    const bool mayBeStretched = suspicion.sort.type == Sort::Value && stage.uncertainty > 0 && suspicion.healedAt &&
                                m_evidence.lag().of(suspicion.client).isUneven();
    if (length < stage.uncertainty + (mayBeStretched ? late : 0))
        return false;
    // A client that hears nothing extrapolates and predicts, and a new copy waits for its first values.
    const Tick heard = heardUpTo(suspicion, stage.lastSeen);
    if (stage.lastSeen - heard > (stage.isFirstValue ? 0 : late) && heard - stage.since < late)
        return false;
    // In the last moments, other entities have not waited long enough to show a stall.
    const auto isOpen = [&](Tick end) { return isOpenAt(suspicion, end); };
    return suspicion.sort.type != Sort::Body || length > m_evidence.allowedLag() ||
           !m_evidence.lag().of(suspicion.client).hasHeardOfOtherThan(suspicion.entity) ||
           std::ranges::none_of(endsOf(suspicion.client), isOpen);
}

Ruling::Outcome Ruling::outcomeIfLate(const Suspicion& suspicion, const Stage& stage) const
{
    const ClientLag& lag = m_evidence.lag().of(suspicion.client);
    // A client that takes a value which the server left long ago is not late, but wrong.
    const Tick since = std::max(stage.since, stage.takenAt ? heardUpTo(suspicion, *stage.takenAt - 1) : 0);
    if (since - stage.since > m_evidence.allowedLag()) {
        const Stage wrong{Stage::Wrong, *stage.takenAt, stage.lastSeen, stage.uncertainty};
        return isFaultIfWrong(suspicion, wrong) ? Outcome::Fault : Outcome::Explained;
    }
    const TickRange start{stage.since, stage.since + m_evidence.ticksOf(lagLimits::reordering) + stage.uncertainty};
    // A client may have its first copies before it is connected.
    const bool isConnecting = !stage.takenAt && !lag.hasHeardAfter(-1, stage.lastSeen - start.length());
    // A channel may be blocked for seconds before the first change that shows it.
    const TickRange soon{start.first, start.last + m_evidence.ticksOf(lagLimits::stall)};
    const bool beganInStall =
        !m_evidence.hasHardLimit() && (overlapsStall(m_evidence.machineName(suspicion.client), soon) ||
                                       lag.pausesAround(start.first) || lag.pausesAround(start.last) || isConnecting);
    // On a good link, a reliable change comes with its snapshot too, and may be held up when the recording ends.
    const bool wasHeldUp = beganInStall || heardUpTo(suspicion, stage.lastSeen) <= stage.since;
    if (suspicion.isBehindSnapshot && lag.travelsWithSnapshots(suspicion.sort) && !wasHeldUp && suspicion.healedAt)
        return Outcome::Fault;
    if (m_evidence.hasHardLimit()) {
        const bool isTooLate = !suspicion.isBehindSnapshot || stage.lastSeen - stage.since > m_evidence.allowedLag();
        return isTooLate ? Outcome::Fault : Outcome::Explained;
    }

    const Tick overdue = heardUpTo(suspicion, stage.lastSeen) - since - stage.uncertainty;
    if (overdue <= suspicion.patience)
        return Outcome::Explained;
    const Tick margin = m_evidence.ticksOf(lagLimits::reordering) + stage.uncertainty;
    // A value that heals without its change arriving was skipped, so a change that arrives later overtakes it too. But
    // on a bad link, a reliable channel may wait for seconds to send again, and then bring both changes at once.
    const Tick wellBefore = stage.lastSeen - m_evidence.ticksOf(lagLimits::longestSkip);
    const bool mayBeBlocked =
        (beganInStall || lag.worstHealed() > 0) && lag.newestReliableBy(wellBefore) <= stage.since + margin;
    const bool wasSkipped = suspicion.healedAt && suspicion.sort.type == Sort::Value && !mayBeBlocked;
    if (lag.isOvertaken(suspicion.sort, stage.since + margin, wasSkipped ? maxTick : stage.lastSeen - margin))
        return Outcome::Overtaken;
    const bool arrivedInOrder = suspicion.healedAt && !wasSkipped;
    Tick longestLag = arrivedInOrder ? m_evidence.ticksOf(lagLimits::longestBlock) : m_evidence.allowedLag();
    if (!suspicion.healedAt)
        longestLag = longestWaitAtEnd(m_evidence, suspicion);
    return overdue > std::max(longestLag, lag.worstHealed() + margin) ? Outcome::Fault : Outcome::Explained;
}

bool Ruling::overlapsStall(const std::string& machine, TickRange ticks) const
{
    const auto link = std::ranges::find(m_links, machine, &LinkReport::machine);
    return link != m_links.end() &&
           std::ranges::any_of(link->stalls, [ticks](const Stall& stall) { return stall.ticks.overlaps(ticks); });
}

/// Returns whether the allowed lag that the finding rests on did not hold at the time.
bool Ruling::fallsInStall(const Finding& finding) const
{
    const TickRange around{finding.tick - m_evidence.ticksOf(lagLimits::late), finding.tick + m_evidence.allowedSkew()};
    return !m_evidence.hasHardLimit() && overlapsStall(finding.machine, around);
}

std::string Ruling::endingOf(const Suspicion& suspicion, Outcome outcome, Tick began) const
{
    const Recording& recording = m_evidence.recording();
    const int rate = recording.header().tickRate;
    std::string ending;
    if (outcome == Outcome::Overtaken)
        ending = fmt::format(" {}, so lag does not explain it.", overtakersOf(recording, suspicion.sort));
    if (suspicion.isPredicted)
        ending = " It is predicted, and was not corrected in time.";
    if (suspicion.healedAt)
        return ending + fmt::format(" It healed after {}, at {}.", seconds(*suspicion.healedAt - began, rate),
                                    formatTime(*suspicion.healedAt, rate, 2));
    if (suspicion.fewestAlike > 0)
        return ending;
    // While the recording grows, a length would change the message with every frame.
    if (!recording.index().finished)
        return ending + " It has not healed.";
    return ending + fmt::format(" It had not healed {} later, when it was last seen.",
                                seconds(suspicion.lastSeen - began, rate));
}

std::vector<Finding> Ruling::findingsOf(const Check& check, const CheckInfo& info) const
{
    if (!m_evidence.measuresLag())
        return check.findings();
    std::vector<Mergeable> standing;
    auto suspicion = check.suspicions().begin();
    for (std::size_t index = 0; index < check.findings().size(); ++index) {
        const Finding& finding = check.findings()[index];
        if (suspicion == check.suspicions().end() || suspicion->finding != index) {
            if (!info.restsOnAllowedLag || !fallsInStall(finding))
                standing.push_back({finding});
            continue;
        }
        if (const Outcome outcome = outcomeOf(*suspicion, finding.tick); outcome != Outcome::Explained) {
            standing.push_back({finding, suspicion->fewestAlike});
            standing.back().finding.message += endingOf(*suspicion, outcome, finding.tick);
        }
        ++suspicion;
    }
    return mergeAlike(std::move(standing), info.fewestMerged);
}

} // namespace walkerscope::analysis
