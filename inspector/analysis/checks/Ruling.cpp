#include "inspector/analysis/checks/Ruling.h"

#include "inspector/analysis/checks/InferredStalls.h"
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

bool isOpenAtAnEnd(const Evidence& evidence, const Suspicion& suspicion)
{
    return std::ranges::any_of(endsOf(evidence.recording(), suspicion.client),
                               [&](Tick end) { return isOpenAt(evidence, suspicion, end); });
}

/// Returns whether the client took a value by itself, and did not merely keep one that the server has left.
bool hasOwnValue(const Suspicion& suspicion)
{
    return std::ranges::any_of(suspicion.stages, [](const Suspicion::Stage& stage) {
        return stage.nature == Suspicion::Stage::Wrong || stage.takenAt >= stage.since;
    });
}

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
        m_inferredStalls[client] = inferStalls(evidence, client, suspicions[client]);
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
    if (isOpenAtAnEnd(m_evidence, suspicion))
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
    return suspicion.sort.type != Sort::Body || length > m_evidence.allowedLag() ||
           !m_evidence.lag().of(suspicion.client).hasHeardOfOtherThan(suspicion.entity) ||
           !isOpenAtAnEnd(m_evidence, suspicion);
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
