#include "inspector/analysis/evidence/BodyPath.h"

#include <numbers>

namespace walkerscope::analysis {
namespace {

constexpr double degreesPerRadian = 180 / std::numbers::pi;

FieldId firstFieldOf(Turn turn)
{
    return turn == Turn::Yaw ? fields::body::yaw.id : fields::body::rotation[0].id;
}

/// Returns the samples that have a finite value.
template <typename Pose, typename Read>
std::vector<std::pair<Tick, Pose>> pathOf(const Samples& samples, NearestPose& nearest, Read read)
{
    std::vector<std::pair<Tick, Pose>> path;
    for (const Samples::Sample& sample : samples.all) {
        if (const std::optional<Pose> pose = read(sample); pose && std::isfinite(pose->x + pose->y + pose->z))
            path.emplace_back(sample.tick(), *pose);
    }
    nearest.whole = samples.whole() && path.size() == samples.all.size();
    nearest.longestStep = samples.longestStep();
    return path;
}

} // namespace

NearestPose nearestPosition(const Evidence& evidence, MachineId machine, EntityId entity, TickRange range,
                            Vec3 position)
{
    NearestPose nearest;
    const auto path =
        pathOf<Vec3>(samplesOf(evidence, {machine, entity, fields::body::position[0].id}, range), nearest,
                     [](const Samples::Sample& at) { return at.slice->get(fields::body::position, at.row); });
    // Between two samples, a curved path leaves the straight line by about an eighth of the change in its step.
    const auto bendAt = [&path](std::size_t i) {
        const bool isInner = i > 0 && i + 1 < path.size();
        return isInner ? (path[i + 1].second - path[i].second * 2 + path[i - 1].second).length() / 4 : 0;
    };
    for (std::size_t i = 0; i < path.size(); ++i) {
        const auto& [fromTick, from] = path[i];
        const auto& [toTick, to] = path[std::min(i + 1, path.size() - 1)];
        const Vec3 step = to - from;
        const float share =
            step.dot(step) > 0 ? std::clamp((position - from).dot(step) / step.dot(step), 0.0F, 1.0F) : 0;
        const float open = std::min(std::max(bendAt(i), bendAt(i + 1)), step.length() / 2);
        const float distance = std::max((position - from - step * share).length() - open, 0.0F);
        if (distance < nearest.distance) {
            nearest.distance = distance;
            nearest.tick = fromTick + std::llround(share * static_cast<float>(toTick - fromTick));
        }
    }
    return nearest;
}

std::optional<Quat> turnIn(const Evidence& evidence, const EntitySlice& slice, int row, Turn turn)
{
    if (!hasRow(evidence.backed(slice, firstFieldOf(turn)), row))
        return std::nullopt;
    if (turn == Turn::Rotation)
        return slice.get(fields::body::rotation, row);
    const double half = *slice.get(fields::body::yaw, row) / degreesPerRadian / 2;
    return Quat{0, static_cast<float>(std::sin(half)), 0, static_cast<float>(std::cos(half))};
}

float degreesBetween(Quat a, Quat b)
{
    const auto dot = [](Quat p, Quat q) {
        return double{p.x} * q.x + double{p.y} * q.y + double{p.z} * q.z + double{p.w} * q.w;
    };
    const double cosine = std::abs(dot(a, b)) / std::sqrt(dot(a, a) * dot(b, b));
    return std::isfinite(cosine) ? static_cast<float>(2 * std::acos(std::min(cosine, 1.0)) * degreesPerRadian) : 0;
}

NearestPose nearestTurn(const Evidence& evidence, MachineId machine, EntityId entity, TickRange range, Turn turn,
                        Quat rotation)
{
    NearestPose nearest;
    const auto path =
        pathOf<Quat>(samplesOf(evidence, {machine, entity, firstFieldOf(turn)}, range), nearest,
                     [&](const Samples::Sample& at) { return turnIn(evidence, *at.slice, at.row, turn); });
    for (std::size_t i = 0; i < path.size() && nearest.distance > 0; ++i) {
        const auto& [tick, from] = path[i];
        const Quat to = path[std::min(i + 1, path.size() - 1)].second;
        // The detour is 0 on the arc between the two samples, and grows as the rotation leaves that arc.
        const float detour = degreesBetween(from, rotation) + degreesBetween(rotation, to) - degreesBetween(from, to);
        if (const float distance = std::max(detour / 2, 0.0F); distance < nearest.distance) {
            nearest.distance = distance;
            nearest.tick = tick;
        }
    }
    return nearest;
}

} // namespace walkerscope::analysis
