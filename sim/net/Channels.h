#pragma once

#include "protocol/model/Value.h"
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

/// What one channel has carried so far.
struct Traffic {
    /// Of IPv4 and UDP, and 8 for a sequence number and an acknowledgement.
    static constexpr std::int64_t headerBytes = 36;

    std::int64_t sent = 0;
    std::int64_t lost = 0;
    std::int64_t resent = 0;
    std::int64_t bytes = 0;

    void count(std::int64_t payloadBytes, bool isLost)
    {
        ++sent;
        lost += isLost ? 1 : 0;
        bytes += headerBytes + payloadBytes;
    }
};

/// One direction of a link, for packets that may be lost or overtaken.
template <typename Packet>
class LossyChannel {
public:
    LossyChannel(const LinkQuality& quality, Random random) : m_quality(quality), m_random(random) {}

    void send(Packet packet, Tick now)
    {
        const bool lost = m_random.chance(m_quality.loss);
        m_traffic.count(packet.bytes(), lost);
        if (!lost)
            m_underWay.emplace(now + m_quality.drawDelay(m_random), std::move(packet));
    }
    const Traffic& traffic() const { return m_traffic; }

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
    Traffic m_traffic;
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
            if (entry.lost && entry.due <= now) {
                ++m_traffic.resent;
                attempt(entry, now);
            }
        }
        if (m_underWay.empty() || m_underWay.front().due > now)
            return std::nullopt;
        m_lastDelay = {m_underWay.front().losses, now - m_underWay.front().due};
        Packet packet = std::move(m_underWay.front().packet);
        m_underWay.pop_front();
        return packet;
    }
    /// Adds what held up the packet that was last received, if anything did.
    Values& explainDelay(Values& values) const
    {
        if (m_lastDelay.first > 0)
            values.add("lost", m_lastDelay.first);
        return m_lastDelay.second > 0 ? values.add("waitedTicks", m_lastDelay.second) : values;
    }
    const Traffic& traffic() const { return m_traffic; }

private:
    struct Entry {
        Packet packet;
        bool lost = false;
        Tick due = 0; ///< Its arrival or, if it was lost, the next attempt.
        int losses = 0;
    };

    void attempt(Entry& entry, Tick now)
    {
        entry.lost = m_random.chance(m_quality.loss);
        entry.losses += entry.lost ? 1 : 0;
        m_traffic.count(entry.packet.bytes(), entry.lost);
        entry.due = now + m_quality.drawDelay(m_random);
        if (entry.lost)
            entry.due += m_quality.drawDelay(m_random);
    }

    const LinkQuality& m_quality;
    Random m_random;
    std::deque<Entry> m_underWay;
    Traffic m_traffic;
    std::pair<int, Tick> m_lastDelay; ///< How often it was lost, and how long it waited for those before it.
};

} // namespace walkerscope::sim
