#include "inspector/model/FirstView.h"

#include "recordings/store/Queries.h"

namespace walkerscope::ui {
namespace {

/// A walker whose position is known is a better sight than one that is only named, but not worth a longer wait.
constexpr Tick secondsToAPosition = 10;

struct Sight {
    Tick tick = maxTick;
    MachineId machine = -1;
    WalkerId walker = noWalker;
};

Sight firstWalkerOn(const Recording& recording, MachineId machine)
{
    Sight first;
    const auto look = [&](const Recording::ChunkPtr& chunk) {
        for (const Entity& entity : chunk->directory().entities) {
            const int row = std::countr_zero(entity.present);
            if (entity.id != noWalker && row < chunk->directory().rows() && chunk->ticks()[row] < first.tick &&
                !recording.hasGap(machine, {chunk->ticks()[row], chunk->ticks()[row]}))
                first = {chunk->ticks()[row], machine, entity.id};
        }
        return first.walker == noWalker;
    };
    recording.walk(machine, {.visit = look});
    return first;
}

Sight firstPlacedFrom(const Recording& recording, Sight first)
{
    TickRange ticks{first.tick, first.tick + secondsToAPosition * recording.header().tickRate};
    for (auto walker = recording.walkers().begin(); walker != recording.walkers().end() && !ticks.empty(); ++walker) {
        const auto placed = findTick(
            recording, {first.machine, walker->id, fields::body::position[0].id}, ticks, Direction::Forward,
            [](const Summary& summary) { return summary.has(Summary::hasValues); }, [](Bits) { return true; });
        if (placed) {
            first = {*placed, first.machine, walker->id};
            ticks.last = *placed - 1;
        }
    }
    return first;
}

} // namespace

ViewState firstView(const Recording& recording)
{
    const std::vector<MachineId> machines = recording.machineOrder();
    Sight best;
    for (const MachineId machine : recording.walkers().empty() ? std::vector<MachineId>() : machines) {
        const Sight sight = firstWalkerOn(recording, machine);
        best = sight.tick < best.tick ? sight : best;
        if (best.machine == recording.server())
            break;
    }
    if (best.walker != noWalker) {
        best = firstPlacedFrom(recording, best);
    } else if (const auto earliest = std::ranges::find_if(
                   machines, [&](MachineId machine) { return !recording.machines()[machine].ticks().empty(); });
               earliest != machines.end()) {
        best = {recording.machines()[*earliest].ticks().first, *earliest};
    }

    ViewState view;
    if (best.machine < 0)
        return view;
    view.playhead = best.tick;
    if (best.machine != recording.server().value_or(0))
        view.machine = recording.machines()[best.machine].name;
    if (best.walker != noWalker && best.walker != recording.walkers().front().id)
        view.walker = recording.walkerName(best.walker);
    return view;
}

} // namespace walkerscope::ui
