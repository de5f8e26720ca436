#include "inspector/walker/cards/Flight.h"

#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::ui {
namespace {

constexpr Bits ground = toBits(JumpPhase::Ground);

std::optional<double> numberOf(const SampleOf<float>& sample)
{
    return sample.value && std::isfinite(*sample.value) ? std::optional<double>(*sample.value) : std::nullopt;
}

TickRange flightAfterEvent(const Recording& recording, MachineId machine, EntityId walker, Tick tick)
{
    constexpr Tick seconds = 8;
    auto event = lastEvent(recording, machine, walker, walkerEvents.jumpPlayed, tick);
    if (const auto server = recording.server(); server && !event)
        event = lastEvent(recording, *server, walker, walkerEvents.jumpAccepted, tick);
    return event ? TickRange{event->tick, event->tick + seconds * recording.header().tickRate}.intersected(
                       recording.ticks())
                 : TickRange();
}

} // namespace

TickRange Flight::find(const Recording& recording, MachineId machine, EntityId walker, Tick tick)
{
    if (!recording.hasField(machine, fields::jump::phase.id))
        return flightAfterEvent(recording, machine, walker, tick);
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
    return {ticks, readSamples<float>(recording, {machine, walker, fields::body::height.id}, ticks),
            readSamples<float>(recording, {machine, walker, fields::body::velocity[1].id}, ticks)};
}

Flight::Figures Flight::figuresAt(Tick tick) const
{
    Figures figures;
    std::optional<std::size_t> lastAloft;
    for (std::size_t i = 0; i < heights.size() && heights[i].tick <= tick; ++i) {
        const auto height = numberOf(heights[i]);
        if (height > figures.apex) {
            figures.apex = height;
            figures.apexTick = heights[i].tick;
        }
        if (height > 0.1) {
            figures.airTicks += i > 0 ? heights[i].tick - heights[i - 1].tick : 1;
            lastAloft = i;
        }
    }
    const auto climbRate = lastAloft && tick > ticks.last && *lastAloft < climbRates.size()
                               ? numberOf(climbRates[*lastAloft])
                               : std::nullopt;
    if (climbRate)
        figures.landingSpeed = -*climbRate;
    return figures;
}

} // namespace walkerscope::ui
