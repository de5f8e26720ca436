#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "inspector/analysis/questions/Statistics.h"
#include "inspector/analysis/text/NumberText.h"
#include "protocol/base/TimeText.h"
#include "recordings/export/Export.h"
#include "recordings/export/Json.h"

namespace walkerscope::commands {

namespace {

using namespace analysis;

struct StatsOptions : Options {
    std::string expression;
};

std::string asJson(const std::vector<Statistics>& all, const Recording& recording, const std::string& unit)
{
    Json series = Json::array();
    for (const Statistics& stats : all) {
        const auto known = [&stats](const Value& value) { return stats.ticks > 0 ? valueJson(value) : Json(); };
        series.push_back(
            {{"machine", recording.machines()[stats.subject.machine].name},
             {"entity", stats.subject.entity == noEntity ? Json() : Json(recording.entityName(stats.subject.entity))},
             {"min", known(stats.min)},
             {"minTick", known(stats.minTick)},
             {"max", known(stats.max)},
             {"maxTick", known(stats.maxTick)},
             {"mean", known(stats.mean)},
             {"first", known(stats.first)},
             {"last", known(stats.last)},
             {"ticks", stats.ticks},
             {"nonFinite", stats.nonFinite}});
    }
    return jsonText({{"series", series}, {"unit", unit}});
}

std::string asText(const std::vector<Statistics>& all, const Recording& recording, const std::string& unit)
{
    constexpr std::string_view columns = "{:<8} {:<12} {:>11} {:>9} {:>11} {:>9} {:>11} {:>11} {:>11}{}\n";
    const int rate = recording.header().tickRate;
    std::string text;
    if (!all.empty())
        text = fmt::format(columns, "machine", "entity", "min", "at", "max", "at", "mean", "first", "last",
                           unit.empty() ? "" : "  in " + unit);
    for (const Statistics& stats : all) {
        const auto known = [&stats](const std::string& cell) { return stats.ticks > 0 ? cell : "-"; };
        text += fmt::format(columns, recording.machines()[stats.subject.machine].name,
                            recording.entityName(stats.subject.entity), known(formatNumber(stats.min)),
                            known(formatTime(stats.minTick, rate, 2)), known(formatNumber(stats.max)),
                            known(formatTime(stats.maxTick, rate, 2)), known(formatNumber(Value(stats.mean))),
                            known(formatNumber(stats.first)), known(formatNumber(stats.last)),
                            stats.nonFinite > 0 ? "  NaN or infinite for " + counted(stats.nonFinite, "tick") : "");
    }
    return text;
}

Exit measure(const StatsOptions& options)
{
    const Document document = documentFrom(options);
    const Recording& recording = *document.recording;
    const SearchScope scope = scopeFrom(options, recording);
    const Expression number = expressionFrom("in the expression", options.expression, recording, requireNumber);
    refuseEntityFilters(options, number, recording);
    Evaluator evaluator(recording);
    const auto all =
        statisticsOf(evaluator, number, scope.scopeFor(number, evaluator), ProgressLine("measuring").progress());
    printResult(options.json ? asJson(all, recording, number.unit) : asText(all, recording, number.unit));
    if (all.empty()) {
        warnOfUnrecordedNames(number, recording);
        printMessage("the expression never has a known value");
    }
    return withLosses(all.empty() ? Exit::No : Exit::Yes, document, options.file, scope.ticks);
}

} // namespace

void addStats(CLI::App& program)
{
    CLI::App& command = addCommand(program, "stats", "Print the minimum, maximum and mean of an expression");
    StatsOptions& options = runWith(command, measure);
    addFile(command, options);
    addProfile(command, options);
    addText(command, "EXPRESSION", "", options.expression, "Like \"length(body.velocity) * 3.6\"")->required();
    addFilters(command, options);
    addRange(command, options);
    addJson(command, options);
}

} // namespace walkerscope::commands
