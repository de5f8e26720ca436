#include "inspector/analysis/Search.h"

#include "recordings/Export.h"

namespace walkerscope::analysis {

SearchScope SearchScope::everything(const Recording& recording)
{
    return {pickMachines(recording, {}), pickWalkers(recording, {})};
}

std::vector<Match> findMatches(const Recording& recording, const Condition& condition, const SearchScope& scope,
                               const Progress& progress)
{
    const Evidence evidence(recording);
    const std::vector<WalkerId> walkers = condition.isAboutWalkers() ? scope.walkers : std::vector{noWalker};
    std::vector<Match> matches;
    double done = 0;
    const auto total = static_cast<double>(scope.machines.size() * walkers.size());
    for (const MachineId machine : scope.machines) {
        for (const WalkerId walker : walkers) {
            const Progress part = progress.part(done / total, (done + 1) / total);
            const std::size_t earlier = matches.size();
            const auto visit = [&](const Recording::ChunkPtr& chunk) {
                part.report(chunk->ticks().front(), recording.ticks());
                const Sheet sheet(chunk, machine, walker);
                const Truth truth = condition.evaluate(sheet, Sheet(chunk, machine, noWalker));
                for (const int row : Rows(truth.holds & chunk->rowsIn(scope.ticks))) {
                    if (matches.size() > earlier && matches.back().ticks.last == evidence.tickBefore(sheet, row))
                        matches.back().ticks.last = sheet.tick(row);
                    else
                        matches.push_back({machine, walker, {sheet.tick(row), sheet.tick(row)}});
                }
                return true;
            };
            const auto choose = [&](const Node& node) { return condition.possibilities(node, walker).holds; };
            recording.walk(machine, {.ticks = scope.ticks, .choose = choose, .visit = visit});
            ++done;
        }
    }
    std::ranges::stable_sort(matches, {}, [](const Match& match) { return match.ticks.first; });
    return matches;
}

} // namespace walkerscope::analysis
