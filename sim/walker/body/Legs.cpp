#include "sim/walker/body/Legs.h"

#include "sim/engine/Time.h"

namespace walkerscope::sim {
namespace {

constexpr float raySpread = 1.2F;
constexpr float rayReach = 2; ///< Ray length above and below the root.

/// Snaps tiny values to 0. They are rounding errors, and would make a standing walker jitter.
float settled(float value)
{
    return std::abs(value) < 1e-4F ? 0 : value;
}

/// Returns how fast the clearance grows.
float climbRate(const GroundContact& footing, Vec3 velocity)
{
    return velocity.dot(footing.normal) / footing.normal.y;
}

} // namespace

std::optional<GroundContact> probeGround(const World& world, const Transform& root)
{
    const Vec3 forward = headingOf(root.rotation) * raySpread;
    const Vec3 right{forward.z, 0, -forward.x};
    std::array feet{forward + right, forward - right, -forward - right, -forward + right};
    float clearance = 0;
    for (Vec3& foot : feet) {
        const Vec3 start = root.position + foot + axisY * rayReach;
        const auto hit = world.castAtTerrain(start, start - axisY * (2 * rayReach));
        if (!hit)
            return std::nullopt;
        foot.y = rayReach - 2 * rayReach * hit->fraction;
        clearance -= foot.y / 4;
    }
    return GroundContact{settled(clearance), (feet[1] - feet[3]).cross(feet[0] - feet[2]).normalised()};
}

bool hasGrip(const GroundContact& footing, Vec3 velocity)
{
    constexpr float legTravel = 0.3F;
    constexpr float leavingSpeed = 1.5F;
    return footing.clearance < 0 || (footing.clearance < legTravel && climbRate(footing, velocity) < leavingSpeed);
}

float suspension(const GroundContact& footing, Vec3 velocity, const Tuning& tuning)
{
    const float frequency = tuning.drive.springFrequency;
    const float spring = tuning.world.gravity - frequency * frequency * footing.clearance;
    // A leg can push but not pull.
    return spring > 0 ? std::max(0.0F, spring - 2 * frequency * climbRate(footing, velocity)) : 0;
}

Vec3 legDrive(const Motion& motion, float throttle, float topSpeed, const Tuning& tuning)
{
    const float speed = throttle * topSpeed * (throttle < 0 ? tuning.drive.reverseFactor : 1);
    const Vec3 needed = (headingOf(motion.root.rotation) * speed - motion.velocity.horizontal()) / tickSeconds;
    const float size = needed.length();
    return size > tuning.drive.acceleration ? needed * (tuning.drive.acceleration / size) : needed;
}

Vec3 legSpin(Quat rotation, Vec3 groundNormal, float steer, const Tuning& tuning)
{
    constexpr float leanRate = 4; // Fraction of the remaining angle per second.
    const Vec3 lean = (rotation * axisY).cross((groundNormal + axisY).normalised());
    return lean * (settled(lean.length()) > 0 ? leanRate : 0) + axisY * radians(steer * tuning.drive.turnRate);
}

} // namespace walkerscope::sim
