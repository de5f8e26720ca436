#include "inspector/analysis/checks/DormantSamples.h"
#include "inspector/analysis/checks/Merging.h"
#include "inspector/analysis/checks/general/Checks.h"
#include "inspector/analysis/evidence/BriefDrifts.h"
#include "inspector/analysis/evidence/PoseComparison.h"
#include "inspector/analysis/evidence/lag/Lag.h"
#include "inspector/analysis/evidence/lag/LagLimits.h"

namespace walkerscope::analysis::checks {
namespace {

using fields::body::owner;
using fields::body::position;

// In seconds.
constexpr double judgedEvery = 0.25; ///< The interval between tests. It doubles while there is no drift.
constexpr double mustStay = 1;
constexpr double smoothing = 0.5; ///< How long a copy may trail the update that it has applied.

// One short-lived body that ends off its path may have bounced otherwise on the client. This many, and one in ten of
// their kind, have a common cause.
constexpr std::size_t fewestStrays = 3;
constexpr std::size_t straysAmong = 10;

class BodyDrift : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        if (slice.entity() == noEntity && !std::exchange(m_areOwnersFinal, recording().index().finished))
            findPossibleOwners();
        const bool isRealClient = evidence().measuresLag() && !evidence().isServer(slice.machine());
        if (isRealClient && slice.entity() == noEntity)
            judgeShortLives(slice.machine(), slice.tick(std::bit_width(rows) - 1));
        if (!slice.has(position[0].id) && !slice.has(fields::body::yaw.id) && !slice.has(fields::body::rotation[0].id))
            return;
        for (const int row : Rows(isRealClient ? evidence().lag().steps().leapsBack : 0))
            judgeLeapBack(slice, row);
        const RowMask posed = rowsPosed(slice);
        const RowMask owned = rowsOwned(slice);
        Truth drifts{.fails = owned};
        std::map<int, Comparison> found;
        Tick& next = m_next[{slice.machine(), slice.entity()}];
        for (const int row : Rows(rows & posed & ~owned)) {
            if (slice.tick(row) < next)
                continue;
            next = slice.tick(row) + evidence().ticksOf(judgedEvery);
            auto comparison = compare(slice, row);
            if (!comparison)
                continue;
            std::ranges::for_each(comparison->drift.compared, [this](const char* field) { noteJudged(field); });
            if (comparison->drift.text.empty()) {
                if (mayOnlyCrossPath(slice, row))
                    continue;
                countJudged();
                drifts.fails |= RowMask{1} << row;
                next += evidence().ticksOf(judgedEvery);
            } else {
                drifts.holds |= RowMask{1} << row;
                found.emplace(row, std::move(*comparison));
                if (slice.get(fields::body::predicted, row) == true)
                    m_lastOff[{slice.machine(), slice.entity()}] = slice.tick(row);
            }
        }
        const auto mustLast = [&](int row) { return mustLastFor(found.at(row).drift); };
        const auto observe = [&](const EpisodeTracker::Moment& moment) {
            if (moment.kind == EpisodeTracker::Moment::Begins)
                moment.tag = reportDrift(slice, moment.onset, found.at(moment.onset.row));
            else if (moment.kind == EpisodeTracker::Moment::GoesOn)
                goOn(suspicion(moment.tag), slice, moment.onset, found.at(moment.onset.row));
            else
                suspicion(moment.tag).healedAt = slice.tick(moment.onset.row);
        };
        m_episodes.follow(slice, rows, drifts, 0, std::cref(mustLast), std::cref(observe));
    }

