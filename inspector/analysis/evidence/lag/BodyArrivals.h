#pragma once

#include "inspector/analysis/evidence/BodyPath.h"
#include "inspector/analysis/evidence/lag/Observations.h"

namespace walkerscope::analysis {

/// How a copy moved from sample to sample in one slice.
struct BodySteps {
    RowMask moves = 0;     ///< The rows in which it is somewhere else than in the sample before.
    RowMask backward = 0;  ///< Those in which it has moved against the way that the server's body went there.
    RowMask leapsBack = 0; ///< Those in which it has moved backward by more than the allowed drift.
};

/// Matches the movement of one client's copies with the server's paths.
class BodyArrivals {
public:
    explicit BodyArrivals(const Evidence& evidence) : m_evidence(evidence) {}

    BodySteps follow(const EntitySlice& slice, RowMask rows, Observations& observed);
    // See Lag.
    bool isAtRest(const EntitySlice& slice) const;
    void carryOver(const Rest& rest);
    /// Drops what is known of a copy that was removed at the tick, unless it has come back.
    void forget(EntityId entity, Tick tick);

private:
    /// A copy's move from one sample to the next.
    struct Step {
        MachineId machine;
        EntityId entity;
        TickRange ticks;
        Vec3 from;
        Vec3 to;
    };

    struct Track {
        Vec3 point;
        Tick tick = 0;
        Vec3 direction{}; ///< The last step that was not backward.
        Vec3 velocity{};  ///< In metres for each tick, in the last step that was no correction.
        Vec3 examined{};  ///< Where the copy was last looked for on the server's path.
        Tick nextMatch = 0;
        std::optional<Tick> heard{};             ///< The server's tick at which the copy was last found on its path.
        int strays = 0;                          ///< How often it has not been found since.
        bool wasStuck = false;                   ///< It had stood still on the path until it strayed.
        std::optional<std::size_t> correction{}; ///< The correction that the last step was a part of.
    };

    bool isBackward(const Step& step) const;
    std::optional<Delivery> deliveryOf(const Step& step, Track& track) const;
    void followPrediction(const Step& step, Track& track, Observations& observed) const;
    float correctionIn(const Step& step, const Track& track) const;
    bool corrects(const Step& step, const BodyPath& path) const;

    const Evidence& m_evidence;
    std::map<EntityId, Track> m_tracks;
};

} // namespace walkerscope::analysis
