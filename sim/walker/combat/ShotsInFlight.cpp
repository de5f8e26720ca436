#include "sim/walker/combat/ShotsInFlight.h"

namespace walkerscope::sim {

std::vector<ShotsInFlight::Impact> ShotsInFlight::step(const World& world, float gravity, Tick now)
{
    std::vector<Impact> impacts;
    for (auto& [projectile, rangeLeft] : m_shots) {
        const Vec3 fall = axisY * (projectile.rocket ? 0 : -gravity * tickSeconds);
        const Vec3 stride = (projectile.velocity + fall / 2) * tickSeconds;
        const auto hit = world.cast(projectile.position, projectile.position + stride, projectile.shooter);
        projectile.position += stride * (hit ? hit->fraction : 1);
        projectile.velocity += fall;
        rangeLeft = hit ? 0 : rangeLeft - stride.length();
        if (hit)
            impacts.push_back({projectile, hit->entity});
    }
    std::erase_if(m_shots, [](const Shot& shot) { return shot.rangeLeft <= 0; });
    std::erase_if(m_beams, [now](const auto& entry) { return entry.second <= now; });
    return impacts;
}

bool ShotsInFlight::inFlight(std::uint32_t id) const
{
    return std::ranges::any_of(m_shots, [id](const Shot& shot) { return shot.projectile.id == id; });
}

void ShotsInFlight::record(Frame& frame) const
{
    frame.projectiles.clear();
    for (const Shot& shot : m_shots)
        frame.projectiles.push_back(shot.projectile);
    frame.beams.clear();
    for (const auto& [beam, until] : m_beams)
        frame.beams.push_back(beam);
}

} // namespace walkerscope::sim
