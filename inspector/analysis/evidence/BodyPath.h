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

/// A copy that is within this share of the allowed drift is on the path, and not merely near it.
inline constexpr float onPathShare = 0.25F;

/// The positions that one machine had for a body over a range of ticks.
class BodyPath {
public:
    BodyPath(const Evidence& evidence, MachineId machine, EntityId entity, TickRange range);

    enum class Leaps { AsPath, LeftOut };
    /// A leap is a teleport. A client that smooths it passes through the space between, but the body never did.
    NearestPose nearest(Vec3 position, Leaps leaps = Leaps::AsPath) const;
    /// Returns the last tick at which the body was within that distance of the position.
    std::optional<Tick> lastNear(Vec3 position, float distance) const;
    std::optional<Tick> firstNear(Vec3 position, float distance) const;
    /// Returns the position at the tick, or at the nearer end of the path. The path must not be empty.
    Vec3 at(Tick tick) const;
    /// Returns whether the body passed near the position, and each time moved against the direction.
    bool onlyPassesAgainst(Vec3 position, float distance, Vec3 direction) const;
    /// Returns the distance to the lines that continue the path before its first sample and after its last.
    float distanceBeyondEnds(Vec3 position) const;
    bool hasLeap() const { return leapAfter(-1).has_value(); }
    /// Returns the tick of the first sample after `tick` that the body has leapt to.
    std::optional<Tick> leapAfter(Tick tick) const;
    /// Returns whether the body makes a move like `way` in that many ticks, to within the tolerance. Machines take
    /// their samples at different moments, so the move may be shorter than the body's, or up to twice as long.
    bool movesLike(Vec3 way, Tick ticks, float tolerance) const;
    std::size_t size() const { return m_points.size(); }
    bool empty() const { return m_points.empty(); }
    /// Returns the ticks from the first sample to the last. The path must not be empty.
    TickRange ticks() const { return {m_points.front().first, m_points.back().first}; }

private:
    struct Passing {
        float distance;
        Tick tick;
    };
    /// Returns where the step from that sample to the next comes closest to the position.
    Passing passingOf(std::size_t step, Vec3 position) const;
    Vec3 stepFrom(std::size_t step) const;
    bool isLeap(std::size_t step) const;

    std::vector<std::pair<Tick, Vec3>> m_points;
    NearestPose m_coverage; ///< Only says how well the samples cover the range.
    float m_driftMetres;
};

/// Returns the body's position in the row, or nothing unless a record backs it and it is finite.
std::optional<Vec3> positionIn(const Evidence& evidence, const EntitySlice& slice, int row);
/// Returns the rows in which the machine says that it moves the body and decides where it goes. A machine that only
/// predicts the body does not.
RowMask rowsOwned(const EntitySlice& slice);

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
