#pragma once

#include "sim/engine/Random.h"
#include "sim/engine/Time.h"

#include <deque>
#include <map>
#include <optional>

namespace walkerscope::sim {

struct LinkQuality {
    float latencyMs = 40; ///< One way.
    float jitterMs = 0;   ///< Each packet's latency is drawn evenly from this far either side.
    float loss = 0;

    /// Rounded up, to at least one tick.
    Tick drawDelay(Random& random) const
    {
        const double milliseconds = latencyMs + random.between(-jitterMs, jitterMs);
        return std::max<Tick>(1, static_cast<Tick>(std::ceil(milliseconds * tickRate / 1000)));
    }
};

/// One direction of a link, for packets that may be lost or overtaken.
template <typename Packet>
class LossyChannel {
public:
    LossyChannel(const LinkQuality& quality, Random random) : m_quality(quality), m_random(random) {}

    void send(Packet packet, Tick now)
    {
        if (!m_random.chance(m_quality.loss))
            m_underWay.emplace(now + m_quality.drawDelay(m_random), std::move(packet));
    }

    std::optional<Packet> receive(Tick now)
    {
        if (m_underWay.empty() || m_underWay.begin()->first > now)
            return std::nullopt;
        return std::move(m_underWay.extract(m_underWay.begin()).mapped());
    }

private:
    const LinkQuality& m_quality;
    Random m_random;
    std::multimap<Tick, Packet> m_underWay;
};

/// One direction of a link, reliable and ordered. A lost packet is sent again a round trip later, and those
/// behind it wait.
template <typename Packet>
class ReliableChannel {
public:
    ReliableChannel(const LinkQuality& quality, Random random) : m_quality(quality), m_random(random) {}

    void send(Packet packet, Tick now) { attempt(m_underWay.emplace_back(Entry{std::move(packet)}), now); }

    /// To be called in every tick, until it gives nothing.
    std::optional<Packet> receive(Tick now)
    {
        for (Entry& entry : m_underWay) {
            if (entry.lost && entry.due <= now)
                attempt(entry, now);
        }
        if (m_underWay.empty() || m_underWay.front().due > now)
            return std::nullopt;
        Packet packet = std::move(m_underWay.front().packet);
        m_underWay.pop_front();
        return packet;
    }

private:
    struct Entry {
        Packet packet;
        bool lost = false;
        Tick due = 0; ///< Its arrival or, if it was lost, the next attempt.
    };

    void attempt(Entry& entry, Tick now)
    {
        entry.lost = m_random.chance(m_quality.loss);
        entry.due = now + m_quality.drawDelay(m_random);
        if (entry.lost)
            entry.due += m_quality.drawDelay(m_random);
    }

    const LinkQuality& m_quality;
    Random m_random;
    std::deque<Entry> m_underWay;
};

} // namespace walkerscope::sim
