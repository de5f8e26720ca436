#include "app/cli/Console.h"
#include "app/cli/SharedOptions.h"
#include "app/cli/commands/Commands.h"
#include "app/runs/Parallel.h"
#include "app/runs/Sweep.h"
#include "inspector/analysis/NumberText.h"
#include "recordings/export/Export.h"
#include "recordings/export/Json.h"
#include "sim/engine/Time.h"

namespace walkerscope::commands {

namespace {

struct SweepOptions : Options {
    std::vector<std::string> varied;
    std::vector<std::string> measures;
    std::string format = "table";
    int threads = coreCount();
};

SweepPlan planFrom(const SweepOptions& options)
{
    SweepPlan plan{.source = sourceFrom(options),
                   .overrides = options.overrides,
                   .scope = {options.machines, options.entities, options.kinds},
                   .threads = options.threads};
    scenarioFrom(plan.source, options, 0); // For its warnings.
    std::ranges::transform(options.varied, std::back_inserter(plan.axes), SweepAxis::parse);
    std::ranges::transform(options.measures, std::back_inserter(plan.measures), analysis::Measure::parse);
    for (const analysis::Measure& measure : plan.measures) {
        if (std::ranges::count(plan.measures, measure.name, &analysis::Measure::name) > 1)
            throw Error("two measures are named " + inQuotes(measure.name));
    }
    if (options.has("--from"))
        plan.scope.ticks.first = parseTick(options.from, sim::tickRate);
    if (options.has("--to"))
        plan.scope.ticks.last = parseTick(options.to, sim::tickRate);
    return plan;
}

std::string asJson(const SweepPlan& plan, const std::vector<SweepRun>& runs)
{
    Json list = Json::array();
    for (const SweepRun& run : runs) {
        Json item{{"set", Json::object()}, {"measures", Json::object()}, {"findings", run.findings}};
        const std::vector<std::string> values = plan.valuesOf(run.number);
        for (std::size_t axis = 0; axis < values.size(); ++axis)
            item["set"][plan.axes[axis].key] = valueJson(valueOfSetting(values[axis]));
        for (std::size_t i = 0; i < run.measures.size(); ++i) {
            const auto& value = run.measures[i].value;
            item["measures"][plan.measures[i].name] = value ? valueJson(*value) : Json();
        }
        list.push_back(std::move(item));
    }
    return jsonText({{"runs", list}});
}

using Cells = std::vector<std::optional<Value>>;

/// The heading first.
std::vector<Cells> rowsOf(const SweepPlan& plan, const std::vector<SweepRun>& runs)
{
    std::vector<Cells> rows(1);
    std::ranges::transform(plan.axes, std::back_inserter(rows[0]), &SweepAxis::key);
    std::ranges::transform(plan.measures, std::back_inserter(rows[0]), &analysis::Measure::name);
    rows[0].emplace_back(std::string("findings"));
    for (const SweepRun& run : runs) {
        Cells& row = rows.emplace_back();
        std::ranges::transform(plan.valuesOf(run.number), std::back_inserter(row), valueOfSetting);
        std::ranges::transform(run.measures, std::back_inserter(row), &analysis::Measured::value);
        row.emplace_back(static_cast<std::int64_t>(run.findings));
    }
    return rows;
}

std::string asCsv(const std::vector<Cells>& rows)
{
    std::string text;
    for (const Cells& row : rows) {
        for (const auto& cell : row) {
            if (cell)
                appendCsv(text, *cell);
            text += &cell == &row.back() ? "\r\n" : ",";
        }
    }
    return text;
}

std::string asTable(const std::vector<Cells>& rows)
{
    const auto textOf = [](const std::optional<Value>& cell) { return cell ? analysis::formatNumber(*cell) : "-"; };
    std::vector<std::size_t> widths(rows[0].size());
    for (const Cells& row : rows)
        std::ranges::transform(row, widths, widths.begin(), [&](const auto& cell, std::size_t width) {
            return std::max(width, textOf(cell).size());
        });
    std::string text;
    for (const Cells& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            text +=
                fmt::format("{:>{}}{}", textOf(row[column]), widths[column], column + 1 == row.size() ? "\n" : "  ");
    }
    return text;
}

Exit runSweep(const SweepOptions& options)
{
    const std::string format = asciiLower(options.format);
    if (format != "table" && format != "csv")
        throw Error(unknownName("format", format, {"table", "csv"}));
    const SweepPlan plan = planFrom(options);
    catchInterrupts();
    const std::vector<SweepRun> runs = sweep(plan, ProgressLine("sweeping").progress());
    printResult(options.json ? asJson(plan, runs) : (format == "csv" ? asCsv : asTable)(rowsOf(plan, runs)));
    for (std::size_t i = 0; i < plan.measures.size(); ++i) {
        if (std::ranges::none_of(runs, [i](const SweepRun& run) { return run.measures[i].value.has_value(); }))
            printMessage(fmt::format("warning: the measure {} is known in no run", inQuotes(plan.measures[i].name)));
    }
    const auto stopped = std::ranges::find_if(runs, [](const SweepRun& run) { return !run.stopReason.empty(); });
    if (stopped != runs.end())
        printMessage(fmt::format("the run with {} is the first that stopped early: {}", plan.labelOf(stopped->number),
                                 stopped->stopReason));
    return stopped == runs.end() ? Exit::Yes : Exit::Partial;
}

} // namespace

void addSweep(CLI::App& program)
{
    CLI::App& command =
        addCommand(program, "sweep", "Run a scenario with every combination of some values, and measure each run");
    SweepOptions& options = runWith(command, runSweep);
    addScenario(command, options);
    addList(command, "--vary", "KEY=VALUES", options.varied, "A key of --set, with values like 12,14,16 or 0..200:50")
        ->required();
    addList(command, "--measure", "NAME=HOW:EXPRESSION", options.measures,
            "Like apex=max:body.height; HOW is min, max, mean, first or last");
    addFilters(command, options);
    addRange(command, options);
    addOverrides(command, options);
    addNumber(command, "--threads", "N", options.threads, 1, 1024, "Default: one for each core");
    addText(command, "--format", "table|csv", options.format, "Default table");
    addJson(command, options);
}

} // namespace walkerscope::commands
