#include "inspector/analysis/evidence/PoseComparison.h"

#include "inspector/analysis/text/NumberText.h"

#include <fmt/format.h>

namespace walkerscope::analysis {
namespace {

/// In seconds. A client may smooth a heading and a position differently, so that they are this far apart in time.
constexpr double headingSlack = 1;

} // namespace

const char* partOf(Turn turn)
{
    return turn == Turn::Yaw ? "body.yaw" : "body.rotation.y";
}

PoseComparison::PoseComparison(const Evidence& evidence, const EntitySlice& slice, int row)
    : m_evidence(evidence), m_slice(slice), m_row(row), m_position(positionIn(evidence, slice, row))
{
}

bool PoseComparison::isAt(MachineId machine, Tick tick) const
{
    const EntitySlice* theirs = m_evidence.sliceAt(machine, m_slice.entity(), tick);
    if (!theirs)
        return false;
    const int at = theirs->chunk().rowAt(tick);
    if (m_position) {
        const auto other = theirs->get(fields::body::position, at);
        if (!other || !((*m_position - *other).length() <= m_evidence.driftMetres()))
            return false;
    }
    return std::ranges::all_of(std::array{Turn::Rotation, Turn::Yaw}, [&](Turn turn) {
        const auto ours = turnIn(m_evidence, m_slice, m_row, turn);
        const auto other = ours ? turnIn(m_evidence, *theirs, at, turn) : std::nullopt;
        return !ours || (other && degreesBetween(*ours, *other) <= m_evidence.driftDegrees());
    });
}

TickRange PoseComparison::turnTicksOn(const BodyPath& path, TickRange ticks) const
{
    const float near = onPathShare * m_evidence.driftMetres();
    const auto first = m_evidence.measuresLag() ? path.firstNear(*m_position, near) : std::nullopt;
    // A body that was already there when the ticks begin may have rested for any time. One that gets there only later
    // may be coming back to a copy that has stood still.
    if (!first || *first <= ticks.first || *first > m_slice.tick(m_row) + m_evidence.allowedSkew())
        return ticks;
    const Tick slack = m_evidence.ticksOf(headingSlack);
    return {*first - slack, std::min(ticks.last, *path.lastNear(*m_position, near) + slack)};
}

std::optional<Drift> PoseComparison::driftFrom(const std::vector<MachineId>& sources, TickRange ticks) const
{
    std::optional<Drift> verdict;
    bool mayDiffer = false;
    std::vector<const char*> compared;
    std::vector<TickRange> turnTicks(sources.size(), ticks);
    const auto measure = [&](float allowed, const char* part,
                             const std::function<NearestPose(std::size_t)>& nearestOn) {
        Drift drift{.owner = sources.front(), .isTurn = part != positionPart};
        drift.isAtKnownMoment = drift.isTurn && std::ranges::count(turnTicks, ticks) == 0;
        float least = INFINITY;
        bool whole = true;
        for (std::size_t source = 0; source < sources.size(); ++source) {
            const NearestPose nearest = nearestOn(source);
            drift.nearestTick = nearest.distance < least ? nearest.tick : drift.nearestTick;
            least = std::min(least, nearest.distance);
            whole = whole && nearest.whole && m_evidence.clockIsRight(sources[source], ticks);
            drift.longestStep = std::max(drift.longestStep, nearest.longestStep);
        }
        if (least <= allowed)
            compared.push_back(part);
        else if (drift.isTurn)
            drift.text = fmt::format("{}°", formatNumber(least, 0));
        else
            drift.text = fmt::format("{} m", formatNumber(least, 1));
        if (verdict && least <= allowed)
            drift.nearestTick = std::min(drift.nearestTick, verdict->nearestTick);
        if ((least <= allowed || whole) && (!verdict || verdict->text.empty()))
            verdict = drift;
        mayDiffer = mayDiffer || (least > allowed && std::isfinite(least));
    };
    if (m_position) {
        measure(m_evidence.driftMetres(), positionPart, [&](std::size_t source) {
            const BodyPath path(m_evidence, sources[source], m_slice.entity(), ticks);
            turnTicks[source] = turnTicksOn(path, ticks);
            return path.nearest(*m_position);
        });
    }
    for (const Turn turn : {Turn::Rotation, Turn::Yaw}) {
        if (const auto rotation = turnIn(m_evidence, m_slice, m_row, turn)) {
            measure(m_evidence.driftDegrees(), partOf(turn), [&](std::size_t source) {
                return nearestTurn(m_evidence, sources[source], m_slice.entity(), turnTicks[source], turn, *rotation);
            });
        }
    }
    // A heading that is right does not heal a position that is off all that is known of the path.
    if (verdict && verdict->text.empty() && mayDiffer)
        return std::nullopt;
    if (verdict)
        verdict->compared = std::move(compared);
    return verdict;
}

std::vector<const char*> PoseComparison::parts() const
{
    std::vector<const char*> parts(m_position ? 1 : 0, positionPart);
    for (const Turn turn : {Turn::Rotation, Turn::Yaw}) {
        if (turnIn(m_evidence, m_slice, m_row, turn))
            parts.push_back(partOf(turn));
    }
    return parts;
}

} // namespace walkerscope::analysis
