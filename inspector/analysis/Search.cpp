#include "inspector/analysis/Search.h"

#include "recordings/export/Export.h"
#include "recordings/store/LogKeys.h"

namespace walkerscope::analysis {
namespace {

std::vector<TickRange> ticksWhere(const Recording& recording, const Condition& condition, MachineId machine,
                                  EntityId entity, TickRange range, const Progress& progress)
{
    const TickRange wanted = range.intersected(recording.ticks());
    // The values at the first tick may be from a frame before it.
    if (const auto chunk = recording.chunkAt(machine, range.first))
        range.first = chunk->ticks()[chunk->rowAt(range.first)];
    if (const EntityInfo* info = recording.entity(entity))
        range = range.intersected({info->ticks.first, info->ticks.last + 1});
    std::vector<TickRange> found;
    const auto visit = [&](const Recording::ChunkPtr& chunk) {
        progress.report(chunk->ticks().front(), recording.ticks());
        const EntitySlice slice(chunk, machine, entity);
        const EntitySlice own(chunk, machine, noEntity);
        const RowMask lasting = condition.evaluate(slice, own).holds;
        const RowMask fleeting = evaluateOverwritten(condition, recording, slice, own).holds;
        for (const int row : Rows((lasting | fleeting) & chunk->rowsIn(range))) {
            const Tick tick = slice.tick(row);
            const Tick last = hasRow(lasting, row) ? holdsUntil(recording, machine, *chunk, row, wanted.last) : tick;
            const TickRange ticks = TickRange{tick, std::max(tick, last)}.intersected(wanted);
            if (!found.empty() && found.back().last + 1 == ticks.first && !ticks.empty())
                found.back().last = ticks.last;
            else if (!ticks.empty())
                found.push_back(ticks);
        }
        return true;
    };
    const auto overwritten = eventCountField(recording, commonEvents.logOverwritten, entity);
    const auto choose = [&](const Node& node) {
        RowMask children = condition.possibilities(node, entity).holds;
        const std::vector<Summary> counts = overwritten ? node.summaries(entity, *overwritten) : std::vector<Summary>();
        return children |
               rowsWhere(firstRows(std::ssize(counts)), [&](int child) { return counts[child].total() > 0; });
    };
    recording.walk(machine, {.ticks = range, .choose = choose, .visit = visit});
    return found;
}

} // namespace

SearchScope SearchScope::everything(const Recording& recording)
{
    return {pickMachines(recording, {}), pickEntities(recording, {})};
}

std::vector<Match> findMatches(const Recording& recording, const Condition& condition, const SearchScope& scope,
                               const Progress& progress)
{
    std::vector<std::pair<EntityId, Condition>> subjects;
    for (const EntityId entity : scope.entities) {
        if (auto bound = conditionFor(condition, recording, entity))
            subjects.emplace_back(entity, std::move(*bound));
    }
    const bool takesMachine = subjects.empty() || scope.entities == pickEntities(recording, {});
    if (auto bound = takesMachine ? conditionFor(condition, recording, noEntity) : std::nullopt)
        subjects.emplace_back(noEntity, std::move(*bound));

    std::vector<Match> matches;
    double done = 0;
    const auto total = static_cast<double>(scope.machines.size() * subjects.size());
    for (const MachineId machine : scope.machines) {
        for (const auto& [entity, bound] : subjects) {
            const Progress part = progress.part(done / total, (done + 1) / total);
            for (const TickRange ticks : ticksWhere(recording, bound, machine, entity, scope.ticks, part))
                matches.push_back({machine, entity, ticks});
            ++done;
        }
    }
    std::ranges::stable_sort(matches, {}, [](const Match& match) { return match.ticks.first; });
    return matches;
}

} // namespace walkerscope::analysis
