#pragma once

// The wreck rules as pure functions: the collapse pose and blast damage.

#include "sim/walker/Tuning.h"

namespace walkerscope::sim {

inline constexpr float staggerTime = 1.0F;
inline constexpr float fallTime = 1.1F;
inline constexpr float collapseTime = staggerTime + fallTime;
inline constexpr std::int64_t largestWreckSeed = 999'999;

/// Returns the side that gives way: +1 right, -1 left.
constexpr int sideOfSeed(std::uint32_t seed)
{
    return seed % 2 == 1 ? 1 : -1;
}

struct CollapsePose {
    float stagger;
    float fall;
    float parkBlend;
    float rollBlend;
    float pitch;
    float roll;
    Vec3 offset;
    float kneeJerk;
    float slump;
    float armHang;
};

/// Returns the pose at collapse time `time`. At time 0 it is the plain park crouch.
inline CollapsePose collapsePose(float time, int side, float parkBlendAtStart, const Tuning& tuning)
{
    const float s = std::clamp(time / staggerTime, 0.0F, 1.0F);
    const float u = time >= collapseTime ? 1 : std::clamp((time - staggerTime) / fallTime, 0.0F, 1.0F);
    const float stagger = s * s * (3 - 2 * s);
    const float fall = u * u;
    const float parkBlend = std::max(parkBlendAtStart, 0.25F * stagger + 0.75F * fall);
    const float rollBlend = 0.45F * stagger + 0.55F * fall;
    // Adding 0 turns the negative zero of an upright walker into a plain one.
    return {.stagger = stagger,
            .fall = fall,
            .parkBlend = parkBlend,
            .rollBlend = rollBlend,
            .pitch = tuning.park.pitch * parkBlend + tuning.wreck.pitch * fall,
            .roll = static_cast<float>(side) * tuning.wreck.roll * rollBlend + 0,
            .offset = tuning.park.offset * parkBlend + tuning.wreck.offset * fall + Vec3{},
            .kneeJerk = s > 0 && s < 1 ? std::abs(std::sin(radians(540 * s))) * 4 * s * (1 - s) : 0,
            .slump = fall,
            .armHang = u};
}

inline float blastDamage(float distance, const Tuning& tuning)
{
    const auto& rule = tuning.wreck;
    return distance < rule.blastRadius ? rule.blastDamage * (1 - distance / rule.blastRadius) : 0;
}

} // namespace walkerscope::sim
