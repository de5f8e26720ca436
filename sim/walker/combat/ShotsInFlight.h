#pragma once

#include "sim/physics/World.h"
#include "sim/walker/replication/Link.h"

namespace walkerscope::sim {

/// The projectiles in flight and the visible beams on one machine. Only the server's do damage.
class ShotsInFlight {
public:
    struct Impact {
        Projectile projectile; ///< At the point of impact.
        EntityId walker;       ///< noEntity for the terrain.
    };

    void add(const Shot& shot) { m_shots.push_back(shot); }
    void add(const Beam& beam, Tick until) { m_beams.emplace_back(beam, until); }

    /// Advances all shots by one tick and returns the impacts. Gravity affects shells but not rockets.
    std::vector<Impact> step(const World& world, float gravity, Tick now);
    bool inFlight(std::uint32_t id) const;
    void record(Frame& frame) const;

private:
    std::vector<Shot> m_shots;
    std::vector<std::pair<Beam, Tick>> m_beams;
};

} // namespace walkerscope::sim
