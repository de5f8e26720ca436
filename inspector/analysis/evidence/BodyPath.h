#pragma once

#include "inspector/analysis/evidence/Samples.h"

namespace walkerscope::analysis {

/// The closest that a pose comes to a body's path on one machine, over a range of ticks.
struct NearestPose {
    float distance = INFINITY; ///< In metres or degrees, minus the uncertainty between samples.
    Tick tick = 0;
    bool whole = false; ///< The path is known throughout.
    Tick longestStep = 0;
};

NearestPose nearestPosition(const Evidence& evidence, MachineId machine, EntityId entity, TickRange range,
                            Vec3 position);

/// How a game records a body's orientation: as a full rotation, or only as a heading.
enum class Turn { Rotation, Yaw };
/// Returns the body's orientation in the row, or nothing unless a record backs it.
std::optional<Quat> turnIn(const Evidence& evidence, const EntitySlice& slice, int row, Turn turn);
float degreesBetween(Quat a, Quat b);
NearestPose nearestTurn(const Evidence& evidence, MachineId machine, EntityId entity, TickRange range, Turn turn,
                        Quat rotation);

} // namespace walkerscope::analysis
