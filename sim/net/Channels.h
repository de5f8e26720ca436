#pragma once

#include "protocol/model/Value.h"
#include "sim/engine/Random.h"
#include "sim/engine/Time.h"

#include <deque>
#include <map>
#include <optional>

namespace walkerscope::sim {

struct LinkQuality {
    float latencyMs = 40; ///< One-way latency.
    float jitterMs = 0;   ///< Each packet's latency varies uniformly by up to this much either way.
    float loss = 0;

    /// Returns a random packet delay, rounded up to at least one tick.
    Tick drawDelay(Random& random) const
    {
        const double milliseconds = latencyMs + random.between(-jitterMs, jitterMs);
        return std::max<Tick>(1, static_cast<Tick>(std::ceil(milliseconds * tickRate / 1000)));
    }
};

/// Counts the traffic of one channel so far.
struct Traffic {
    /// The IPv4 and UDP headers, plus 8 bytes for a sequence number and an acknowledgement.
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

/// One direction of a link, for packets that may be lost or reordered.
template <typename Packet>
class LossyChannel {
public:
    LossyChannel(const LinkQuality& quality, Random random) : m_quality(quality), m_random(random) {}

    void send(Packet packet, Tick now)
    {
        const bool lost = m_random.chance(m_quality.loss);
        m_traffic.count(packet.bytes(), lost);
        if (!lost)
            m_inFlight.emplace(now + m_quality.drawDelay(m_random), std::move(packet));
    }
    const Traffic& traffic() const { return m_traffic; }

    std::optional<Packet> receive(Tick now)
    {
        if (m_inFlight.empty() || m_inFlight.begin()->first > now)
            return std::nullopt;
        return std::move(m_inFlight.extract(m_inFlight.begin()).mapped());
    }

private:
    const LinkQuality& m_quality;
    Random m_random;
    std::multimap<Tick, Packet> m_inFlight;
    Traffic m_traffic;
};

/// One direction of a link, reliable and ordered. A lost packet is resent one round trip later, and later packets wait
/// for it.
template <typename Packet>
class ReliableChannel {
public:
    ReliableChannel(const LinkQuality& quality, Random random) : m_quality(quality), m_random(random) {}

    void send(Packet packet, Tick now) { attempt(m_inFlight.emplace_back(Entry{std::move(packet)}), now); }

    /// Returns the next packet that has arrived. Call it every tick until it returns nullopt.
    std::optional<Packet> receive(Tick now)
    {
        for (Entry& entry : m_inFlight) {
            if (entry.lost && entry.due <= now) {
                ++m_traffic.resent;
                attempt(entry, now);
            }
        }
        if (m_inFlight.empty() || m_inFlight.front().due > now)
            return std::nullopt;
        m_lastDelay = {m_inFlight.front().losses, now - m_inFlight.front().due};
        Packet packet = std::move(m_inFlight.front().packet);
        m_inFlight.pop_front();
        return packet;
    }
    /// Adds values that explain why the last received packet was delayed, if it was.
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
        Tick due = 0; ///< The tick of arrival or, if the packet was lost, of the next attempt.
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
    std::deque<Entry> m_inFlight;
    Traffic m_traffic;
    std::pair<int, Tick> m_lastDelay; ///< For the last packet: its losses, and ticks waited for earlier packets.
};

} // namespace walkerscope::sim
