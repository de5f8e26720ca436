#pragma once

// The loadout rules as pure functions: the packed loadout word, top speed and module swaps.

#include "protocol/walker/Anatomy.h"
#include "sim/walker/Tuning.h"

namespace walkerscope::sim {

/// Returns the word with one hardpoint's index set, in the engine's 32-bit arithmetic. It does not mask the index.
constexpr std::int32_t withSlot(std::int32_t word, int hardpoint, std::int64_t index)
{
    const int shift = hardpoint * bitsPerHardpoint;
    const std::uint32_t cleared = static_cast<std::uint32_t>(word) & ~(slotMask << shift);
    return static_cast<std::int32_t>(cleared | static_cast<std::uint32_t>(index) << shift);
}

constexpr bool fitsSlot(std::int64_t index)
{
    return index >= 0 && index <= slotMask;
}

/// Returns the top speed in km/h.
inline float topSpeed(float payload, const Tuning& tuning)
{
    const auto& rule = tuning.loadout;
    const float speed = std::max(rule.leastSpeed, rule.baseSpeed - payload * rule.speedPerTonne);
    return payload > rule.heavyPayload ? speed * rule.heavyFactor : speed;
}

struct SwapFacts {
    bool hasSeat;
    bool intact;
    bool parked;
    bool depotInRange;
    bool classFits;
    bool hardpointIdle;
};

/// Returns the first reason to refuse a swap, or null if it is allowed.
constexpr const char* swapRefusal(const SwapFacts& facts)
{
    if (!facts.hasSeat)
        return "seat";
    if (!facts.intact)
        return "wrecked";
    if (!facts.parked)
        return "not-parked";
    if (!facts.depotInRange)
        return "no-depot";
    if (!facts.classFits)
        return "class";
    return facts.hardpointIdle ? nullptr : "busy";
}

} // namespace walkerscope::sim
