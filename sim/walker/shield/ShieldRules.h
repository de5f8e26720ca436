#pragma once

// The damage rules as pure functions: hit zones, armour and shield absorption.

#include "protocol/walker/Anatomy.h"
#include "sim/walker/Tuning.h"

namespace walkerscope::sim {

enum class DamageKind { Kinetic, Explosive, Energy };
inline constexpr std::array damageKindNames{"kinetic", "explosive", "energy"};

enum class Zone { Hull, LeftLeg, RightLeg };
inline constexpr std::array zoneNames{"hull", "left-leg", "right-leg"};

/// `point` is in the walker's frame.
constexpr Zone zoneAt(Vec3 point)
{
    if (point.y >= hipHeight)
        return Zone::Hull;
    return point.x < 0 ? Zone::LeftLeg : Zone::RightLeg;
}

inline float armourOf(Zone zone, const Tuning& tuning)
{
    return zone == Zone::Hull ? tuning.armour.hull : tuning.armour.leg;
}

/// `point` is in the walker's frame.
inline bool strictlyInsideBubble(Vec3 point, const Tuning& tuning)
{
    const Vec3 scaled = (point - tuning.shield.centre) / tuning.shield.radii;
    return scaled.dot(scaled) < 1;
}

struct ShieldResult {
    enum Outcome { NoDamage, ShieldDown, Bypassed, Absorbed };
    static constexpr std::array outcomeNames{"no-damage", "shield-down", "bypassed", "absorbed"};

    Outcome outcome;
    float hold;
    float cost;
    float absorbed = 0;
    float drained = 0;
    float passed = 0;
    float pointsAfter = 0;
    bool broke = false;
};

/// Computes how a shield with `points` handles one hit. `damage` is after armour.
ShieldResult filterHit(float damage, DamageKind kind, bool fromInside, float points, const Tuning& tuning);

} // namespace walkerscope::sim
