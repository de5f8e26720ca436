#include "inspector/walker/cards/Flight.h"

namespace walkerscope::ui {
namespace {

constexpr Bits ground = toBits(JumpPhase::Ground);

std::optional<double> numberOf(const SampleOf<float>& sample)
{
    return sample.value && std::isfinite(*sample.value) ? std::optional<double>(*sample.value) : std::nullopt;
}

} // namespace

TickRange Flight::find(const Recording& recording, MachineId machine, EntityId walker, Tick tick)
{
    const Series phase{machine, walker, fields::jump::phase.id};
    const auto latest = findTick(
        recording, phase, {0, tick}, Direction::Backward,
        [](const Summary& summary) { return summary.has(Summary::hasValues) && summary.max != ground; },
        [](Bits bits) { return bits != ground; });
    if (!latest)
        return {};
    // On a machine that does not own the body, the phase is briefly Ground between the dip and the lift-off.
    const Tick pause = recording.header().tickRate / 2;
    const Tick longest = 15 * Tick{recording.header().tickRate};
    TickRange flight;
    for (const Stretch& stretch : readStretches(recording, phase, {*latest - longest, *latest + longest}, 1)) {
        if (!stretch.summary.has(Summary::hasValues) || stretch.summary.min == ground)
            continue;
        const bool apart = flight.empty() || stretch.ticks.first > flight.last + pause;
        if (apart && stretch.ticks.first > *latest)
            break;
        flight = apart ? stretch.ticks : flight.united(stretch.ticks);
    }
    return flight;
}

Flight Flight::read(const Recording& recording, MachineId machine, EntityId walker, TickRange ticks)
{
    Flight flight{ticks, readStretches(recording, {machine, walker, fields::jump::phase.id}, ticks, 1)};
    std::vector<MachineId> machines = recording.machineOrder();
    std::ranges::stable_partition(machines, [machine](MachineId other) { return other != machine; });
    for (const MachineId other : machines) {
        flight.tracks.push_back({other, readSamples<float>(recording, {other, walker, fields::body::height.id}, ticks),
                                 readSamples<float>(recording, {other, walker, fields::body::velocity[1].id}, ticks)});
    }
    return flight;
}

Flight::Figures Flight::figuresAt(Tick tick) const
{
    Figures figures;
    if (tracks.empty())
        return figures;
    const Track& own = tracks.back();
    std::optional<std::size_t> lastAloft;
    for (std::size_t i = 0; i < own.heights.size() && own.heights[i].tick <= tick; ++i) {
        const auto height = numberOf(own.heights[i]);
        figures.apex = std::max(figures.apex, height);
        if (height > 0.1) {
            figures.airTicks += i > 0 ? own.heights[i].tick - own.heights[i - 1].tick : 1;
            lastAloft = i;
        }
    }
    const auto climbRate = lastAloft && tick > ticks.last && *lastAloft < own.climbRates.size()
                               ? numberOf(own.climbRates[*lastAloft])
                               : std::nullopt;
    if (climbRate)
        figures.landingSpeed = -*climbRate;
    return figures;
}

} // namespace walkerscope::ui
