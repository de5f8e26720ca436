#include "sim/walker/body/Rig.h"

#include "sim/engine/Time.h"
#include "sim/walker/body/Legs.h"

#include <utility>

namespace walkerscope::sim {
namespace {

constexpr float dipDepth = 0.7F;
constexpr float longestTravel = 1.5F;
constexpr float landingKick = 2.5F; ///< Spring speed for each m/s of sink rate.
constexpr float strideLength = 9;   ///< Metres in one cycle of both legs.
constexpr float fullGaitSpeed = 5;
constexpr float gaitChange = 4 * tickSeconds;

} // namespace

Rig::Rig(World& world, EntityId walker, const Tuning& tuning)
    : m_spring(world, walker, tuning.rig.springFrequency, tuning.rig.springDamping)
{
}

void Rig::beforeStep(const Motion& motion, bool grounded, bool dipping, const Tuning& tuning)
{
    if (grounded)
        kick(-landingKick * std::exchange(m_fallSpeed, 0));
    else
        m_fallSpeed = std::max(0.0F, -motion.velocity.y);
    // Even an undamped spring stays within its travel after this kick.
    const float hardestKick = longestTravel * tuning.rig.springFrequency;
    m_spring.drive(dipping ? -dipDepth : 0, std::max(std::exchange(m_kick, 0), -hardestKick));
}

void Rig::afterStep(const Motion& motion, bool grounded)
{
    const float pace = grounded ? motion.velocity.dot(headingOf(motion.root.rotation)) : 0;
    const float gait = std::abs(pace) < 0.01F ? 0 : std::min(1.0F, std::abs(pace) / fullGaitSpeed);
    m_gait = std::clamp(gait, m_gait - gaitChange, m_gait + gaitChange);
    if (gait > 0) {
        m_stride += pace * tickSeconds / strideLength;
        m_stride -= std::floor(m_stride);
    }
}

void Rig::record(State& state) const
{
    state.set(fields::rig::spring, m_spring.travel());
    state.set(fields::rig::stride, m_stride);
    state.set(fields::rig::gait, m_gait);
}

} // namespace walkerscope::sim
