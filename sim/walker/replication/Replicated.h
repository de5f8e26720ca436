#pragma once

#include "protocol/model/Frame.h"
#include "protocol/walker/Anatomy.h"

namespace walkerscope::sim {

inline constexpr int driverSeat = 0;
inline constexpr int commanderSeat = 1;
inline constexpr int gunnerSeat = 2;

/// The values that the server replicates for one walker, apart from the body. A new copy starts with the defaults.
struct Replicated {
    std::int32_t word = 0;
    std::array<std::uint32_t, hardpointCount> swapCounter{};
    std::array<std::uint8_t, hardpointCount> pending{};
    std::uint32_t jumpNumber = 0;
    JumpKind jumpKind = JumpKind::Hop;
    float fuel = 0;
    int shieldPercent = 0;
    std::uint32_t shieldHits = 0;
    Vec3 hitDirection;
    int hullPercent = 0;
    bool parkWish = false;
    WreckState wreckState = WreckState::Intact;
    std::uint32_t wreckSeed = 0;
    std::array<std::string, seatCount> seats;

    // Only hardened logic reads these.
    std::uint8_t recentKinds = 0; ///< Bit i is set if jump number - i was a jet.
    std::array<std::optional<Tick>, hardpointCount> swapStart;
    Tick collapseStart = 0;

    /// Returns true if the walker is locked in park: the driver asked to park, or it is a wreck.
    bool parkLock() const { return parkWish || wreckState != WreckState::Intact; }
    void record(State& state) const;
};

/// The event of the server's latest write to each value that has a callback. It is sent only so that the recording can
/// link causes; no rule reads it.
struct Writes {
    EventId word;
    std::array<EventId, hardpointCount> swapCounter;
    EventId jump;
    EventId shieldHit;
    EventId parkWish;
    EventId wreck;
    EventId seats;
};

/// Returns a percentage, rounded up so that only 0 points gives 0 %.
inline int percentOf(float points, float full)
{
    return points > 0 ? std::clamp(static_cast<int>(std::ceil(points * 100 / full)), 1, 100) : 0;
}

} // namespace walkerscope::sim
