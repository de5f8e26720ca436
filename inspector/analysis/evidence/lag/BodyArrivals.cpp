#include "inspector/analysis/evidence/lag/BodyArrivals.h"

#include "inspector/analysis/evidence/lag/LagLimits.h"

namespace walkerscope::analysis {
namespace {

/// In seconds. A copy that keeps moving is looked for on the server's path this often.
constexpr double bodiesMatchedEvery = 0.5;
// As shares of the allowed drift, which follows the scale of the game's world.
constexpr float noticeableShare = 0.05F;   ///< A shorter way may be rounding, or the end of a smoothed move.
constexpr float shortestStepShare = 0.01F; ///< The direction of a shorter step may be rounding.
/// A smoothed copy leaves the path for a moment when it catches up.
constexpr int mostStraysInCatchingUp = 2;

} // namespace

BodySteps BodyArrivals::follow(const EntitySlice& slice, RowMask rows, Observations& observed)
{
    const auto& position = fields::body::position;
    if (!slice.has(position[0].id))
        return {};
    rows &= m_evidence.backed(slice, position[0].id) & slice.known(position[1].id) & slice.known(position[2].id) &
            ~rowsOwned(slice);
    if (rows == 0)
        return {};
    // Fast path: for a body that rests, only the first and the last row matter.
    if (slice.isConstant(position))
        rows = (rows & -rows) | std::bit_floor(rows);
    const RowMask predicted = slice.where(fields::body::predicted, std::identity());
    const VectorColumn points(slice, position);
    const auto [entry, isNew] = m_tracks.try_emplace(slice.entity());
    Track& track = entry->second;
    const bool mayBeCut = !m_evidence.copies().made().empty() ||
                          m_evidence.recording().hasGap(slice.machine(), {track.tick, slice.chunk().ticks().back()});
    const auto startsAnew = [&](Tick tick) {
        const auto isBetween = [&](const NewCopy& copy) { return copy.tick > track.tick && copy.tick <= tick; };
        return mayBeCut && (std::ranges::any_of(m_evidence.copies().made(), isBetween) ||
                            m_evidence.recording().hasGap(slice.machine(), {track.tick, tick}));
    };
    const float metres = m_evidence.driftMetres();
    BodySteps steps;
    bool hasStart = !isNew;
    for (const int row : Rows(rows)) {
        const Tick tick = slice.tick(row);
        const Vec3 point = points[row];
        const Vec3 way = point - track.point;
        if (!std::exchange(hasStart, true) || !way.isFinite() || startsAnew(tick)) {
            track = {.point = point, .tick = tick, .examined = point};
            continue;
        }
        const Step step{slice.machine(), slice.entity(), {track.tick, tick}, track.point, point};
        if (hasRow(predicted, row)) {
            followPrediction(step, track, observed);
        } else if (const float length = way.length(); length > shortestStepShare * metres) {
            const bool goesBack = way.dot(track.direction) < 0 && isBackward(step);
            steps.moves |= RowMask{1} << row;
            steps.backward |= RowMask{goesBack} << row;
            steps.leapsBack |= RowMask{goesBack && length > metres} << row;
            track.direction = goesBack ? track.direction : way;
        }
        if (!hasRow(predicted, row) && tick >= track.nextMatch &&
            (point - track.examined).length() > noticeableShare * metres) {
            if (const auto delivery = deliveryOf(step, track))
                observed.deliveries.push_back(*delivery);
        }
        track.point = point;
        track.tick = tick;
    }
    return steps;
}

bool BodyArrivals::isAtRest(const EntitySlice& slice) const
{
    const auto found = m_tracks.find(slice.entity());
    if (found == m_tracks.end())
        return true;
    const Track& track = found->second;
    if (slice.where(fields::body::predicted, std::identity()) != 0)
        return !track.correction && track.velocity == Vec3();
    // A copy that has just stopped is looked for on the server's path once more.
    return (track.point - track.examined).length() <= noticeableShare * m_evidence.driftMetres();
}

void BodyArrivals::carryOver(const Rest& rest)
{
    if (const auto track = m_tracks.find(rest.entity); track != m_tracks.end())
        rest.carry(track->second.tick);
}

void BodyArrivals::forget(EntityId entity, Tick tick)
{
    if (const auto track = m_tracks.find(entity); track != m_tracks.end() && track->second.tick < tick)
        m_tracks.erase(track);
}

bool BodyArrivals::isBackward(const Step& step) const
{
    const Tick tick = step.ticks.last;
    const BodyPath path(
        m_evidence, *m_evidence.recording().server(), step.entity,
        {step.ticks.first - m_evidence.ticksOf(lagLimits::longestSkip), tick + m_evidence.allowedSkew()});
    return path.onlyPassesAgainst(step.to, onPathShare * m_evidence.driftMetres(), step.to - step.from);
}

std::optional<Delivery> BodyArrivals::deliveryOf(const Step& step, Track& track) const
{
    const MachineId server = *m_evidence.recording().server();
    const Tick tick = step.ticks.last;
    const float near = onPathShare * m_evidence.driftMetres();
    const Vec3 lastExamined = std::exchange(track.examined, step.to);
    track.nextMatch = tick + m_evidence.ticksOf(bodiesMatchedEvery);

    // Fast path: nearly always, the copy has kept moving and is a moment behind.
    const Tick last = tick + m_evidence.allowedSkew();
    const Tick recent = step.ticks.first - m_evidence.ticksOf(lagLimits::reordering);
    if (track.strays == 0) {
        const BodyPath path(m_evidence, server, step.entity, {recent, last});
        const auto left = path.lastNear(step.from, near);
        const auto reached = left ? path.lastNear(step.to, near) : std::nullopt;
        if (const Tick newest = reached ? path.nearest(step.to).tick : 0; reached && *left > recent) {
            track.heard = std::min(newest, tick);
            // A slow body is near its position for a long time, so its lag cannot be told.
            if (*reached - newest > m_evidence.allowedSkew())
                return std::nullopt;
            return Delivery{{Sort::Body}, step.entity, newest, newest, tick, tick};
        }
    }

    const Tick reach =
        m_evidence.ticksOf(track.strays > 0 || !track.heard ? lagLimits::longestBlock : lagLimits::history);
    const BodyPath path(m_evidence, server, step.entity, {std::max(track.heard.value_or(0), tick - reach), last});
    const auto reached = path.lastNear(step.to, near);
    if (!reached) {
        if (track.strays++ == 0)
            track.wasStuck = (step.from - lastExamined).length() <= near;
        return std::nullopt;
    }
    const int strays = std::exchange(track.strays, 0);
    const auto left = strays == 0 ? path.lastNear(step.from, near) : std::nullopt;
    Delivery delivery{{Sort::Body}, step.entity, 0, std::min(*reached, tick), tick, tick};
    delivery.sent = left ? *left : path.lastNear(lastExamined, near).value_or(track.heard.value_or(maxTick));
    delivery.sent = std::min(delivery.sent, delivery.newest);
    // A sampled position may have changed at any time since the sample before.
    if (!m_evidence.isLoggedOnChange(step.machine, step.entity, tick) || !m_evidence.isFromLogs())
        delivery.waited = step.ticks.first;
    if (strays > (track.wasStuck ? mostStraysInCatchingUp : 0))
        delivery.doubt = Delivery::MayHaveStrayed;
    track.heard = delivery.newest;
    return delivery;
}

void BodyArrivals::followPrediction(const Step& step, Track& track, Observations& observed) const
{
    const float noticeable = noticeableShare * m_evidence.driftMetres();
    const Vec3 way = step.to - step.from;
    const auto ticks = static_cast<float>(step.ticks.last - step.ticks.first);
    observed.predictions += way == Vec3() ? 0 : 1;
    const float size = correctionIn(step, track);
    if (size < (track.correction ? noticeable / 2 : noticeable)) {
        track.correction.reset();
        track.velocity = way / ticks;
        return;
    }
    if (!track.correction) {
        track.correction = observed.corrections.size();
        observed.corrections.push_back(
            {step.ticks.last, m_evidence.recording().entityName(step.entity), "body.position"});
    }
    observed.corrections[*track.correction].size += size;
}

/// Returns what a correction adds to the copy's own motion in this step. One may be spread over several steps.
float BodyArrivals::correctionIn(const Step& step, const Track& track) const
{
    const Vec3 way = step.to - step.from;
    const Tick ticks = step.ticks.last - step.ticks.first;
    const float jolt = (way - track.velocity * static_cast<float>(ticks)).length();
    if (way == Vec3() || jolt < noticeableShare * m_evidence.driftMetres() / 2)
        return 0;
    const Tick reach = m_evidence.ticksOf(lagLimits::longestSkip);
    const BodyPath path(m_evidence, *m_evidence.recording().server(), step.entity,
                        {step.ticks.first - reach, step.ticks.last + reach});
    if (path.empty() || path.ticks().last < step.ticks.last || !corrects(step, path))
        return 0;
    // The copy's last step is no guide if the player has turned since, or if that step was a jolt too.
    const Tick there = path.nearest(step.to, BodyPath::Leaps::LeftOut).tick;
    return std::min(jolt, (way - (path.at(there + ticks) - path.at(there))).length());
}

/// Returns whether the step brings a predicted copy nearer to the server's path, or moves it along that path otherwise
/// than the server's body moved there.
bool BodyArrivals::corrects(const Step& step, const BodyPath& path) const
{
    const float noticeable = noticeableShare * m_evidence.driftMetres();
    const NearestPose before = path.nearest(step.from, BodyPath::Leaps::LeftOut);
    const NearestPose after = path.nearest(step.to, BodyPath::Leaps::LeftOut);
    const Tick ticks = step.ticks.last - step.ticks.first;
    // A copy beside the path also comes nearer when its player steers that way, but then the server's body turns too.
    if (before.distance - after.distance >= noticeable / 2)
        return after.distance <= noticeable || !path.movesLike(step.to - step.from, ticks, noticeable);
    if (after.distance > noticeable)
        return false;
    // Only the server teleports a body, so a leap after it is a correction too.
    const float length = (step.to - step.from).length();
    if (length > m_evidence.driftMetres() && path.hasLeap())
        return true;
    const Vec3 servers = path.at(after.tick) - path.at(after.tick - ticks);
    // The two machines take their samples at different moments, so a turn or a start differs by up to a step.
    const float uncertainty = std::max(servers.length(), (path.at(after.tick + ticks) - step.to).length());
    return (step.to - step.from - servers).length() > uncertainty + noticeable;
}

} // namespace walkerscope::analysis
