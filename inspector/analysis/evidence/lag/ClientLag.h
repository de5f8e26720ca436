#pragma once

#include "inspector/analysis/evidence/lag/LinkReport.h"
#include "protocol/base/EntityId.h"
#include "protocol/model/Field.h"

#include <map>
#include <optional>

namespace walkerscope::analysis {
/// Fewer changes than this show no habit.
inline constexpr int fewestForHabit = 3;

/// Changes that a game can be expected to deliver in order. Different sorts may travel on different channels, so one
/// sort may be seconds late while another is not.
struct Sort {
    enum Type { Value, Body, Spawn, Despawn, Ownership, Snapshot, Silence };
    Type type = Value;
    FieldId field = 0; ///< Only for Value.

    auto operator<=>(const Sort&) const = default;
};

/// The arrival of a change at a client.
struct Delivery {
    enum Doubt {
        None,
        MayHaveStreamedIn, ///< A late spawn is no lag if the game streams by distance.
        MayHaveStrayed,    ///< The copy was off the server's path until now, perhaps by a fault.
        SkipsValue, ///< A value that lasted long never showed: it was lost, or it arrived together with this one.
        /// The value came just as the server went on to the next. The client may be a step behind, or inverted.
        ComesWithNextChange,
    };

    Sort sort;
    EntityId entity = noEntity;
    Tick sent = 0;    ///< When the server made the first change that the client lacked until now.
    Tick newest = 0;  ///< When the server made the change that the client now shows.
    Tick waited = 0;  ///< The client is known to have waited until this tick. It is earlier if the value is sampled.
    Tick arrived = 0; ///< The first tick at which the client is known to have the change.
    Doubt doubt = None;
    /// Whether the change came with the first snapshot that was taken after it; empty if snapshots are not recorded.
    std::optional<bool> cameWithSnapshot{};
    bool mayLead = false; ///< The client has it between two of the server's samples, and so perhaps before the server.
};

/// One client's lag over time, as measured from the changes that reached it. Only what arrives in order counts as lag:
/// a change that later ones overtake is left to the checks.
class ClientLag {
public:
    explicit ClientLag(int tickRate) : m_second(tickRate) {}

    /// Call this in order of arrival.
    void add(Delivery delivery);

    /// Returns the server's tick up to which all changes must have reached the client at `tick`, if they ever will.
    Tick heardUpTo(Sort sort, Tick tick) const;
    /// Returns when the server made the newest change of this sort that had arrived by the tick; -1 if there is none.
    Tick newestBy(Sort sort, Tick tick) const;
    /// Returns the same for spawns and deletions, which travel reliably in any game.
    Tick newestReliableBy(Tick tick) const
    {
        return std::max(newestBy({Sort::Spawn}, tick), newestBy({Sort::Despawn}, tick));
    }
    /// Returns whether a change of this sort that the server made after `sent` had arrived by the tick `by`.
    bool isOvertaken(Sort sort, Tick sent, Tick by) const { return newestBy(sort, by) > sent; }
    /// Returns whether anything that the server did after `sent` had arrived by the tick `by`.
    bool hasHeardAfter(Tick sent, Tick by) const { return m_anything.newestBy(by) > sent; }
    /// Returns whether all updates paused for seconds around the tick, though they are usually dense. An outage also
    /// keeps the players' inputs from the server, so that its world may stand still, and nothing arrives late.
    bool pausesAround(Tick tick) const;
    bool hasHeardOfOtherThan(EntityId entity) const;
    /// Returns the longest that a change waited, of those that arrived in order.
    Tick worstHealed() const { return m_worstHealed; }
    /// Returns whether the client mostly has this field's values before the server, and has other changes after it.
    bool seemsToPredict(Sort sort) const;
    /// Returns whether several changes of this sort have arrived.
    bool usuallyArrives(Sort sort) const;
    /// Returns whether the client may have had that many of this field's values before the server.
    bool mayHaveLed(Sort sort, int times) const;
    /// Returns whether some change took much longer than the quickest, as after a loss.
    bool isUneven() const { return m_isUneven; }
    /// Returns whether the client's copy of this body is mostly ahead of the server's.
    bool leadsWith(EntityId body) const;
    /// Returns whether the field's changes were seen to arrive with the snapshots, and never after them.
    bool travelsWithSnapshots(Sort sort) const;

    const std::vector<MeasuredLag>& lags() const { return m_lags; }
    std::vector<Stall> stalls() const;
    std::uint64_t deliveries() const { return m_deliveries; }

private:
    /// For each tick, the oldest change that is still on its way.
    class Backlog {
    public:
        /// Waits that begin less than `grain` apart are kept as one.
        void add(TickRange wait, Tick grain);
        Tick oldestAt(Tick tick) const;

    private:
        std::vector<TickRange> m_waits; ///< Both ends rise.
    };

    /// For each tick, the newest change that has arrived.
    class Frontier {
    public:
        /// Arrivals within one `grain` are kept as one.
        void add(const Delivery& delivery, Tick grain);
        /// Returns -1 if nothing has arrived.
        Tick newestBy(Tick tick) const;
        /// Returns the ticks from the last arrival by the tick to the next; empty if either is missing.
        TickRange arrivalsAround(Tick tick) const;
        /// Returns the mean number of ticks from one arrival to the next; maxTick if there are too few.
        Tick meanInterval() const;

    private:
        std::vector<TickRange> m_steps; ///< From the change to its arrival. Both ends rise.
    };

    struct Channel {
        Backlog backlog;
        Frontier frontier;
        int leads = 0; ///< The changes that the client had before the server.
        int possibleLeads = 0;
        int follows = 0;
        int withSnapshot = 0;
        int afterSnapshot = 0;
        int bursts = 0; ///< Arrivals that are close together are one burst.
        int slowBursts = 0;
        Tick lastArrival = -maxTick;
    };

    struct LateDelivery {
        Delivery delivery;
        Tick blockedSince; ///< The earliest tick from which its channel may have been blocked.
        bool isAccepted;
    };

    struct GrowingStall {
        Stall stall;
        Sort firstSort;
        EntityId firstEntity;
        bool isShared = false; ///< More than one thing had to wait.
    };

    void allowForClock(Delivery& delivery);
    void addLate(const Delivery& delivery, Channel& channel);
    bool isSlowByHabit(const Delivery& delivery, Channel& channel) const;
    void accept(const LateDelivery& late, Tick now);
    void addToStalls(const Delivery& delivery);
    void show(Tick arrived, Tick lag);
    Tick ticksOf(double seconds) const;

    Tick m_second;
    std::map<Sort, Channel> m_channels;
    Backlog m_shared; ///< The late changes of all sorts, since we cannot tell which sorts share a channel.
    Frontier m_anything;
    Frontier m_notBodies; ///< A client may move bodies by itself, so only these changes prove that it hears.
    std::vector<LateDelivery> m_lately;
    std::vector<GrowingStall> m_stalls;
    std::vector<MeasuredLag> m_lags;
    std::vector<EntityId> m_someEntities; ///< The first two entities that anything arrived for.
    std::map<EntityId, int> m_bodyLeads;  ///< By how many the body's leads outnumber its other deliveries, if they do.
    /// The least lag of a deletion or a snapshot, which no client predicts. It is negative if the clock is behind.
    std::optional<Tick> m_leastLag;
    Tick m_lastArrival = 0;
    Tick m_worstHealed = 0;
    bool m_isUneven = false;
    std::uint64_t m_deliveries = 0;
};

} // namespace walkerscope::analysis
