#pragma once

// What walkers fire, as a frame lists it.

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

// A recording makes an entity of each projectile, of one of these kinds and with a name like "rocket-17".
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
