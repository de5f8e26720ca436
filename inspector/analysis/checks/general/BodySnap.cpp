#include "inspector/analysis/checks/general/Checks.h"
#include "inspector/analysis/evidence/Samples.h"
#include "inspector/analysis/questions/Traffic.h"
#include "protocol/model/CommonEvents.h"
#include "protocol/model/Tolerances.h"

#include <cmath>

namespace walkerscope::analysis::checks {

namespace {

/// In metres. A shorter step from one frame to the next is never examined.
constexpr float plainStep = 0.5F;
/// A copy may move this many times faster than its speed to catch up, without a finding.
constexpr float catchingUp = 2;

class BodySnap : public Check {
public:
    using Check::Check;

    void inspect(const EntitySlice& slice, RowMask rows) override
    {
        const auto& position = fields::body::position;
        if (!slice.has(position[0].id))
            return;
        const auto key = std::pair(slice.machine(), slice.entity());
        // The server moves a body, unless `body.owner` says otherwise.
        const RowMask follows = evidence().isServer(slice.machine())
                                    ? slice.where(fields::body::owner, std::logical_not())
                                    : ~slice.where(fields::body::owner, std::identity());
        const RowMask followed = rows & follows & slice.present();
        const RowMask placed = followed & backed(slice, {position[0].id, position[1].id, position[2].id});
        if (placed == 0) {
            if (followed != rows)
                m_tracks.erase(key);
            return;
        }
        const std::array<const Column*, 3> axes{&slice[position[0].id], &slice[position[1].id], &slice[position[2].id]};
        const bool hasGap = recording().hasGap(slice.machine(), {m_tracks[key].tick, slice.chunk().ticks().back()});
        Track& track = m_tracks[key];
        for (const int row : Rows(placed | (rows & ~followed))) {
            if (!hasRow(placed, row)) {
                track = {};
                continue;
            }
            const Vec3 place{axes[0]->as<float>(row), axes[1]->as<float>(row), axes[2]->as<float>(row)};
            const Vec3 step = place - track.place;
            const bool goesOn =
                track.tick >= 0 && !(hasGap && recording().hasGap(slice.machine(), {track.tick, slice.tick(row)}));
            if (goesOn && step.dot(step) > plainStep * plainStep) {
                weigh(slice, row, track, place);
            } else {
                track.leap.reset();
                countJudged(goesOn ? 1 : 0);
            }
            track.place = place;
            track.tick = slice.tick(row);
        }
        if (track.tick < 0)
            m_tracks.erase(key);
    }

private:
    /// Consecutive steps that are too long.
    struct Leap {
        Vec3 from;
        Tick since = 0;
        float excess = 0; ///< The metres that the body's speed does not explain.
        std::optional<std::size_t> note{};
    };
    struct Track {
        Vec3 place;
        Tick tick = -1;
        std::optional<Leap> leap;
    };

    /// Returns the machine that this copy follows: the server, or for the server the client that owns the body.
    std::optional<MachineId> sourceOf(const EntitySlice& slice, Tick tick) const
    {
        if (!evidence().isServer(slice.machine()))
            return recording().server();
        for (const MachineId machine : recording().machineOrder()) {
            if (recording().valueAt({machine, slice.entity(), fields::body::owner.id}, tick) == Value(true))
                return machine;
        }
        return std::nullopt;
    }

    /// Returns the body's highest speed between two samples on the source machine, within the ticks.
    std::optional<float> speedOn(MachineId source, EntityId entity, TickRange ticks) const
    {
        std::optional<float> fastest;
        const Samples samples = samplesOf(evidence(), {source, entity, fields::body::position[0].id}, ticks);
        for (std::size_t i = 1; i < samples.all.size(); ++i) {
            const auto from = samples.all[i - 1].slice->get(fields::body::position, samples.all[i - 1].row);
            const auto to = samples.all[i].slice->get(fields::body::position, samples.all[i].row);
            if (from && to)
                fastest = std::max(fastest.value_or(0), (*to - *from).length() / secondsOf(samples.all[i].tick() -
                                                                                           samples.all[i - 1].tick()));
        }
        return fastest;
    }

    float secondsOf(Tick ticks) const { return static_cast<float>(ticks) / static_cast<float>(header().tickRate); }

