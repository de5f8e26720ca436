#include "inspector/analysis/Search.h"

#include "recordings/store/Queries.h"

#include <algorithm>

namespace walkerscope::analysis {

SearchScope SearchScope::everything(const Recording& recording)
{
    return {pickMachines(recording, {}), pickEntities(recording, {})};
}

Scope SearchScope::scopeFor(const Expression& expression, Evaluator& evaluator) const
{
    const bool takesMachines =
        std::ranges::none_of(entities, [&](EntityId entity) { return evaluator.isFor(expression, entity); }) ||
        entities == pickEntities(evaluator.recording(), {});
    return {machines,
            [this, takesMachines](EntityId entity) {
                return entity == noEntity ? takesMachines : std::ranges::binary_search(entities, entity);
            },
            ticks};
}

std::vector<Match> findMatches(Evaluator& evaluator, const Expression& condition, const SearchScope& scope,
                               const Progress& progress)
{
    std::vector<Match> matches;
    std::map<Subject, std::size_t> latest;
    const auto add = [&](Subject subject, TickRange ticks) {
        if (ticks.empty())
            return;
        const auto [place, isFirst] = latest.try_emplace(subject);
        if (!isFirst && matches[place->second].ticks.last + 1 == ticks.first) {
            matches[place->second].ticks.last = ticks.last;
        } else {
            place->second = matches.size();
            matches.push_back({subject.machine, subject.entity, ticks});
        }
    };
    Scope where = scope.scopeFor(condition, evaluator);
    where.onlyWhereItMayHold = true;
    scan(
        evaluator, condition, where,
        [&](const Stride& stride, const Batch& batch) {
            const RowMask lasting = batch.truth().holds;
            const RowMask fleeting =
                stride.chunk ? evaluator.truthOfOverwritten(condition, stride.subject, *stride.chunk).holds : 0;
            for (const int row : Rows(lasting | (fleeting & stride.rows)))
                add(stride.subject,
                    stride.spanOf(row).intersected({0, hasRow(lasting, row) ? maxTick : stride.ticks[row]}));
        },
        progress);
    std::ranges::sort(matches, {}, [&scope](const Match& match) {
        return std::tuple(match.ticks.first, std::ranges::find(scope.machines, match.machine), match.entity == noEntity,
                          match.entity);
    });
    return matches;
}

std::vector<Match> findMatches(const Recording& recording, const Expression& condition, const SearchScope& scope,
                               const Progress& progress)
{
    Evaluator evaluator(recording);
    return findMatches(evaluator, condition, scope, progress);
}

} // namespace walkerscope::analysis
