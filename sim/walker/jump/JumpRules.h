#pragma once

// The jump rules as pure functions: key presses, the server's verdict, braking and phases.

#include "protocol/schema/Fields.h"
#include "sim/engine/Time.h"
#include "sim/walker/Tuning.h"

namespace walkerscope::sim {

inline JumpKind kindOfPress(Tick sincePreviousPress, const Tuning& tuning)
{
    return sincePreviousPress < ticksOf(tuning.jump.doubleTap) ? JumpKind::Jet : JumpKind::Hop;
}

struct JumpFacts {
    JumpKind requested;
    bool isDriver;
    bool parkLock;
    Tick sinceAccepted;
    JumpKind lastAccepted;
    float fuel;
};

struct JumpVerdict {
    const char* refusal = nullptr;
    JumpKind kind = JumpKind::Hop;
    float cost = 0;
};

inline JumpVerdict judgeJump(const JumpFacts& facts, const Tuning& tuning)
{
    if (!facts.isDriver)
        return {"seat"};
    if (facts.parkLock)
        return {"parked"};
    const bool jet = facts.requested == JumpKind::Jet && facts.fuel >= tuning.jump.fuelPerJet;
    const bool upgrade =
        jet && facts.lastAccepted == JumpKind::Hop && facts.sinceAccepted < ticksOf(tuning.jump.upgradeWindow);
    if (facts.sinceAccepted < ticksOf(tuning.jump.cooldown) && !upgrade)
        return {"cooldown"};
    return jet ? JumpVerdict{nullptr, JumpKind::Jet, tuning.jump.fuelPerJet} : JumpVerdict{};
}

/// Returns true if the braking burn runs in this tick.
inline bool brakes(bool wasBraking, float height, float sinkRate, const Tuning& tuning)
{
    if (wasBraking)
        return sinkRate > tuning.jump.brakeEndSpeed;
    return height < tuning.jump.brakeHeight && sinkRate > tuning.jump.brakeStartSpeed;
}

/// Returns true if the landing damper limits the sink rate.
inline bool damps(float height, float sinkRate, const Tuning& tuning)
{
    return height < tuning.jump.damperHeight && sinkRate > tuning.jump.damperSpeed;
}

struct PhaseFacts {
    bool burning;
    bool damping;
    bool braking;
    bool dipping;
    bool grounded;
};

constexpr JumpPhase phaseOf(const PhaseFacts& facts)
{
    if (facts.burning)
        return JumpPhase::Burn;
    if (facts.damping)
        return JumpPhase::Damper;
    if (facts.braking)
        return JumpPhase::Brake;
    if (facts.dipping)
        return JumpPhase::Dip;
    return facts.grounded ? JumpPhase::Ground : JumpPhase::Coast;
}

} // namespace walkerscope::sim
