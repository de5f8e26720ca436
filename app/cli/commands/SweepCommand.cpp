#include "app/cli/Console.h"
#include "app/cli/Shards.h"
#include "app/cli/commands/Commands.h"
#include "app/runs/Sweep.h"
#include "inspector/analysis/text/NumberText.h"
#include "protocol/base/TimeText.h"
#include "recordings/export/Export.h"
#include "recordings/export/Json.h"
#include "sim/engine/Time.h"

#include <fmt/ranges.h>

namespace walkerscope::commands {

namespace {

struct SweepOptions : Options {
    std::vector<std::string> varied;
    std::vector<std::string> measures;
    Shard shard;
};

SweepPlan planFrom(const SweepOptions& options)
{
    SweepPlan plan{.source = sourceFrom(options),
                   .overrides = options.overrides,
                   .scope = {options.machines, options.entities, options.kinds},
                   .threads = options.threads};
    if (options.measures.empty())
        options.refuse({"--machine", "--entity", "--kind", "--from", "--to"},
                       "applies to measures, and there is no --measure");
    if (options.has("--shard"))
        options.refuse({"--format"}, "cannot be used with --shard; give it to merge");
    scenarioFrom(plan.source, options, 0); // Prints the scenario's warnings.
    std::ranges::transform(options.varied, std::back_inserter(plan.axes), SweepAxis::parse);
    std::ranges::transform(options.measures, std::back_inserter(plan.measures), analysis::Measure::parse);
    for (const std::string_view assignment : plan.overrides) {
        if (const std::string_view key = trimmed(split(assignment, '=').front());
            std::ranges::count(plan.axes, key, &SweepAxis::key) > 0)
            throw Error(inQuotes(key) + " is both set and varied");
    }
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

/// Returns a row as text in each output format, so that no value has to be parsed back from text.
Json sweepRowOf(const SweepRow& cells)
{
    Json shown = Json::array();
    for (const auto& cell : cells)
        shown.push_back(cell ? analysis::formatNumber(*cell) : "-");
    return {{"csv", csvLineOf(cells)}, {"table", shown}};
}

Json reportOf(const SweepPlan& plan, const std::vector<SweepRun>& runs)
{
    Json report{{"heading", sweepRowOf(sweepHeadingOf(plan))}, {"rows", Json::array()}};
    for (const SweepRun& run : runs) {
        const SweepRow cells = sweepCellsOf(plan, run);
        Json item{{"set", Json::object()}, {"measures", Json::object()}, {"findings", run.findings}};
        auto cell = cells.begin();
        for (const SweepAxis& axis : plan.axes)
            item["set"][axis.key] = valueJson((cell++)->value());
        for (std::size_t i = 0; i < run.measures.size(); ++i)
            item["measures"][plan.measures[i].name] =
                run.measures[i].value ? valueJson(*run.measures[i].value) : Json();
        Json row = sweepRowOf(cells);
        for (std::size_t i = 0; i < run.measures.size(); ++i) {
            if (run.measures[i].hasNonFinite)
                row["nonFinite"] =
                    fmt::format("the measure {} leaves out ticks that are NaN or infinite, first in the run with {}",
                                inQuotes(plan.measures[i].name), plan.labelOf(run.number));
        }
        row["json"] = std::move(item);
        if (!run.stopReason.empty())
            row["stopped"] = fmt::format("the run with {} is the first that stopped early: {}",
                                         plan.labelOf(run.number), run.stopReason);
        report["rows"].push_back(std::move(row));
    }
    return report;
}

std::string asTable(const std::vector<std::vector<std::string>>& rows)
{
    std::vector<std::size_t> widths(rows[0].size());
    for (const auto& row : rows)
        std::ranges::transform(row, widths, widths.begin(),
                               [](const std::string& cell, std::size_t width) { return std::max(width, cell.size()); });
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < std::min(row.size(), widths.size()); ++column)
            text += fmt::format("{:>{}}{}", row[column], widths[column], column + 1 == row.size() ? "\n" : "  ");
    }
    return text;
}

/// Returns the sweep's exit status, and prints its warnings.
Exit statusOfSweep(const Json& rows)
{
    const Json measures = rows.empty() ? Json::object() : rows[0].at("json").at("measures");
    for (const auto& measure : measures.items()) {
        if (std::ranges::all_of(
                rows, [&](const Json& row) { return row.at("json").at("measures").at(measure.key()).is_null(); }))
            printMessage(fmt::format("warning: the measure {} is unknown in every run", inQuotes(measure.key())));
    }
    if (const auto odd = std::ranges::find_if(rows, [](const Json& row) { return row.contains("nonFinite"); });
        odd != rows.end())
        printMessage("warning: " + odd->at("nonFinite").get<std::string>());
    const auto stopped = std::ranges::find_if(rows, [](const Json& row) { return row.contains("stopped"); });
    if (stopped != rows.end())
        printMessage(stopped->at("stopped").get<std::string>());
    return stopped == rows.end() ? Exit::Yes : Exit::Partial;
}

Exit runSweep(const SweepOptions& options)
{
    const std::string format = sweepFormatFrom(options);
    SweepPlan plan = planFrom(options);
    std::tie(plan.firstRun, plan.mostRuns) = options.shard.shareOf(plan.runCount());
    catchInterrupts();
    const Json report = reportOf(plan, sweep(plan, ProgressLine("sweeping").progress()));
    if (!options.has("--shard"))
        return printSweep(report, format);
    const Json job{{"--vary", options.varied},
                   {"--measure", options.measures},
                   {"--machine", options.machines},
                   {"--entity", options.entities},
                   {"--kind", options.kinds},
                   {"--from", options.from},
                   {"--to", options.to}};
    printResult(shardText(options, &plan.source, job, options.shard, report));
    return statusOfSweep(report["rows"]);
}

} // namespace

Exit printSweep(const Json& report, const std::string& format)
{
    Json column = format == "json" ? Json::array() : Json::array({report.at("heading").at(format)});
    for (const Json& row : report.at("rows"))
        column.push_back(row.at(format));
    if (format == "json")
        printResult(jsonText({{"runs", column}}));
    else if (format == "csv")
        printResult(fmt::to_string(fmt::join(column.get<std::vector<std::string>>(), "")));
    else
        printResult(asTable(column));
    return statusOfSweep(report.at("rows"));
}

Json mergeSweeps(const std::vector<ShardFile>& shards)
{
    Json merged{{"heading", shards[0].report.at("heading")}, {"rows", Json::array()}};
    for (const ShardFile& shard : shards)
        std::ranges::copy(shard.report.at("rows"), std::back_inserter(merged["rows"]));
    return merged;
}

void addSweepFormat(CLI::App& command, Options& options)
{
    addText(command, "--format", "table|csv", options.format, "The format of a sweep's result; default table");
    addJson(command, options);
}

std::string sweepFormatFrom(const Options& options)
{
    if (options.json)
        options.refuse({"--format"}, "cannot be used with --json");
    const std::string lower = options.has("--format") ? asciiLower(options.format) : "table";
    if (lower != "table" && lower != "csv")
        throw Error(unknownName("format", lower, {"table", "csv"}));
    return options.json ? "json" : lower;
}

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
    addThreads(command, options.threads);
    addShard(command, options.shard);
    addSweepFormat(command, options);
}

} // namespace walkerscope::commands
