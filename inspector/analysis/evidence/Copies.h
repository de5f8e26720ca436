#pragma once

#include "inspector/analysis/evidence/EntitySlice.h"

#include <deque>
#include <map>

namespace walkerscope::analysis {

class Evidence;

/// The making of a client's copy of an entity.
struct NewCopy {
    Tick tick = 0;
    /// The server's tick of its first snapshot. Where the game does not report it, all ticks within the allowed lag.
    TickRange snapshot;
};

/// Follows each client's copies as they come and go.
class Copies {
public:
    /// A `stream.in` of which the recording can tell whether a copy was there already.
    struct Arrival {
        EventId event;
        Tick tick;
        std::optional<Tick> otherSince; ///< When the copy came that is still there.
    };

    explicit Copies(const Evidence& evidence) : m_evidence(evidence) {}

    /// To be called for each of a client's slices, in order.
    void follow(const EntitySlice& slice, RowMask rows);

    // Of the slice that was followed last.
    const std::vector<NewCopy>& made() const { return m_made; }
    const std::vector<Arrival>& arrivals() const { return m_arrivals; }
    /// The rows in which it is not known which of two copies the values are of.
    RowMask doubled() const { return m_doubled; }

    /// Of the copy that the client has at the tick. None if the recording does not show it, or has a gap since.
    std::optional<NewCopy> originOf(MachineId machine, EntityId entity, Tick tick) const;
    /// Of the copy that the event happened to. None also if that copy did not last to the end of the tick.
    std::optional<NewCopy> originOf(MachineId machine, const Event& event) const;
    bool isDoubled(MachineId machine, EntityId entity, Tick tick) const;

private:
    struct History {
        std::vector<NewCopy> made;
        std::optional<Tick> lastPresent;
        std::unique_ptr<Event> arrival; ///< The last `stream.in`, until a `stream.out`.
        TickRange doubled;              ///< The last time that it was.
    };

    void followArrivals(const EntitySlice& slice, RowMask rows, History& history);
    bool isStillThere(const EntitySlice& slice, const Event& first, const Event& second) const;
    TickRange firstSnapshotOf(const EntitySlice& slice, int row) const;

    const Evidence& m_evidence;
    std::map<std::pair<MachineId, EntityId>, History> m_histories;
    std::vector<NewCopy> m_made;
    std::vector<Arrival> m_arrivals;
    RowMask m_doubled = 0;
};

} // namespace walkerscope::analysis
