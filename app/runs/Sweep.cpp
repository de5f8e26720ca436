#include "app/runs/Sweep.h"

#include "inspector/analysis/checks/CheckRunner.h"
#include "protocol/base/Text.h"
#include "recordings/export/Export.h"
#include "recordings/store/Parallel.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace walkerscope {

namespace {

[[noreturn]] void refuseAsTooLarge()
{
    throw Error(fmt::format("a sweep is limited to {} runs", mostSweepRuns));
}

/// Splits the text at the commas that are outside brackets and quotes.
std::vector<std::string> splitValues(std::string_view text)
{
    std::vector<std::string> values(1);
    int depth = 0;
    bool quoted = false;
    for (const char character : text) {
        quoted = quoted != (character == '"');
        if (!quoted && character == '[')
            ++depth;
        else if (!quoted && character == ']')
            --depth;
        if (character == ',' && depth == 0 && !quoted)
            values.emplace_back();
        else
            values.back() += character;
    }
    return values;
}

void addValues(std::string_view item, std::vector<std::string>& values)
{
    const std::size_t dots = item.find("..");
    const auto first =
        dots == std::string_view::npos ? std::nullopt : parseNumber<double>(trimmed(item.substr(0, dots)));
    if (!first) {
        values.emplace_back(item);
        return;
    }
    const std::size_t colon = std::min(item.find(':', dots), item.size());
    const auto last = parseNumber<double>(trimmed(item.substr(dots + 2, colon - dots - 2)));
    const double step =
        colon == item.size() ? 1 : std::abs(parseNumber<double>(trimmed(item.substr(colon + 1))).value_or(0));
    if (!last || !std::isfinite(*last - *first) || !std::isfinite(step) || step == 0)
        throw Error(inQuotes(item) + " is not a range like 0..200:50, with a step above 0");
    const double steps = std::floor(std::abs(*last - *first) / step + 1e-9);
    if (steps + static_cast<double>(values.size()) >= mostSweepRuns)
        refuseAsTooLarge();
    for (int count = 0; count <= steps; ++count) {
        // Rounded, so that steps of 0.1 give 0.3, and reach exactly 0 from below.
        const double value = *first + std::copysign(step * count, *last - *first);
        values.push_back(fmt::format("{:.15g}", std::abs(value) < step * 1e-9 ? 0 : value));
    }
}

SweepRun runOne(const SweepPlan& plan, std::size_t number, const Progress& progress)
{
    const auto recording = simulateInMemory(*plan.scenarioOf(number), progress, plan.lastTick);
    SweepRun run{number};
    for (const analysis::Measure& measure : plan.measures)
        run.measures.push_back(measure.take(*recording, plan.scope, progress));
    const analysis::Verdict verdict = analysis::judge(*recording, {}, progress);
    run.findings = verdict.findings.size();
    run.stopReason = verdict.scripts ? verdict.scripts->stopReason : "";
    return run;
}

} // namespace

SweepAxis SweepAxis::parse(const std::string& text)
{
    const std::size_t equals = text.find('=');
    SweepAxis axis{std::string(trimmed(std::string_view(text).substr(0, equals)))};
    const std::vector<std::string> items = splitValues(equals == std::string::npos ? "" : text.substr(equals + 1));
    for (const std::string& item : items) {
        if (axis.key.empty() || trimmed(item).empty())
            throw Error(inQuotes(text) + " is not like KEY=12,14,16 or KEY=0..200:50");
        addValues(trimmed(item), axis.values);
    }
    return axis;
}

std::size_t SweepPlan::runCount() const
{
    std::size_t count = 1;
    for (const SweepAxis& axis : axes) {
        if (std::ranges::count(axes, axis.key, &SweepAxis::key) > 1)
            throw Error(inQuotes(axis.key) + " is varied twice");
        count *= axis.values.size();
        if (count > mostSweepRuns)
            refuseAsTooLarge();
    }
    return count;
}

std::vector<std::string> SweepPlan::valuesOf(std::size_t run) const
{
    std::vector<std::string> values(axes.size());
    for (std::size_t axis = axes.size(); axis-- > 0; run /= axes[axis].values.size())
        values[axis] = axes[axis].values[run % axes[axis].values.size()];
    return values;
}

sim::ScenarioPtr SweepPlan::scenarioOf(std::size_t run) const
{
    std::vector<std::string> all = overrides;
    auto axis = axes.begin();
    for (const std::string& value : valuesOf(run))
        all.push_back((axis++)->key + '=' + value);
    return loadScenario(source, all);
}

std::string SweepPlan::labelOf(std::size_t run) const
{
    std::vector<std::string> settings = valuesOf(run);
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
        settings[axis].insert(0, axes[axis].key + '=');
    return fmt::format("{}", fmt::join(settings, ", "));
}

std::vector<SweepRun> sweep(const SweepPlan& plan, const Progress& progress)
{
    std::vector<SweepRun> runs(std::min(plan.runCount() - plan.firstRun, plan.mostRuns));
    // A bad value is refused before the long work. The ends of a range are the most likely to be bad.
    constexpr std::size_t leadingValuesToTry = 32;
    std::size_t stride = plan.runCount();
    for (const SweepAxis& axis : plan.axes) {
        stride /= axis.values.size();
        for (std::size_t value = 0; value < axis.values.size(); ++value) {
            if (value < leadingValuesToTry || value + 1 == axis.values.size())
                plan.scenarioOf(value * stride);
        }
    }
    forEachInParallel(
        runs.size(), plan.threads,
        [&](std::size_t number, const Progress& untilStopped) {
            runs[number] = runOne(plan, plan.firstRun + number, untilStopped);
        },
        progress);
    return runs;
}

Value valueOfSetting(const std::string& text)
{
    if (const auto integer = parseNumber<std::int64_t>(text))
        return *integer;
    if (const auto real = parseNumber<double>(text))
        return *real;
    return text == "true" || text == "false" ? Value(text == "true") : Value(text);
}

SweepRow sweepHeadingOf(const SweepPlan& plan)
{
    SweepRow cells;
    std::ranges::transform(plan.axes, std::back_inserter(cells), &SweepAxis::key);
    std::ranges::transform(plan.measures, std::back_inserter(cells), &analysis::Measure::name);
    cells.emplace_back(std::string("findings"));
    return cells;
}

SweepRow sweepCellsOf(const SweepPlan& plan, const SweepRun& run)
{
    SweepRow cells;
    std::ranges::transform(plan.valuesOf(run.number), std::back_inserter(cells), valueOfSetting);
    std::ranges::transform(run.measures, std::back_inserter(cells), &analysis::Measured::value);
    cells.emplace_back(static_cast<std::int64_t>(run.findings));
    return cells;
}

std::string csvLineOf(const SweepRow& row)
{
    std::string line;
    for (const auto& cell : row) {
        if (cell)
            appendCsv(line, *cell);
        line += &cell == &row.back() ? "\r\n" : ",";
    }
    return line;
}

std::string sweepCsvOf(const SweepPlan& plan, const std::vector<SweepRun>& runs)
{
    std::string text = csvLineOf(sweepHeadingOf(plan));
    for (const SweepRun& run : runs)
        text += csvLineOf(sweepCellsOf(plan, run));
    return text;
}

} // namespace walkerscope
