#include "inspector/analysis/evidence/lag/ClientLag.h"

#include "inspector/analysis/evidence/lag/LagLimits.h"

#include <cmath>

namespace walkerscope::analysis {
namespace {

// In seconds.
constexpr double lagGrain = 0.25;  ///< Shorter waits change no verdict, so they are not kept.
constexpr double shownGrain = 0.5; ///< The ticks that share one measured lag.
/// Changes that one blocked channel held back arrive within this time of each other.
constexpr double burstLength = 0.75;
/// After a stall, a client needs this long to apply what has arrived, and to have its predictions corrected.
constexpr double catchingUp = 1;

bool isDense(Sort sort)
{
    return sort.type == Sort::Body || sort.type == Sort::Snapshot || sort.type == Sort::Silence;
}

/// Returns whether two late arrivals at one time point to the link, and not to a fault with one entity or one field.
bool confirmEachOther(const Delivery& a, const Delivery& b)
{
    return a.entity != b.entity && (a.sort != b.sort || a.sort.type == Sort::Body);
}

} // namespace

void ClientLag::Backlog::add(TickRange wait, Tick grain)
{
    if (!m_waits.empty())
        wait.last = m_waits.back().first > wait.first ? std::max(wait.last, m_waits.back().last) : wait.last;
    while (!m_waits.empty() && m_waits.back().first > wait.first)
        m_waits.pop_back();
    if (!m_waits.empty() && m_waits.back().last >= wait.last)
        return;
    if (!m_waits.empty() && wait.first - m_waits.back().first < grain)
        m_waits.back().last = wait.last;
    else
        m_waits.push_back(wait);
}

Tick ClientLag::Backlog::oldestAt(Tick tick) const
{
    const auto next = std::ranges::lower_bound(m_waits, tick, {}, &TickRange::last);
    return next == m_waits.end() ? tick : std::min(tick, next->first);
}

void ClientLag::Frontier::add(const Delivery& delivery, Tick grain)
{
    if (!m_steps.empty() && m_steps.back().first >= delivery.newest)
        return;
    if (!m_steps.empty() && m_steps.back().last / grain == delivery.arrived / grain)
        m_steps.pop_back();
    m_steps.push_back({delivery.newest, delivery.arrived});
}

Tick ClientLag::Frontier::newestBy(Tick tick) const
{
    const auto after = std::ranges::upper_bound(m_steps, tick, {}, &TickRange::last);
    return after == m_steps.begin() ? -1 : after[-1].first;
}

TickRange ClientLag::Frontier::arrivalsAround(Tick tick) const
{
    const auto after = std::ranges::upper_bound(m_steps, tick, {}, &TickRange::last);
    return after == m_steps.begin() || after == m_steps.end() ? TickRange() : TickRange{after[-1].last, after->last};
}

Tick ClientLag::Frontier::meanInterval() const
{
    const auto intervals = std::ssize(m_steps) - 1;
    return intervals < fewestForHabit ? maxTick : (m_steps.back().last - m_steps.front().last) / intervals;
}

Tick ClientLag::ticksOf(double seconds) const
{
    return std::max<Tick>(std::llround(seconds * static_cast<double>(m_second)), 1);
}

/// A clock that is a little behind makes every change seem to come early. Such a change has come at once.
void ClientLag::allowForClock(Delivery& delivery)
{
    const Tick lead = delivery.newest - delivery.arrived;
    const Sort::Type type = delivery.sort.type;
    if (type == Sort::Despawn || type == Sort::Snapshot)
        m_leastLag = std::min(m_leastLag.value_or(maxTick), -lead);
    // A server's log may show an entity only with its next sample.
    if (lead > 0 && (lead <= -m_leastLag.value_or(0) || type == Sort::Spawn)) {
        delivery.newest = delivery.arrived;
        delivery.sent = std::min(delivery.sent, delivery.arrived);
        delivery.mayLead = true;
    }
}

void ClientLag::add(Delivery delivery)
{
    allowForClock(delivery);
    Channel& channel = m_channels[delivery.sort];
    // A client that is ahead of the server has predicted the change, so this says nothing about its link.
    if (delivery.newest > delivery.arrived) {
        ++channel.leads;
        if (delivery.sort.type == Sort::Body)
            ++m_bodyLeads[delivery.entity];
        return;
    }
    if (const auto leads = m_bodyLeads.find(delivery.entity);
        delivery.sort.type == Sort::Body && leads != m_bodyLeads.end() && --leads->second == 0)
        m_bodyLeads.erase(leads);
    ++(delivery.mayLead ? channel.possibleLeads : channel.follows);
    if (delivery.cameWithSnapshot)
        ++(*delivery.cameWithSnapshot ? channel.withSnapshot : channel.afterSnapshot);

    const Tick margin = ticksOf(lagLimits::reordering);
    // A skipped value was held back only if this one was too, and nothing got through in the meantime.
    if (delivery.doubt == Delivery::SkipsValue &&
        (delivery.waited - delivery.newest <= margin ||
         m_anything.newestBy(delivery.waited - margin) > delivery.sent + ticksOf(lagLimits::longestSkip)))
        delivery.sent = delivery.newest;

    // A lag that even the quickest changes have holds nothing back.
    const Tick steady = m_leastLag <= ticksOf(lagLimits::late) ? std::max<Tick>(m_leastLag.value_or(0), 0) : 0;
    const bool isLate = delivery.waited - delivery.sent - steady > ticksOf(lagLimits::late);
    m_isUneven = m_isUneven || (delivery.doubt == Delivery::None && delivery.waited - delivery.sent - steady > margin);
    if (isLate) {
        addLate(delivery, channel);
    } else {
        isSlowByHabit(delivery, channel);
        if (delivery.arrived - delivery.sent > ticksOf(lagGrain))
            channel.backlog.add({delivery.sent, delivery.arrived}, ticksOf(lagGrain));
        show(delivery.arrived, delivery.waited - delivery.sent);
    }
    if (delivery.sort.type == Sort::Silence)
        return;
    ++m_deliveries;
    channel.frontier.add(delivery, ticksOf(lagGrain));
    m_anything.add(delivery, ticksOf(lagGrain));
    if (delivery.sort.type != Sort::Body)
        m_notBodies.add(delivery, ticksOf(lagGrain));
    if (m_someEntities.size() < 2 && std::ranges::count(m_someEntities, delivery.entity) == 0)
        m_someEntities.push_back(delivery.entity);
    m_lastArrival = delivery.arrived;
}

void ClientLag::addLate(const Delivery& delivery, Channel& channel)
{
    const Tick margin = ticksOf(lagLimits::reordering);
    const Tick before = delivery.waited - margin;
    if (delivery.doubt == Delivery::MayHaveStrayed &&
        m_notBodies.newestBy(before) > delivery.sent + ticksOf(lagLimits::longestSkip))
        return;
    const bool isOutOfOrder = isOvertaken(delivery.sort, delivery.sent + margin, before) ||
                              m_anything.newestBy(before) > delivery.sent + ticksOf(lagLimits::longestBlock);
    const bool isStepBehind = delivery.doubt == Delivery::ComesWithNextChange &&
                              m_anything.newestBy(before) > delivery.sent + ticksOf(lagLimits::late);
    // What holds up a body by itself, while other things arrive, says nothing about the other sorts.
    const bool isBodyAlone = delivery.sort.type == Sort::Body && m_notBodies.newestBy(before) > delivery.sent + margin;
    if (isBodyAlone && !isOutOfOrder && delivery.doubt == Delivery::None)
        channel.backlog.add({delivery.sent, delivery.arrived + ticksOf(catchingUp)}, ticksOf(lagGrain));
    const bool isDoubtful = isStepBehind || isBodyAlone || delivery.doubt == Delivery::MayHaveStrayed ||
                            delivery.doubt == Delivery::MayHaveStreamedIn;
    LateDelivery late{delivery, delivery.sent, !isOutOfOrder && !isDoubtful};
    if (!isDense(delivery.sort))
        late.blockedSince = std::clamp(channel.frontier.newestBy(maxTick),
                                       delivery.sent - ticksOf(lagLimits::unseenBlock), delivery.sent);
    if (isSlowByHabit(delivery, channel)) {
        if (late.isAccepted)
            channel.backlog.add({delivery.sent, delivery.arrived}, ticksOf(lagGrain));
        return;
    }

    std::erase_if(m_lately, [&](const LateDelivery& other) {
        return other.delivery.arrived < delivery.waited - ticksOf(burstLength);
    });
    for (LateDelivery& other : m_lately) {
        // A change that has waited much longer than the other has a cause of its own.
        const auto confirms = [&](const Delivery& witness, const Delivery& doubted) {
            return confirmEachOther(witness, doubted) && witness.sent <= doubted.sent + ticksOf(lagLimits::unseenBlock);
        };
        late.isAccepted = late.isAccepted || confirms(other.delivery, delivery);
        if (!other.isAccepted && confirms(delivery, other.delivery)) {
            other.isAccepted = true;
            accept(other, delivery.arrived);
        }
    }
    if (late.isAccepted)
        accept(late, delivery.arrived);
    // The oldest few of a burst are the best witnesses, and they come first.
    constexpr std::size_t mostWitnesses = 64;
    if (m_lately.size() < mostWitnesses)
        m_lately.push_back(late);
}

/// Counts the delivery, and returns whether its field is nearly always late while other things are not. The game then
/// sends that field at a low rate, and its waits say nothing about the link.
bool ClientLag::isSlowByHabit(const Delivery& delivery, Channel& channel) const
{
    if (delivery.sort.type != Sort::Value)
        return false;
    if (delivery.arrived - std::exchange(channel.lastArrival, delivery.arrived) > ticksOf(burstLength)) {
        ++channel.bursts;
        channel.slowBursts += m_anything.newestBy(delivery.waited) > delivery.sent + ticksOf(lagLimits::late) ? 1 : 0;
    }
    return channel.slowBursts >= fewestForHabit && 4 * channel.slowBursts > 3 * channel.bursts;
}

void ClientLag::accept(const LateDelivery& late, Tick now)
{
    const Delivery& delivery = late.delivery;
    const Tick lag = delivery.waited - delivery.sent;
    m_shared.add({late.blockedSince, now + ticksOf(catchingUp)}, ticksOf(lagGrain));
    m_worstHealed = std::max(m_worstHealed, lag);
    show(now, lag);
    if (lag >= ticksOf(lagLimits::stall))
        addToStalls(delivery);
}

void ClientLag::addToStalls(const Delivery& delivery)
{
    GrowingStall grown{{.ticks = {delivery.sent, delivery.arrived}, .worstLag = delivery.waited - delivery.sent},
                       delivery.sort,
                       delivery.entity};
    Stall& stall = grown.stall;
    stall.unheardFor = std::max<Tick>(delivery.waited - std::max(delivery.sent, m_lastArrival), 0);
    stall.silentFor = delivery.sort.type == Sort::Silence ? stall.worstLag : 0;
    while (!m_stalls.empty() && m_stalls.back().stall.ticks.last + ticksOf(catchingUp) >= stall.ticks.first) {
        const GrowingStall& earlier = m_stalls.back();
        stall.ticks = stall.ticks.united(earlier.stall.ticks);
        stall.worstLag = std::max(stall.worstLag, earlier.stall.worstLag);
        stall.unheardFor = std::max(stall.unheardFor, earlier.stall.unheardFor);
        stall.silentFor = std::max(stall.silentFor, earlier.stall.silentFor);
        grown.isShared = grown.isShared || earlier.isShared || earlier.firstSort != delivery.sort ||
                         earlier.firstEntity != delivery.entity;
        m_stalls.pop_back();
    }
    // A field of one entity that is late by itself may be sent at a low rate.
    grown.isShared =
        grown.isShared || delivery.sort.type != Sort::Value || m_anything.newestBy(maxTick) <= delivery.sent;
    m_stalls.push_back(grown);
}

void ClientLag::show(Tick arrived, Tick lag)
{
    const Tick grain = ticksOf(shownGrain);
    const Tick first = arrived / grain * grain;
    lag = std::max<Tick>(lag, 0);
    if (!m_lags.empty() && m_lags.back().ticks.last >= first) {
        m_lags.back().lag = std::max(m_lags.back().lag, lag);
        return;
    }
    // A steady lag takes one entry, however long it lasts.
    if (m_lags.size() > 1) {
        MeasuredLag& earlier = m_lags.end()[-2];
        const MeasuredLag last = m_lags.back();
        if (earlier.ticks.last + 1 == last.ticks.first && last.lag <= earlier.lag && 4 * last.lag >= 3 * earlier.lag) {
            earlier.ticks.last = last.ticks.last;
            m_lags.pop_back();
        }
    }
    m_lags.push_back({{first, first + grain - 1}, lag});
}

Tick ClientLag::heardUpTo(Sort sort, Tick tick) const
{
    const auto channel = m_channels.find(sort);
    return std::min(m_shared.oldestAt(tick),
                    channel == m_channels.end() ? tick : channel->second.backlog.oldestAt(tick));
}

Tick ClientLag::newestBy(Sort sort, Tick tick) const
{
    const auto channel = m_channels.find(sort);
    return channel == m_channels.end() ? -1 : channel->second.frontier.newestBy(tick);
}

bool ClientLag::pausesAround(Tick tick) const
{
    const TickRange pause = m_anything.arrivalsAround(tick);
    return pause.length() > ticksOf(lagLimits::stall) && pause.length() <= ticksOf(lagLimits::longestBlock) &&
           (isOvertaken({Sort::Body}, pause.first - ticksOf(lagLimits::stall), pause.first) ||
            m_anything.meanInterval() <= ticksOf(lagLimits::late));
}

bool ClientLag::hasHeardOfOtherThan(EntityId entity) const
{
    return std::ranges::count(m_someEntities, entity) < std::ssize(m_someEntities);
}

bool ClientLag::seemsToPredict(Sort sort) const
{
    const auto found = m_channels.find(sort);
    if (sort.type != Sort::Value || found == m_channels.end())
        return false;
    const Channel& own = found->second;
    // If everything seems to come early, the client's clock is behind.
    const auto follows = [&own](const auto& other) {
        return &other.second != &own && other.second.follows > 2 * other.second.leads;
    };
    // Over a quick link, and between samples, most predictions are not seen to lead.
    constexpr int mostFollowsForLead = 8;
    return own.leads >= fewestForHabit && mostFollowsForLead * own.leads > own.follows &&
           std::ranges::any_of(m_channels, follows);
}

bool ClientLag::usuallyArrives(Sort sort) const
{
    const auto found = m_channels.find(sort);
    return found != m_channels.end() && found->second.follows + found->second.possibleLeads >= fewestForHabit;
}

bool ClientLag::mayHaveLed(Sort sort, int times) const
{
    const auto found = m_channels.find(sort);
    return sort.type == Sort::Value && found != m_channels.end() &&
           found->second.leads + found->second.possibleLeads >= times;
}

bool ClientLag::leadsWith(EntityId body) const
{
    const auto leads = m_bodyLeads.find(body);
    return leads != m_bodyLeads.end() && leads->second >= fewestForHabit;
}

bool ClientLag::travelsWithSnapshots(Sort sort) const
{
    const auto channel = m_channels.find(sort);
    return channel != m_channels.end() && channel->second.withSnapshot >= fewestForHabit &&
           channel->second.afterSnapshot == 0;
}

std::vector<Stall> ClientLag::stalls() const
{
    std::vector<Stall> stalls;
    for (const GrowingStall& grown : m_stalls) {
        if (grown.isShared)
            stalls.push_back(grown.stall);
    }
    return stalls;
}

} // namespace walkerscope::analysis