    std::optional<int> casesAtRest(const EntitySlice& slice, int row) override
    {
        m_scheduleAtRest.reset();
        if (m_episodes.isOpen(slice))
            return std::nullopt;
        if (!hasRow(rowsPosed(slice) & ~rowsOwned(slice), row))
            return 0;
        const Tick tick = slice.tick(row);
        const Tick received = allTicks.clamp(slice.get(fields::net::snapshotTick, row).value_or(tick));
        const auto server = recording().server();
        const PoseComparison pose(evidence(), slice, row);
        const Tick interval = evidence().ticksOf(judgedEvery);
        if (server && slice.machine() != server && !evidence().reportsEverything() && received <= tick &&
            !slice.has(fields::body::updateAge.id) && pose.isAt(*server, received)) {
            m_scheduleAtRest = {.interval = 2 * interval, .isCase = true};
            std::ranges::for_each(pose.parts(), [this](const char* field) { noteJudged(field); });
        } else if (hasNoSource(slice, row)) {
            m_scheduleAtRest = {.interval = interval};
        }
        return m_scheduleAtRest ? std::optional(0) : std::nullopt;
    }

    void onDormant(const EntitySlice& slice) override
    {
        if (!m_scheduleAtRest)
            return;
        m_scheduleAtRest->next = m_next[{slice.machine(), slice.entity()}];
        m_dormant[slice.machine()].add(slice.entity(), *m_scheduleAtRest);
    }

    void onSkipped(const EntitySlice& own, RowMask rows) override
    {
        countJudged(m_dormant[own.machine()].pass(own, rows));
    }

    void onWoken(const Rest& rest) override
    {
        if (const auto next = m_dormant[rest.machine].remove(rest.entity))
            m_next[{rest.machine, rest.entity}] = *next;
    }

private:
    using Stage = Suspicion::Stage;

    /// A copy's drift in one row, and what it was measured against.
    struct Comparison {
        Drift drift;
        std::vector<MachineId> sources{};
        TickRange ticks{};
        bool byAge = false;
    };

    void findPossibleOwners()
    {
        m_mayOwn.clear();
        std::ranges::copy_if(recording().machineOrder(), std::back_inserter(m_mayOwn),
                             [this](MachineId machine) { return recording().hasField(machine, owner.id); });
    }

    Tick mustLastFor(const Drift& drift) const { return drift.longestStep + evidence().ticksOf(mustStay) - 2; }

    RowMask rowsPosed(const EntitySlice& slice) const
    {
        return backed(slice, {position[0].id}) | backed(slice, {fields::body::yaw.id}) |
               backed(slice, {fields::body::rotation[0].id});
    }

    /// Returns whether compare() can say nothing of a copy for as long as it rests, since no other machine moves it.
    bool hasNoSource(const EntitySlice& slice, int row) const
    {
        const auto server = recording().server();
        if (!server)
            return true;
        const bool othersMayOwn = std::ranges::count(m_mayOwn, slice.machine()) < std::ssize(m_mayOwn);
        if (slice.machine() != server)
            return !othersMayOwn && recording().index().finished && !recording().hasEntity(*server, slice.entity());
        if (!othersMayOwn)
            return true;
        const Tick tick = slice.tick(row);
        return !slice.has(fields::body::updateAge.id) && !slice.has(fields::net::snapshotTick.id) &&
               ownersOf(slice.entity(), {tick - evidence().allowedLag(), tick + evidence().allowedSkew()}).empty();
    }

    /// Returns nothing if the owner's path is not known.
    std::optional<Comparison> compare(const EntitySlice& slice, int row)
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
        const PoseComparison pose(evidence(), slice, row);
        const Tick then = std::max<Tick>(sent, 0);
        MachineId& likely = m_owners.try_emplace({slice.machine(), slice.entity()}, *server).first->second;
        const auto isAtPoseOn = [&](MachineId machine) {
            return machine != slice.machine() && pose.isAt(machine, then);
        };
        const EntitySlice* owners = evidence().sliceAt(likely, slice.entity(), then);
        const bool stillOwns = owners && owners->get(owner, owners->chunk().rowAt(then)) == true;
        if ((stillOwns && likely != server && isAtPoseOn(likely)) || isAtPoseOn(*server))
            return Comparison{{.compared = pose.parts()}};

