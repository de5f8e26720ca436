#include "inspector/analysis/questions/Statistics.h"

#include <algorithm>
#include <cmath>

namespace walkerscope::analysis {

namespace {

double realAt(const Batch& batch, Type type, int row)
{
    return type == Type::Real ? batch.real(row) : static_cast<double>(batch.integer(row));
}

/// Adds a batch to the statistics. Until all batches are added, `mean` holds the sum.
void gather(Statistics& all, const Expression& number, const Stride& stride, const Batch& batch)
{
    const auto isLess = [&](int a, int b) {
        return number.type == Type::Real ? batch.real(a) < batch.real(b) : batch.integer(a) < batch.integer(b);
    };
    const auto valueIn = [&](int row) {
        return number.type == Type::Real ? batch.value(number, row).value_or(0.0) : Value(batch.integer(row));
    };
    const Tick before = all.ticks;
    int first = -1;
    int last = 0;
    int least = 0;
    int greatest = 0;
    for (const int row : Rows(batch.known)) {
        const Tick length = stride.spanOf(row).length();
        const double value = realAt(batch, number.type, row);
        (std::isfinite(value) ? all.ticks : all.nonFinite) += length;
        if (length == 0 || !std::isfinite(value))
            continue;
        all.mean += value * static_cast<double>(length);
        if (first < 0)
            first = least = greatest = row;
        least = isLess(row, least) ? row : least;
        greatest = isLess(greatest, row) ? row : greatest;
        last = row;
    }
    if (first < 0)
        return;
    if (before == 0)
        all.first = valueIn(first);
    if (before == 0 || valueIn(least) < all.min)
        std::tie(all.min, all.minTick) = std::pair(valueIn(least), stride.spanOf(least).first);
    if (before == 0 || all.max < valueIn(greatest))
        std::tie(all.max, all.maxTick) = std::pair(valueIn(greatest), stride.spanOf(greatest).first);
    all.last = valueIn(last);
}

} // namespace

std::vector<Statistics> statisticsOf(Evaluator& evaluator, const Expression& number, const Scope& scope,
                                     const Progress& progress)
{
    std::map<Subject, Statistics> gathered;
    scan(
        evaluator, number, scope,
        [&](const Stride& stride, const Batch& batch) {
            if (batch.known != 0)
                gather(gathered.try_emplace(stride.subject, stride.subject).first->second, number, stride, batch);
        },
        progress);
    std::vector<Statistics> all;
    for (auto& [subject, statistics] : gathered) {
        statistics.mean /= static_cast<double>(std::max<Tick>(statistics.ticks, 1));
        if (statistics.ticks + statistics.nonFinite > 0)
            all.push_back(std::move(statistics));
    }
    std::ranges::stable_sort(
        all, {}, [&scope](const Statistics& of) { return std::ranges::find(scope.machines, of.subject.machine); });
    return all;
}

std::vector<Stretch> stretchesOf(Evaluator& evaluator, const Expression& number, Subject subject, TickRange ticks,
                                 Tick resolution, const Progress& progress)
{
    std::vector<Stretch> stretches;
    const auto add = [&](const Stretch& next) {
        Stretch* open =
            stretches.empty() || stretches.back().ticks.last + 1 != next.ticks.first ? nullptr : &stretches.back();
        const bool isConstant =
            open && open->summary.isConstant() && next.summary.isConstant() && open->summary.min == next.summary.min;
        if (open && (isConstant || open->ticks.first / resolution == next.ticks.last / resolution)) {
            open->summary.merge(next.summary, FieldType::Real);
            open->ticks.last = next.ticks.last;
        } else if (!next.ticks.empty()) {
            stretches.push_back(next);
        }
    };
    scan(
        evaluator, number, scopeOf(subject, ticks),
        [&](const Stride& stride, const Batch& batch) {
            for (const int row : Rows(batch.known))
                add({stride.spanOf(row), Summary::ofValue(toBits(realAt(batch, number.type, row)), FieldType::Real)});
        },
        progress);
    return stretches;
}

} // namespace walkerscope::analysis
