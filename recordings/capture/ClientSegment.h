#pragma once

#include "recordings/capture/RunWriter.h"

namespace walkerscope::capturing {

/// A tick that moves by more than this at once belongs to another mission.
inline constexpr Tick leapSeconds = 5;

/// The server's part in one recording.
struct Mission {
    TickRange ticks; ///< The header's first tick, until the server is heard.
    int tickRate = 60;
    std::int64_t startedAt = 0;
    bool isHeard = false;

    Tick leap() const { return leapSeconds * tickRate; }
};

/// A client's frames from one break to the next, which all belong to one mission. A break is a new launch, or a leap
/// of the tick. Each publisher is heard with its own delay, so the frames are held until it is clear which mission.
class ClientSegment {
public:
    enum class Membership {
        Joined,  ///< It is in the present mission.
        Likely,  ///< It joins, unless the server soon turns out to have begun another.
        Doubted, ///< It joins only once it is seen in step with the server.
        Over,    ///< It is still in an earlier mission.
    };

    struct Held {
        std::size_t origin = 0;
        Part part;
    };

    ClientSegment() = default;
    explicit ClientSegment(Membership membership) : m_membership(membership) {}

    Membership membership() const { return m_membership; }
    bool holds() const { return m_membership == Membership::Likely || m_membership == Membership::Doubted; }
    /// From its first frame to its newest.
    TickRange ticks() const { return m_ticks; }
    /// Its tick went back from where the client had been in the present mission.
    bool fell() const { return m_fell; }

    /// For each frame. `reached` is the client's last tick in the mission, if it has one.
    void note(Tick tick, const Mission& mission, std::optional<Tick> reached);
    /// False if something older had to go, to make room.
    bool hold(Held held, const Mission& mission);
    /// Asked when the server has just been heard, and so is still in this mission.
    bool isInStepWith(const Mission& mission) const;
    bool isOverdue() const;
    /// Whether it goes with the mission that the server has just begun. `startedAt` is that of the client's launch.
    bool belongsTo(const Mission& next, const Mission& ended, std::int64_t startedAt) const;
    void moveTo(const Mission& next);
    /// Gives up what it holds.
    std::deque<Held> become(Membership membership);
    /// What the server sent before now says nothing about it.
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