        const Tick skew = evidence().allowedSkew();
        TickRange ticks{sent - (age ? evidence().ticksOf(smoothing) + skew : evidence().allowedLag()), tick + skew};
        std::vector<MachineId> sources = ownersOf(slice.entity(), ticks);
        if (!sources.empty())
            likely = sources.back();
        if (std::ranges::count(sources, slice.machine()) > 0 || (sources.empty() && slice.machine() == server))
            return std::nullopt;
        if (!age && !evidence().hasHardLimit())
            ticks.first = sent - evidence().ticksOf(lagLimits::longestSkip);
        // A client that is ahead on the path may predict or own the body without saying so, or have a slow clock.
        if (slice.get(fields::body::predicted, row) == true && !evidence().hasHardLimit())
            ticks.last += evidence().ticksOf(lagLimits::late);
        else if (slice.machine() != server && !evidence().reportsEverything())
            ticks.last += evidence().allowedLag();
        // Clients follow the server, so a server that is off is one finding, not one for each client.
        if (slice.machine() != server && std::ranges::count(sources, *server) == 0)
            sources.push_back(*server);
        auto drift = pose.driftFrom(sources, ticks);
        if (!drift)
            return std::nullopt;
        return Comparison{std::move(*drift), std::move(sources), ticks, age.has_value()};
    }

    /// A predicted copy is compared with seconds of the path, so one that is never corrected passes near it now and
    /// then, above all around a leap. A correction puts it right on the path, and not beyond a leap that is yet to
    /// come.
    bool mayOnlyCrossPath(const EntitySlice& slice, int row)
    {
        const auto off = m_lastOff.find({slice.machine(), slice.entity()});
        if (off == m_lastOff.end())
            return false;
        const Tick tick = slice.tick(row);
        const Tick reach = evidence().ticksOf(lagLimits::longestSkip);
        if (const auto point = positionIn(evidence(), slice, row)) {
            const BodyPath path(evidence(), *recording().server(), slice.entity(), {tick - reach, tick + reach});
            const NearestPose nearest = path.nearest(*point, BodyPath::Leaps::LeftOut);
            const bool isOnPath = nearest.distance <= onPathShare * evidence().driftMetres() &&
                                  nearest.tick < path.leapAfter(tick).value_or(maxTick);
            if (!isOnPath && (tick - off->second <= reach || path.hasLeap()))
                return true;
        }
        m_lastOff.erase(off);
        return false;
    }

    /// Tells whether a copy that is off the recent path is on an older part of it.
    Stage stageOf(const EntitySlice& slice, EpisodeTracker::Onset onset, const Comparison& comparison) const
    {
        const Tick tick = slice.tick(onset.row);
        const Stage wrong{Stage::Wrong, tick, tick, mustLastFor(comparison.drift)};
        if (comparison.byAge || comparison.drift.isAtKnownMoment || evidence().hasHardLimit())
            return wrong;
        const PoseComparison pose(evidence(), slice, onset.row);
        const Tick lastInStep = onset.tick - evidence().ticksOf(lagLimits::longestSkip);
        const Tick lately = tick - evidence().allowedLag();
        const auto recent = pose.driftFrom(comparison.sources, {lately, comparison.ticks.last});
        if (!recent || recent->text.empty())
            return {Stage::Late, std::max(lastInStep, lately), tick, comparison.drift.longestStep};
        // The copy was on the path when the episode began, so no part from before can be the one that it shows.
        const Tick earliest =
            std::max(onset.tick - evidence().allowedLag(), tick - evidence().ticksOf(lagLimits::history));
        const auto older = pose.driftFrom(comparison.sources, {earliest, lately});
        if (!older || !older->text.empty())
            return wrong;
        return {Stage::Late, std::max(lastInStep, older->nearestTick), tick, comparison.drift.longestStep};
    }

    void goOn(Suspicion& own, const EntitySlice& slice, EpisodeTracker::Onset onset, const Comparison& comparison) const
    {
        const Tick tick = slice.tick(onset.row);
        const Stage& stage = own.stages.back();
        // Searching a long path is slow, and no lag explains a drift that has been wrong for this long.
        const Tick longest = evidence().ticksOf(lagLimits::longestBlock);
        if (stage.nature == Stage::Wrong && tick - stage.since > longest)
            own.goOn(tick);
        else if (tick - onset.tick < longest || tick - stage.lastSeen > longest / 4)
            own.goOn(stageOf(slice, onset, comparison));
        own.lastSeen = tick;
    }

    std::size_t reportDrift(const EntitySlice& slice, EpisodeTracker::Onset onset, const Comparison& comparison)
    {
        const Drift& drift = comparison.drift;
        const Tick began = beginningOf(slice, comparison, onset.tick);
        const std::string source =
            evidence().isServer(drift.owner) ? "the server" : evidence().machineName(drift.owner);
        Finding& finding = report(slice.machine(), slice.entity(), began,
                                  "{entity} is {0} off on {machine}, compared with its path on {1} {2}.", drift.text,
                                  source, periodOf(comparison));
        finding.event = latestOf(slice, {commonEvents.streamIn, commonEvents.ownershipLost}, began);
        if (drift.isTurn)
            finding.fields = {partOf(slice.has(fields::body::yaw.id) ? Turn::Yaw : Turn::Rotation)};
        Stage stage = stageOf(slice, onset, comparison);
        stage.since = stage.nature == Stage::Wrong ? onset.tick : stage.since;
        // The server's copy follows a client, so that client's link may explain it.
        return suspect({.client = evidence().isServer(slice.machine()) ? drift.owner : slice.machine(),
                        .entity = slice.entity(),
                        .sort = {Sort::Body},
                        .patience = evidence().allowedLag(),
                        .stages = {stage},
                        .isPredicted = slice.get(fields::body::predicted, onset.row) == true});
    }

    std::string periodOf(const Comparison& comparison) const
    {
        if (comparison.byAge)
            return "since the copy's last update";
        if (comparison.drift.isAtKnownMoment)
            return "where it passed the copy's position";
        if (evidence().hasHardLimit())
            return "within the allowed lag of " + secondsText(evidence().allowedLag());
        return "in the last " + secondsText(evidence().ticksOf(lagLimits::longestSkip));
    }

    void judgeLeapBack(const EntitySlice& slice, int row)
    {
        const auto slide = slideAfter(evidence(), slice, row);
        if (!slide)
            return;
        report(
            slice.machine(), slice.entity(), slide->ticks.first,
            "{entity} goes back on {machine} after its teleport, and passes up to {0} m from anywhere that the server "
            "had it.",
            formatNumber(slide->metres, 1));
        suspect({.client = slice.machine(),
                 .entity = slice.entity(),
                 .sort = {Sort::Body},
                 .stages = {{Stage::Wrong, slide->ticks.first, slide->ticks.last}},
                 .healedAt = slide->ticks.last + 1});
    }

    /// Judges the client's copies of the short-lived entities that the server has deleted up to the tick.
    void judgeShortLives(MachineId client, Tick reached)
    {
        const std::vector<PresenceChange>& changes = evidence().lives().changes();
        for (std::size_t& next = m_nextChange[client]; next < changes.size() && changes[next].tick <= reached; ++next) {
            const auto [tick, entity, appears, isSeen] = changes[next];
            if (appears || !evidence().clockIsRight(client, {tick - 1, tick}))
                continue;
            const Lives::Life& life = *evidence().lives().at(entity, tick - 1);
            const auto drift = driftAtEndOf(evidence(), client, entity, life);
            if (!drift)
                continue;
            const std::size_t ofKind = ++m_shortLives[{client, std::string(recording().kindOf(entity))}];
            if (drift->metres <= evidence().driftMetres()) {
                countJudged();
                continue;
            }
            report(client, entity, drift->ticks.first,
                   "{entity} ends {0} m off on {machine}, compared with its path on the server.",
                   formatNumber(drift->metres, 1));
            suspect({.client = client,
                     .entity = entity,
                     .sort = {Sort::Body},
                     .stages = {{Stage::Wrong, drift->ticks.first, drift->ticks.last}},
                     .fewestAlike = std::max(fewestStrays, ofKind / straysAmong)});
        }
    }

    /// Returns the machines that claim to own the body in any of the ticks.
    std::vector<MachineId> ownersOf(EntityId entity, TickRange ticks) const
    {
        std::vector<MachineId> owners;
        for (const MachineId machine : m_mayOwn) {
            const Samples flags = samplesOf(evidence(), {machine, entity, owner.id}, ticks);
            const auto owns = [&](const Samples::Sample& at) {
                // The last sample of a machine that has stopped says nothing about these ticks.
                return hasRow(rowsOwned(*at.slice), at.row) && (at.tick() >= ticks.first || flags.all.size() > 1);
            };
            if (std::ranges::any_of(flags.all, owns))
                owners.push_back(machine);
        }
        return owners;
    }

    /// Returns the tick at which the drift began. The allowed lag hides a stuck copy for a while, but the copy has been
    /// wrong since the owner moved away from it.
    Tick beginningOf(const EntitySlice& slice, const Comparison& comparison, Tick noticed) const
    {
        const Drift& drift = comparison.drift;
        FieldId field = position[0].id;
        if (drift.isTurn)
            field = slice.has(fields::body::yaw.id) ? fields::body::yaw.id : fields::body::rotation[0].id;
        const TickRange lately{noticed - (comparison.byAge
                                              ? evidence().ticksOf(1)
                                              : evidence().allowedLag() + evidence().ticksOf(2 * judgedEvery)),
                               noticed};
        Tick began = noticed;
        for (const auto& at : samplesOf(evidence(), {slice.machine(), slice.entity(), field}, lately).all) {
            if (!lately.contains(at.tick()))
                continue;
            const PoseComparison pose(evidence(), *at.slice, at.row);
            // A copy that predicts the body is right while it is a little ahead on the path.
            const auto isAhead = [&] {
                const auto ahead =
                    pose.driftFrom({drift.owner}, {at.tick(), at.tick() + evidence().ticksOf(lagLimits::late)});
                return ahead && ahead->text.empty();
            };
            const bool isRight = pose.isAt(drift.owner, at.tick()) || (evidence().measuresLag() && isAhead());
            began = isRight ? noticed : std::min(began, at.tick());
        }
        return began;
    }

    std::map<MachineId, std::size_t> m_nextChange; ///< For each client, the next of the server's changes to judge.
    std::map<std::pair<MachineId, std::string>, std::size_t> m_shortLives; ///< How many were judged, by kind.
    std::map<std::pair<MachineId, EntityId>, Tick> m_next; ///< The first tick at which a copy is judged again.
    /// When a predicted copy was last off the path, until it is back on it.
    std::map<std::pair<MachineId, EntityId>, Tick> m_lastOff;
    std::map<MachineId, DormantSamples> m_dormant;
    std::optional<DormantSamples::Schedule> m_scheduleAtRest; ///< From the last casesAtRest(), without its next tick.
    std::map<std::pair<MachineId, EntityId>, MachineId> m_owners;
    std::vector<MachineId> m_mayOwn; ///< The machines that record `body.owner`.
    bool m_areOwnersFinal = false;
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
    return {.name = "body-drift",
            .severity = Severity::Error,
            .summary = "A copy stays off the path of the body's owner",
            .explanation = explanation,
            .needs = {{Need::OnServer, {"body.position", "body.yaw", "body.rotation"}},
                      {Need::OnClient, {"body.position", "body.yaw", "body.rotation"}}},
            .plots = {"body.position.x", "body.position.z"},
            .make = makeCheck<BodyDrift>,
            .comparesMachines = true,
            .fewestMerged = manyFindings};
}

} // namespace walkerscope::analysis::checks
