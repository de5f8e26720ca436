#include "inspector/analysis/questions/Search.h"

#include "recordings/store/MachineShares.h"
#include "recordings/store/Parallel.h"
#include "recordings/store/Queries.h"

#include <algorithm>

namespace walkerscope::analysis {
namespace {

void putInOrder(std::vector<Match>& matches, const SearchScope& scope)
{
    std::ranges::sort(matches, {}, [&scope](const Match& match) {
        return std::tuple(match.ticks.first, std::ranges::find(scope.machines, match.machine), match.entity == noEntity,
                          match.entity);
    });
}

/// Searches with the machines divided among threads. Returns nothing if a thread met damage.
std::optional<std::vector<Match>> findInShares(const Recording& recording, const Expression& condition,
                                               const SearchScope& scope, const Progress& progress, int threads)
{
    const std::vector<MachineShare> shares = shareMachines(recording, scope.machines, threads);
    std::vector<std::vector<Match>> found(shares.size());
    const auto search = [&](std::size_t number, const Progress& own) {
        Evaluator evaluator(*shares[number].reader);
        found[number] = findMatches(evaluator, condition, {shares[number].machines, scope.entities, scope.ticks}, own);
    };
    forEachInParallel(shares.size(), threads, search, progress);
    std::vector<Match> matches;
    for (std::size_t number = 0; number < shares.size(); ++number) {
        if (hasMetDamage(*shares[number].reader, recording))
            return std::nullopt;
        matches.insert(matches.end(), found[number].begin(), found[number].end());
    }
    putInOrder(matches, scope);
    return matches;
}

} // namespace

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
        const auto [entry, isFirst] = latest.try_emplace(subject);
        if (!isFirst && matches[entry->second].ticks.last + 1 == ticks.first) {
            matches[entry->second].ticks.last = ticks.last;
        } else {
            entry->second = matches.size();
            matches.push_back({subject.machine, subject.entity, ticks});
        }
    };
    Scope where = scope.scopeFor(condition, evaluator);
    where.onlyWhereItMayHold = true;
    scan(
        evaluator, condition, where,
        [&](const Stride& stride, const Batch& batch) {
            const RowMask stored = batch.truth().holds;
            const RowMask transient =
                stride.chunk ? evaluator.truthOfOverwritten(condition, stride.subject, *stride.chunk).holds : 0;
            for (const int row : Rows(stored | (transient & stride.rows)))
                add(stride.subject,
                    stride.spanOf(row).intersected({0, hasRow(stored, row) ? maxTick : stride.ticks[row]}));
        },
        progress);
    putInOrder(matches, scope);
    return matches;
}

std::vector<Match> findMatches(const Recording& recording, const Expression& condition, const SearchScope& scope,
                               const Progress& progress, int threads)
{
    if (auto matches = threads > 1 ? findInShares(recording, condition, scope, progress, threads) : std::nullopt)
        return std::move(*matches);
    Evaluator evaluator(recording);
    return findMatches(evaluator, condition, scope, progress);
}

} // namespace walkerscope::analysis
