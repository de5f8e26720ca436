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

BodyPath::BodyPath(const Evidence& evidence, MachineId machine, EntityId entity, TickRange range)
    : m_driftMetres(evidence.driftMetres())
{
    m_points = pathOf<Vec3>(samplesOf(evidence, {machine, entity, fields::body::position[0].id}, range), m_coverage,
                            [](const Samples::Sample& at) { return at.slice->get(fields::body::position, at.row); });
}

Vec3 BodyPath::stepFrom(std::size_t step) const
{
    return step + 1 < size() ? m_points[step + 1].second - m_points[step].second : Vec3();
}

BodyPath::Passing BodyPath::passingOf(std::size_t step, Vec3 position) const
{
    const auto& [fromTick, from] = m_points[step];
    const Tick toTick = m_points[std::min(step + 1, size() - 1)].first;
    const Vec3 way = stepFrom(step);
    const float share = way.dot(way) > 0 ? std::clamp((position - from).dot(way) / way.dot(way), 0.0F, 1.0F) : 0;
    return {(position - from - way * share).length(),
            fromTick + std::llround(share * static_cast<float>(toTick - fromTick))};
}

bool BodyPath::isLeap(std::size_t step) const
{
    // No body gains and loses this many times its speed from one sample to the next.
    constexpr float leapFactor = 4;
    const float length = stepFrom(step).length();
    return length > m_driftMetres && step > 0 && step + 2 < size() &&
           length > leapFactor * std::max(stepFrom(step - 1).length(), stepFrom(step + 1).length());
}

std::optional<Tick> BodyPath::leapAfter(Tick tick) const
{
    for (std::size_t step = 0; step < size(); ++step) {
        if (isLeap(step) && m_points[step + 1].first > tick)
            return m_points[step + 1].first;
    }
    return std::nullopt;
}

bool BodyPath::movesLike(Vec3 way, Tick ticks, float tolerance) const
{
    for (std::size_t step = 0; step + 1 < size(); ++step) {
        const Vec3 own = stepFrom(step);
        if (own == Vec3() || isLeap(step))
            continue;
        const auto ownTicks = static_cast<float>(m_points[step + 1].first - m_points[step].first);
        const float most = 2 * std::max(static_cast<float>(ticks) / ownTicks, 1.0F);
        if ((way - own * std::clamp(way.dot(own) / own.dot(own), 0.0F, most)).length() <= tolerance)
            return true;
    }
    return false;
}

NearestPose BodyPath::nearest(Vec3 position, Leaps leaps) const
{
    NearestPose nearest = m_coverage;
    // Between two samples, a curved path leaves the straight line by about an eighth of the change in its step.
    const auto bendAt = [this](std::size_t i) {
        return i > 0 && i + 1 < size() ? (stepFrom(i) - stepFrom(i - 1)).length() / 4 : 0;
    };
    for (std::size_t i = 0; i < size() && nearest.distance > 0; ++i) {
        if (leaps == Leaps::LeftOut && isLeap(i))
            continue;
        const Passing passing = passingOf(i, position);
        const float open = std::min(std::max(bendAt(i), bendAt(i + 1)), stepFrom(i).length() / 2);
        if (const float distance = std::max(passing.distance - open, 0.0F); distance < nearest.distance) {
            nearest.distance = distance;
            nearest.tick = passing.tick;
        }
    }
    return nearest;
}

std::optional<Tick> BodyPath::lastNear(Vec3 position, float distance) const
{
    for (std::size_t step = size(); step-- > 0;) {
        if (const Passing passing = passingOf(step, position); passing.distance <= distance)
            return passing.tick;
    }
    return std::nullopt;
}

std::optional<Tick> BodyPath::firstNear(Vec3 position, float distance) const
{
    for (std::size_t step = 0; step < size(); ++step) {
        // The body was never in the space that a leap crosses.
        if (const Passing passing = passingOf(step, position); passing.distance <= distance && !isLeap(step))
            return passing.tick;
    }
    return std::nullopt;
}

Vec3 BodyPath::at(Tick tick) const
{
    const auto after = std::ranges::upper_bound(m_points, tick, {}, &std::pair<Tick, Vec3>::first);
    if (after == m_points.begin() || after == m_points.end())
        return (after == m_points.begin() ? m_points.front() : m_points.back()).second;
    const auto& [fromTick, from] = after[-1];
    return from +
           (after->second - from) * (static_cast<float>(tick - fromTick) / static_cast<float>(after->first - fromTick));
}

bool BodyPath::onlyPassesAgainst(Vec3 position, float distance, Vec3 direction) const
{
    bool passes = false;
    for (std::size_t step = 0; step + 1 < size(); ++step) {
        if (stepFrom(step) == Vec3() || passingOf(step, position).distance > distance)
            continue;
        if (stepFrom(step).dot(direction) >= 0)
            return false;
        passes = true;
    }
    return passes;
}

float BodyPath::distanceBeyondEnds(Vec3 position) const
{
    const auto toRay = [position](Vec3 start, Vec3 way) {
        const Vec3 offset = position - start;
        return (way == Vec3() ? offset : offset - way * std::max(offset.dot(way) / way.dot(way), 0.0F)).length();
    };
    if (size() < 2)
        return INFINITY;
    return std::min(toRay(m_points.front().second, -stepFrom(0)), toRay(m_points.back().second, stepFrom(size() - 2)));
}

std::optional<Vec3> positionIn(const Evidence& evidence, const EntitySlice& slice, int row)
{
    const auto& position = fields::body::position;
    const auto point = hasRow(evidence.backed(slice, position[0].id), row) ? slice.get(position, row) : std::nullopt;
    return point && std::isfinite(point->length()) ? point : std::nullopt;
}

RowMask rowsOwned(const EntitySlice& slice)
{
    const RowMask owned = slice.where(fields::body::owner, std::identity());
    return owned == 0 ? 0 : owned & ~slice.where(fields::body::predicted, std::identity());
}

NearestPose nearestPosition(const Evidence& evidence, MachineId machine, EntityId entity, TickRange range,
                            Vec3 position)
{
    return BodyPath(evidence, machine, entity, range).nearest(position);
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
