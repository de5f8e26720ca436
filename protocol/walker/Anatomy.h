#pragma once

// A walker's geometry in its local frame, for the simulation's collisions and the inspector's drawing. All values are
// assumed.

#include "protocol/base/Transform.h"
#include "protocol/schema/Fields.h"
#include "protocol/walker/Module.h"

#include <array>
#include <cstdint>

namespace walkerscope {

struct Hardpoint {
    const char* name;
    ModuleClass moduleClass;
    bool left;
    Vec3 position;
};

inline constexpr int hardpointCount = 5;
inline constexpr std::array<Hardpoint, hardpointCount> hardpoints{{
    {"left arm", ModuleClass::Arm, true, {-3.0F, 5.7F, 0.6F}},
    {"right arm", ModuleClass::Arm, false, {3.0F, 5.7F, 0.6F}},
    {"left shoulder", ModuleClass::Shoulder, true, {-1.7F, 8.6F, -0.2F}},
    {"right shoulder", ModuleClass::Shoulder, false, {1.7F, 8.6F, -0.2F}},
    {"back", ModuleClass::Back, false, {0, 7.2F, -2.0F}},
}};

inline constexpr int bitsPerHardpoint = 5;
inline constexpr std::uint32_t slotMask = (1U << bitsPerHardpoint) - 1;

/// Returns the module index that a loadout word holds for a hardpoint.
constexpr int slotOf(std::int64_t word, int hardpoint)
{
    return static_cast<int>(static_cast<std::uint32_t>(word) >> (hardpoint * bitsPerHardpoint) & slotMask);
}

inline constexpr int seatCount = 3;
inline constexpr std::array<const char*, seatCount> seatNames{"driver", "commander", "gunner"};
/// The seats' fields, in the order of seatNames.
inline constexpr std::array seatFields{fields::seats::driver, fields::seats::commander, fields::seats::gunner};

inline constexpr float hipHeight = 4.4F; ///< A hit below this height lands on a leg.
inline constexpr Vec3 torsoCentre{0, 6.6F, 0};

/// The collision shape is an upright capsule that stands on the root.
inline constexpr float capsuleRadius = 2.8F;
inline constexpr float capsuleHeight = 9;

} // namespace walkerscope
