#pragma once

// The walker is supported by four raycasts, like a raycast vehicle.

#include "sim/physics/World.h"
#include "sim/walker/Tuning.h"

namespace walkerscope::sim {

/// The ground as measured by the rays.
struct GroundContact {
    float clearance; ///< Height of the root above the mean of the four hits.
    Vec3 normal;
};

struct DriveInput {
    float throttle = 0;
    float steer = 0;
};

/// Casts the four rays. Returns nullopt if the ground is out of their reach.
std::optional<GroundContact> probeGround(const World& world, const Transform& root);

/// Returns true if the legs can drive and steer.
bool hasGrip(const GroundContact& footing, Vec3 velocity);

/// Returns the upward acceleration from the suspension. It cancels gravity at clearance 0.
float suspension(const GroundContact& footing, Vec3 velocity, const Tuning& tuning);

/// Returns the horizontal acceleration from the leg drive. `topSpeed` is in m/s.
Vec3 legDrive(const Motion& motion, float throttle, float topSpeed, const Tuning& tuning);

/// Returns the angular velocity that steers the walker and leans it halfway to the slope. In the air, pass the Y axis
/// as `groundNormal`.
Vec3 legSpin(Quat rotation, Vec3 groundNormal, float steer, const Tuning& tuning);

inline Vec3 headingOf(Quat rotation)
{
    return (rotation * axisZ).horizontal().normalised();
}

} // namespace walkerscope::sim
