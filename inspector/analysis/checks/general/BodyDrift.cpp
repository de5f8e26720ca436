#include "inspector/analysis/checks/general/Checks.h"
#include "inspector/analysis/evidence/BodyPath.h"

namespace walkerscope::analysis::checks {
namespace {

using fields::body::owner;
using fields::body::position;

// In seconds.
constexpr double judgedEvery = 0.25; ///< The interval between tests. It doubles while there is no drift.
constexpr double mustStay = 1;
constexpr double smoothing = 0.5; ///< How long a copy may trail the update that it has applied.

constexpr const char* positionPart = "body.position.x";

const char* partOf(Turn turn)
{
    return turn == Turn::Yaw ? "body.yaw" : "body.rotation.y";
}

class BodyDrift : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        if (!slice.has(position[0].id) && !slice.has(fields::body::yaw.id) && !slice.has(fields::body::rotation[0].id))
            return;
        const RowMask posed = backed(slice, {position[0].id}) | backed(slice, {fields::body::yaw.id}) |
                              backed(slice, {fields::body::rotation[0].id});
        const RowMask owned = slice.where(owner, std::identity());
        Truth drifts{.fails = owned};
        std::map<int, Drift> found;
        Tick& next = m_next[{slice.machine(), slice.entity()}];
        for (const int row : Rows(rows & posed & ~owned)) {
            if (slice.tick(row) < next)
                continue;
            next = slice.tick(row) + evidence().ticksOf(judgedEvery);
            if (const auto drift = driftOf(slice, row)) {
                countJudged(drift->text.empty() ? 1 : 0);
                std::ranges::for_each(drift->compared, [this](const char* field) { noteJudged(field); });
                (drift->text.empty() ? drifts.fails : drifts.holds) |= RowMask{1} << row;
                if (drift->text.empty())
                    next += evidence().ticksOf(judgedEvery);
                else
                    found.emplace(row, *drift);
            }
        }
        const auto mustLast = [&](int row) { return found.at(row).longestStep + evidence().ticksOf(mustStay) - 2; };
        for (const auto& [tick, row] : m_episodes.follow(slice, rows, drifts, 0, mustLast)) {
            const Drift& drift = found.at(row);
            const Tick began = beginningOf(slice, drift, tick);
            const std::string source =
                evidence().isServer(drift.owner) ? "the server" : evidence().machineName(drift.owner);
            const std::string period = drift.byAge
                                           ? "since the copy's last update"
                                           : "within the allowed lag of " + secondsText(evidence().allowedLag());
            Finding& finding = report(slice.machine(), slice.entity(), began,
                                      "{entity} is {0} off on {machine}, compared with its path on {1} {2}.",
                                      drift.text, source, period);
            finding.event = latestOf(slice, {commonEvents.streamIn, commonEvents.ownershipLost}, began);
            if (drift.isTurn)
                finding.fields = {partOf(slice.has(fields::body::yaw.id) ? Turn::Yaw : Turn::Rotation)};
        }
    }

private:
    struct Drift {
        std::string text; ///< How far off the copy is; empty if it is close enough.
        MachineId owner = 0;
        Tick longestStep = 0;
        bool byAge = false;
        bool isTurn = false;
        std::vector<const char*> compared; ///< The first field of each part of the pose that is near enough.
    };

