#include "app/hunt/mod/StartOrder.h"

#include "sim/enforce/lint/Lint.h"

#include <queue>

namespace walkerscope::hunting {

namespace {

using enforce::Routine;
using sim::survey::Start;
using Worths = std::unordered_map<const Routine*, double>;

Worths worthsIn(const sim::survey::ModSurvey& survey)
{
    // In replication statements.
    constexpr double worthOfAction = 1;
    constexpr double worthOfLintFinding = 20;

    Worths worths;
    for (const sim::survey::ModSurvey::Statement& statement : survey.statements())
        worths[statement.routine] += 1;
    for (const Start& start : survey.starts()) {
        if (start.how == Start::Use)
            worths[start.routine] = std::max(worths[start.routine], worthOfAction);
    }
    const enforce::LintResult linted =
        enforce::lint(survey.program(), survey.scripts()->serverSystems, {"unknown-name"});
    for (const enforce::Finding& finding : linted.findings) {
        const Routine* around = nullptr;
        for (const Routine& routine : survey.graph().routines()) {
            if (routine.scope.script == finding.script && routine.method.function->range.begin <= finding.range.begin)
                around = &routine;
        }
        worths[around] += worthOfLintFinding;
    }
    return worths;
}

/// Visits the routines near the start, each with a rough chance that a run gets through it.
template <typename Visit>
void forEachNearby(const Start& start, const Visit& visit)
{
    constexpr std::array chances{0.8, 0.6, 0.5, 0.4, 0.3, 0.3};
    for (std::size_t i = 0; i < std::min(chances.size(), start.code.size()); ++i)
        visit(start.code[i], chances[i]);
}

} // namespace

void sortByPromise(const sim::survey::ModSurvey& survey, std::vector<const Start*>& starts)
{
    // What a start that the game calls directly shows needs fewer guesses.
    constexpr double bonusOfRoot = 1.5;
    Worths worths = worthsIn(survey);
    const auto promiseOf = [&worths](const Start& start) {
        double sum = 0;
        forEachNearby(start, [&](const Routine* routine, double chance) { sum += chance * worths[routine]; });
        return start.isRoot ? sum * bonusOfRoot : sum;
    };

    // A promise only ever falls, so only that of the best start needs to be brought up to date.
    std::priority_queue<std::pair<double, std::ptrdiff_t>> waiting;
    for (std::ptrdiff_t i = 0; i < std::ssize(starts); ++i)
        waiting.emplace(promiseOf(*starts[i]), -i);
    std::vector<const Start*> sorted;
    while (!waiting.empty()) {
        const auto [promise, negatedIndex] = waiting.top();
        const Start& start = *starts[-negatedIndex];
        waiting.pop();
        if (const double now = promiseOf(start); now < promise) {
            waiting.emplace(now, negatedIndex);
            continue;
        }
        sorted.push_back(&start);
        forEachNearby(start, [&worths](const Routine* routine, double chance) { worths[routine] *= 1 - chance; });
    }
    starts = std::move(sorted);
}

} // namespace walkerscope::hunting
