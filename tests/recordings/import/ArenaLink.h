#pragma once

#include "protocol/base/Tick.h"
#include "sim/engine/Random.h"

#include <deque>
#include <functional>
#include <map>

namespace walkerscope::test {

/// What is wrong with one client's link. Empty ranges stand for no trouble.
struct LinkTroubles {
    Tick latency = 3;
    double loss = 0;
    TickRange outage{};  ///< Nothing gets through, in either direction.
    TickRange blocked{}; ///< Only the reliable channel waits.
    TickRange frozen{};  ///< The client neither reads, sends nor logs.
    TickRange spared{};  ///< A reliable message is lost at most once, so that loss makes no stall.
};

/// One direction of a link, with a reliable channel that keeps its order and an unreliable one that drops old packets.
/// A message is what happens when it arrives.
class ArenaLink {
public:
    using Message = std::function<void()>;

    ArenaLink(const LinkTroubles& troubles, sim::Random random) : m_troubles(troubles), m_random(random) {}

    void sendReliably(Tick tick, Message message)
    {
        // The sender doubles its wait after each loss, up to a limit.
        constexpr Tick longestWait = 90;
        for (Tick wait = 2 * m_troubles.latency + 6; isLost(tick); wait = std::min(2 * wait, longestWait)) {
            tick += wait;
            if (m_troubles.spared.contains(tick))
                break;
        }
        tick = m_troubles.blocked.contains(tick) ? m_troubles.blocked.last : tick;
        m_reliable.emplace_back(arrivalOf(tick), std::move(message));
    }

    void send(Tick tick, Message message)
    {
        if (!isLost(tick))
            m_unreliable.emplace(arrivalOf(tick), std::pair(tick, std::move(message)));
    }

    void deliver(Tick tick)
    {
        for (; !m_reliable.empty() && m_reliable.front().first <= tick; m_reliable.pop_front())
            m_reliable.front().second();
        for (; !m_unreliable.empty() && m_unreliable.begin()->first <= tick; m_unreliable.erase(m_unreliable.begin())) {
            if (const auto& [sent, message] = m_unreliable.begin()->second; sent > m_newest) {
                m_newest = sent;
                message();
            }
        }
    }

private:
    bool isLost(Tick tick) { return m_troubles.outage.contains(tick) || m_random.chance(m_troubles.loss); }
    Tick arrivalOf(Tick sent) { return sent + m_troubles.latency + m_random.integer(0, m_troubles.latency / 2); }

    LinkTroubles m_troubles;
    sim::Random m_random;
    std::deque<std::pair<Tick, Message>> m_reliable;
    std::multimap<Tick, std::pair<Tick, Message>> m_unreliable;
    Tick m_newest = -1;
};

} // namespace walkerscope::test