    /// Returns the copy's drift in the row, or nothing if the owner's path is not known.
    std::optional<Drift> driftOf(const EntitySlice& slice, int row)
    {
        const auto server = recording().server();
        const Tick tick = slice.tick(row);
        const auto age = hasRow(backed(slice, {fields::body::updateAge.id}), row)
                             ? slice.get(fields::body::updateAge, row)
                             : std::nullopt;
        if (!server || (!age && evidence().reportsEverything()))
            return std::nullopt;
        const Tick received = std::min(tick, allTicks.clamp(slice.get(fields::net::snapshotTick, row).value_or(tick)));
        const Tick sent = age ? tick - allTicks.clamp(*age) : received;
        // Fast path: most copies are at the pose of the body's last known owner, or else of the server.
        const Tick then = std::max<Tick>(sent, 0);
        MachineId& likely = m_owners.try_emplace({slice.machine(), slice.entity()}, *server).first->second;
        const auto isAtPoseOn = [&](MachineId machine) {
            return machine != slice.machine() && isAt(slice, row, machine, then);
        };
        const EntitySlice* owners = evidence().sliceAt(likely, slice.entity(), then);
        const bool stillOwns = owners && owners->get(owner, owners->chunk().rowAt(then)) == true;
        if ((stillOwns && likely != server && isAtPoseOn(likely)) || isAtPoseOn(*server))
            return Drift{.compared = partsIn(slice, row)};

        const Tick skew = evidence().allowedSkew();
        TickRange ticks{sent - (age ? evidence().ticksOf(smoothing) + skew : evidence().allowedLag()), tick + skew};
        std::vector<MachineId> sources = ownersOf(slice.entity(), ticks);
        if (!sources.empty())
            likely = sources.back();
        if (std::ranges::count(sources, slice.machine()) > 0 || (sources.empty() && slice.machine() == server))
            return std::nullopt;
        // A client that is ahead on the path may own the body without saying so, or have a slow clock.
        if (slice.machine() != server && !evidence().reportsEverything())
            ticks.last += evidence().allowedLag();
        // Clients follow the server, so a server that is off is one finding, not one for each client.
        if (slice.machine() != server && std::ranges::count(sources, *server) == 0)
            sources.push_back(*server);
        auto drift = driftFrom(sources, slice, row, ticks);
        if (drift)
            drift->byAge = age.has_value();
        return drift;
    }

    std::optional<Drift> driftFrom(const std::vector<MachineId>& sources, const EntitySlice& slice, int row,
                                   TickRange ticks) const
    {
        std::optional<Drift> verdict;
        std::vector<const char*> compared;
        const auto measure = [&](float allowed, const char* part,
                                 const std::function<NearestPose(MachineId)>& nearestOn) {
            const bool isTurn = part != positionPart;
            Drift drift{.owner = sources.front(), .isTurn = isTurn};
            float least = INFINITY;
            bool whole = true;
            for (const MachineId source : sources) {
                const NearestPose nearest = nearestOn(source);
                least = std::min(least, nearest.distance);
                whole = whole && nearest.whole && evidence().clockIsRight(source, ticks);
                drift.longestStep = std::max(drift.longestStep, nearest.longestStep);
            }
            if (least <= allowed)
                compared.push_back(part);
            else
                drift.text =
                    isTurn ? fmt::format("{}°", formatNumber(least, 0)) : fmt::format("{} m", formatNumber(least, 1));
            if ((least <= allowed || whole) && (!verdict || verdict->text.empty()))
                verdict = drift;
        };
        if (const auto point = positionIn(slice, row))
            measure(m_metres, positionPart,
                    [&](MachineId on) { return nearestPosition(evidence(), on, slice.entity(), ticks, *point); });
        for (const Turn turn : {Turn::Rotation, Turn::Yaw}) {
            if (const auto rotation = turnIn(evidence(), slice, row, turn))
                measure(m_degrees, partOf(turn), [&](MachineId on) {
                    return nearestTurn(evidence(), on, slice.entity(), ticks, turn, *rotation);
                });
        }
        if (verdict)
            verdict->compared = std::move(compared);
        return verdict;
    }

    std::vector<const char*> partsIn(const EntitySlice& slice, int row) const
    {
        std::vector<const char*> parts(positionIn(slice, row) ? 1 : 0, positionPart);
        for (const Turn turn : {Turn::Rotation, Turn::Yaw}) {
            if (turnIn(evidence(), slice, row, turn))
                parts.push_back(partOf(turn));
        }
        return parts;
    }

    std::optional<Vec3> positionIn(const EntitySlice& slice, int row) const
    {
        const auto point = hasRow(backed(slice, {position[0].id}), row) ? slice.get(position, row) : std::nullopt;
        return point && std::isfinite(point->length()) ? point : std::nullopt;
    }