    void weigh(const EntitySlice& slice, int row, Track& track, Vec3 place)
    {
        const Tick tick = slice.tick(row);
        const float step = (place - track.place).length();
        std::optional<float> speed;
        if (const auto velocity = slice.get(fields::body::velocity, row)) {
            speed = std::max(velocity->length(),
                             slice.get(fields::body::velocity, std::max(row - 1, 0)).value_or(Vec3()).length());
        } else if (const auto source = sourceOf(slice, tick)) {
            // Fast path: a body that moves steadily is no faster than its source was a moment ago.
            speed = speedOn(*source, slice.entity(), {track.tick - 1, tick});
            if (speed.value_or(0) * catchingUp * secondsOf(tick - track.tick) < step)
                speed = speedOn(*source, slice.entity(),
                                {track.tick - evidence().allowedLag(), tick + evidence().allowedSkew()});
        }
        const float excess = speed ? step - *speed * catchingUp * secondsOf(tick - track.tick) : NAN;
        countJudged(std::isfinite(excess) ? 1 : 0);
        if (!std::isfinite(excess) || excess <= 0) {
            track.leap.reset();
            return;
        }
        Leap& leap = track.leap ? *track.leap : track.leap.emplace(Leap{track.place, track.tick});
        leap.excess += excess;
        if (leap.excess <= m_metres)
            return;
        if (!leap.note) {
            leap.note = findings().size();
            report(slice.machine(), slice.entity(), leap.since + 1, "");
        }
        finding(*leap.note).message = fmt::format(
            "{} leaps {} m in {} on {}, at a speed of {} m/s{}.", recording().entityName(slice.entity()),
            formatNumber((place - leap.from).length(), 1), counted(tick - leap.since, "tick"),
            evidence().machineName(slice.machine()), formatNumber(speed.value_or(0), 1), reasonFor(slice, leap));
    }

    std::string reasonFor(const EntitySlice& slice, const Leap& leap) const
    {
        const TickRange lately{leap.since - evidence().ticksOf(0.5), leap.since + 1};
        if (evidence().lastEvent(slice.machine(), slice.entity(), commonEvents.ownershipLost, lately))
            return ": it had just given up the physics";
        // The age drops when the update that causes the snap arrives, so look for the peak age.
        Tick age = 0;
        Tick when = leap.since;
        for (const auto& at :
             samplesOf(evidence(), {slice.machine(), slice.entity(), fields::body::updateAge.id}, lately).all) {
            const Tick own = allTicks.clamp(at.slice->get(fields::body::updateAge, at.row).value_or(0));
            if (lately.contains(at.tick()) && own >= age)
                std::tie(age, when) = std::pair(own, at.tick());
        }
        const auto source = sourceOf(slice, when);
        if (!source)
            return {};
        const bool onServer = evidence().isServer(slice.machine());
        const MachineId client = onServer ? *source : slice.machine();
        const Channel& channel = onServer ? channels::bodies : channels::snapshots;
        const auto sent = riseOf(recording(), client, channel.sent, {when - age + 1, when});
        const auto lost = riseOf(recording(), client, channel.lost, {when - age + 1, when});
        const std::string stale = fmt::format(": its last update was {} old", secondsText(age));
        if (sent && lost && *lost > 1 && 2 * *lost >= *sent)
            return fmt::format("{}, since {} of {} {} {} were lost", stale, *lost, counted(*sent, channel.packet),
                               onServer ? "from" : "to", evidence().machineName(client));
        const float sourcesSpeed =
            speedOn(*source, slice.entity(), {leap.since - evidence().allowedLag(), leap.since + 1}).value_or(0);
        if (sourcesSpeed * secondsOf(1) > std::max(plainStep, leap.excess / 4))
            return fmt::format(": it leapt on {} first",
                               evidence().isServer(*source) ? "the server" : evidence().machineName(*source));
        return age > evidence().ticksOf(0.25) ? stale : "";
    }

    float m_metres = header().tuningNumber(driftMetresKey).value_or(defaultDriftMetres);
    std::map<std::pair<MachineId, EntityId>, Track> m_tracks;
};

} // namespace

CheckInfo bodySnap()
{
    return {"body-snap",
            Severity::Note,
            "A copy leaps further than its speed explains",
            {},
            {{Need::OnClient, {"body.position"}}},
            {"body.updateAge", "body.position.x", "body.position.z"},
            makeCheck<BodySnap>};
}

} // namespace walkerscope::analysis::checks
