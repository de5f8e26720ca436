#pragma once

// The walker rides on four rays, like a car on hidden wheels.

#include "sim/physics/World.h"
#include "sim/walker/Tuning.h"

namespace walkerscope::sim {

/// The ground as the rays find it.
struct GroundContact {
    float clearance; ///< Of the root above the mean of the four hits.
    Vec3 normal;
};

struct DriveInput {
    float throttle = 0;
    float steer = 0;
};

/// None if the ground is out of the rays' reach.
std::optional<GroundContact> probeGround(const World& world, const Transform& root);

/// Whether the legs can drive and steer.
bool hasGrip(const GroundContact& footing, Vec3 velocity);

/// The upward acceleration from the suspension. It cancels gravity at clearance 0.
float suspension(const GroundContact& footing, Vec3 velocity, const Tuning& tuning);

/// The horizontal acceleration from the leg drive. `topSpeed` is in m/s.
Vec3 legDrive(const Motion& motion, float throttle, float topSpeed, const Tuning& tuning);

/// The spin that steers, and that leans the walker halfway to the slope; `groundNormal` is Y in the air.
Vec3 legSpin(Quat rotation, Vec3 groundNormal, float steer, const Tuning& tuning);

inline Vec3 headingOf(Quat rotation)
{
    return (rotation * axisZ).horizontal().normalised();
}

} // namespace walkerscope::sim
