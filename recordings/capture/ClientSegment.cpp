#include "recordings/capture/ClientSegment.h"

#include <utility>

namespace walkerscope::capturing {
namespace {

using namespace std::chrono_literals;

/// How long to wait for the server. It is longer than a subscriber takes to find a server that was killed and
/// restarted.
constexpr auto serverTimeout = 5s;
constexpr Tick mostHeldSeconds = 60;

std::size_t bytesOf(const ClientSegment::Held& held)
{
    const auto* frame = std::get_if<Frame>(&held.part);
    return frame ? footprint(*frame) : sizeof(held);
}

} // namespace

void ClientSegment::note(Tick tick, const Mission& mission, std::optional<Tick> reached)
{
    m_heard = Clock::now();
    if (!m_ticks.empty()) {
        m_ticks.last = std::max(m_ticks.last, tick);
        return;
    }
    m_ticks = {tick, tick};
    m_began = m_heard;
    // In a short mission, a step back to its start is smaller than a leap.
    const Tick fall = reached.value_or(-1) - tick;
    m_fell = holds() && (fall > mission.leap() || (fall > 0 && fall >= tick - mission.ticks.first));
    if (m_fell)
        m_membership = Membership::Doubted;
}

bool ClientSegment::hold(Held held, const Mission& mission)
{
    m_bytes += bytesOf(held);
    m_held.push_back(std::move(held));
    const std::size_t count = m_held.size();
    for (; m_membership == Membership::Doubted && !m_held.empty(); m_held.pop_front()) {
        const auto* oldest = std::get_if<Frame>(&m_held.front().part);
        const Tick age = m_ticks.last - (oldest ? oldest->tick : m_ticks.first);
        if (m_bytes <= mostHeldBytes && age <= mostHeldSeconds * mission.tickRate)
            break;
        m_bytes -= bytesOf(m_held.front());
    }
    return m_held.size() == count;
}

bool ClientSegment::isInStepWith(const Mission& mission) const
{
    // After the client's tick went back, the server is given time to follow.
    return holds() && m_aged && mission.ticks.last >= m_ticks.first &&
           std::abs(m_ticks.last - mission.ticks.last) <= mission.leap() &&
           (!m_fell || m_ticks.length() > 2 * mission.leap()) && Clock::now() - m_heard < serverTimeout;
}

bool ClientSegment::isOverdue() const
{
    return m_membership == Membership::Likely &&
           (m_bytes > mostHeldBytes || (!m_ticks.empty() && Clock::now() - m_began > serverTimeout));
}

bool ClientSegment::belongsTo(const Mission& next, const Mission& ended, std::int64_t startedAt) const
{
    if (m_membership == Membership::Over)
        return false;
    if (m_ticks.empty() || m_membership == Membership::Doubted || m_ticks.first > ended.ticks.last + ended.leap())
        return true;
    const Tick fromNewStart = std::abs(m_ticks.first - next.ticks.first);
    const Tick fromOldEnd = std::abs(m_ticks.last - ended.ticks.last);
    const bool nearer = fromNewStart <= next.leap() && fromNewStart < fromOldEnd;
    if (m_ticks.first > ended.ticks.last)
        return nearer;
    // Its ticks would fit either.
    const bool beganBefore = startedAt != 0 && startedAt < next.startedAt;
    return m_membership == Membership::Likely && nearer && fromOldEnd > ended.tickRate && !beganBefore;
}

void ClientSegment::moveTo(const Mission& next)
{
    const bool startsWithIt = m_ticks.empty() || std::abs(m_ticks.first - next.ticks.first) <= next.leap();
    m_membership = startsWithIt ? Membership::Likely : Membership::Doubted;
    m_fell = false;
    m_began = Clock::now();
}

std::deque<ClientSegment::Held> ClientSegment::become(Membership membership)
{
    m_membership = membership;
    m_bytes = 0;
    return std::exchange(m_held, {});
}

} // namespace walkerscope::capturing
