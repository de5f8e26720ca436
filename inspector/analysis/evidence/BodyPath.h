#pragma once

#include "inspector/analysis/evidence/Samples.h"

namespace walkerscope::analysis {

/// How near a pose comes to where one machine had the body over some ticks.
struct NearestPose {
    float distance = INFINITY; ///< Metres or degrees, less what the samples leave open.
    Tick tick = 0;
    bool whole = false; ///< The path is known throughout.
    Tick longestStep = 0;
};

NearestPose nearestPosition(const Evidence& evidence, MachineId machine, EntityId entity, TickRange range,
                            Vec3 position);

/// A game may tell how a body is turned in full, or only its heading.
enum class Turn { Rotation, Yaw };
/// None unless a record vouches for it.
std::optional<Quat> turnIn(const Evidence& evidence, const EntitySlice& slice, int row, Turn turn);
float degreesBetween(Quat a, Quat b);
NearestPose nearestTurn(const Evidence& evidence, MachineId machine, EntityId entity, TickRange range, Turn turn,
                        Quat rotation);

} // namespace walkerscope::analysis
