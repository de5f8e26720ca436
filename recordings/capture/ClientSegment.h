#pragma once

#include "recordings/capture/RunWriter.h"

namespace walkerscope::capturing {

/// A tick that moves by more than this at once belongs to another mission.
inline constexpr Tick leapSeconds = 5;

/// The server's part in one recording.
struct Mission {
    TickRange ticks; ///< The header's first tick, until the server has sent a frame.
    int tickRate = 60;
    std::int64_t startedAt = 0;
    bool isHeard = false;

    Tick leap() const { return leapSeconds * tickRate; }
};

/// A client's frames from one break to the next, which all belong to one mission. A break is a new launch, or a leap of
/// the tick. Each publisher's frames arrive with their own delay, so they are held until their mission is clear.
class ClientSegment {
public:
    enum class Membership {
        Joined,  ///< The segment is in the current mission.
        Likely,  ///< The segment joins, unless the server soon turns out to have begun another.
        Doubted, ///< The segment joins only once it is seen in step with the server.
        Over,    ///< The segment is still in an earlier mission.
    };

    struct Held {
        std::size_t origin = 0;
        Part part;
    };

    ClientSegment() = default;
    explicit ClientSegment(Membership membership) : m_membership(membership) {}

    Membership membership() const { return m_membership; }
    bool holds() const { return m_membership == Membership::Likely || m_membership == Membership::Doubted; }
    /// Returns the range from its first frame to its newest.
    TickRange ticks() const { return m_ticks; }
    /// Whether the segment's tick went back from where the client had been in the current mission.
    bool fell() const { return m_fell; }

    /// Call for each frame. `reached` is the client's last tick in the mission, if it has one.
    void note(Tick tick, const Mission& mission, std::optional<Tick> reached);
    /// Holds a part back. Returns false if an older part was dropped to make room.
    bool hold(Held held, const Mission& mission);
    /// Whether the segment's ticks match the server's. Call it just after a frame from the server, which shows that the
    /// server is still in this mission.
    bool isInStepWith(const Mission& mission) const;
    bool isOverdue() const;
    /// Whether the segment belongs to the mission that the server has just begun. `startedAt` is the client's launch
    /// time.
    bool belongsTo(const Mission& next, const Mission& ended, std::int64_t startedAt) const;
    void moveTo(const Mission& next);
    /// Changes the membership, and hands over the parts that were held.
    std::deque<Held> become(Membership membership);
    /// Call after each round. What the server sent before this call says nothing about the segment.
    void age() { m_aged = !m_ticks.empty(); }

private:
    Membership m_membership = Membership::Joined;
    TickRange m_ticks;
    bool m_fell = false;
    bool m_aged = false;
    std::deque<Held> m_held;
    std::size_t m_bytes = 0;
    Clock::time_point m_began;
    Clock::time_point m_heard;
};

} // namespace walkerscope::capturing