    /// Returns whether the copy is near the pose that the machine had at the tick.
    bool isAt(const EntitySlice& slice, int row, MachineId machine, Tick tick) const
    {
        const EntitySlice* theirs = evidence().sliceAt(machine, slice.entity(), tick);
        if (!theirs)
            return false;
        const int at = theirs->chunk().rowAt(tick);
        if (const auto point = positionIn(slice, row)) {
            const auto other = theirs->get(position, at);
            if (!other || !((*point - *other).length() <= m_metres))
                return false;
        }
        return std::ranges::all_of(std::array{Turn::Rotation, Turn::Yaw}, [&](Turn turn) {
            const auto ours = turnIn(evidence(), slice, row, turn);
            const auto other = ours ? turnIn(evidence(), *theirs, at, turn) : std::nullopt;
            return !ours || (other && degreesBetween(*ours, *other) <= m_degrees);
        });
    }

    /// Returns the machines that claim to own the body in any of the ticks.
    std::vector<MachineId> ownersOf(EntityId entity, TickRange ticks) const
    {
        std::vector<MachineId> owners;
        for (const MachineId machine : recording().machineOrder()) {
            if (!recording().hasField(machine, owner.id))
                continue;
            const Samples flags = samplesOf(evidence(), {machine, entity, owner.id}, ticks);
            const auto owns = [&](const Samples::Sample& at) {
                // The last sample of a machine that has stopped says nothing about these ticks.
                return at.slice->get(owner, at.row) == true && (at.tick() >= ticks.first || flags.all.size() > 1);
            };
            if (std::ranges::any_of(flags.all, owns))
                owners.push_back(machine);
        }
        return owners;
    }

    /// Returns the tick at which the drift began. The allowed lag hides a stuck copy for a while, but the copy has been
    /// wrong since the owner moved away from it.
    Tick beginningOf(const EntitySlice& slice, const Drift& drift, Tick noticed) const
    {
        FieldId field = position[0].id;
        if (drift.isTurn)
            field = slice.has(fields::body::yaw.id) ? fields::body::yaw.id : fields::body::rotation[0].id;
        const TickRange lately{noticed - (drift.byAge ? evidence().ticksOf(1)
                                                      : evidence().allowedLag() + evidence().ticksOf(2 * judgedEvery)),
                               noticed};
        Tick began = noticed;
        for (const auto& at : samplesOf(evidence(), {slice.machine(), slice.entity(), field}, lately).all) {
            if (lately.contains(at.tick()))
                began = isAt(*at.slice, at.row, drift.owner, at.tick()) ? noticed : std::min(began, at.tick());
        }
        return began;
    }

    float m_metres = header().tuningNumber(driftMetresKey).value_or(defaultDriftMetres);
    float m_degrees = header().tuningNumber(driftDegreesKey).value_or(defaultDriftDegrees);
    std::map<std::pair<MachineId, EntityId>, Tick> m_next; ///< The first tick at which a copy is judged again.
    std::map<std::pair<MachineId, EntityId>, MachineId> m_owners;
    EpisodeTracker m_episodes{evidence(), EpisodeTracker::Least::OneTick};
};

} // namespace

CheckInfo bodyDrift()
{
    const Explanation explanation{
        .title = "{entity} is in the wrong place on {machine}",
        .meaning =
            "The copy has left the path that the body's owner took, and updates are not bringing it back. Either no "
            "update is sent while the body seems predictable, or the client does not apply the ones that it gets.",
        .fix = "Send the body's state again until it is acknowledged, or at a low rate while it rests, and let every "
               "update correct the copy.",
        .marks = Explanation::Differences,
        .fields = {"body.position.x", "body.position.y", "body.position.z", "body.yaw"}};
    return {"body-drift",
            Severity::Error,
            "A copy stays off the path of the body's owner",
            explanation,
            {},
            {{Need::OnServer, {"body.position", "body.yaw", "body.rotation"}},
             {Need::OnClient, {"body.position", "body.yaw", "body.rotation"}}},
            {"body.position.x", "body.position.z"},
            makeCheck<BodyDrift>,
            true};
}

} // namespace walkerscope::analysis::checks
