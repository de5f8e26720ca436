#pragma once

// The projectiles and beams that walkers fire, as listed in a frame.

#include "protocol/base/EntityId.h"
#include "protocol/base/Geometry.h"
#include "protocol/base/Tick.h"

#include <array>

namespace walkerscope {

struct Projectile {
    std::uint32_t id = 0;
    EntityId shooter = noEntity;
    bool rocket = false;
    Vec3 position;
    Vec3 velocity;

    bool operator==(const Projectile&) const = default;
};

// A recording stores each projectile as an entity of one of these kinds, with a name like "rocket-17".
inline constexpr const char* rocketKind = "rocket";
inline constexpr const char* shotKind = "shot";

inline bool isShotName(std::string_view name)
{
    return name.starts_with("rocket-") || name.starts_with("shot-");
}

enum class BeamStop : std::uint16_t { Nothing, Terrain, Body, Bubble };
inline constexpr std::array beamStopNames{"nothing", "terrain", "body", "bubble"};

struct Beam {
    EntityId shooter = noEntity;
    EntityId target = noEntity;
    BeamStop stop = BeamStop::Nothing;
    Vec3 origin;
    Vec3 end;
    float distance = 0;
    Tick firedTick = 0;

    bool operator==(const Beam&) const = default;
};

} // namespace walkerscope
