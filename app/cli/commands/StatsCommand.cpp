#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "inspector/analysis/questions/Statistics.h"
#include "inspector/analysis/text/NumberText.h"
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
    for (const Statistics& of : all) {
        const auto known = [&of](const Value& value) { return of.ticks > 0 ? valueJson(value) : Json(); };
        series.push_back(
            {{"machine", recording.machines()[of.subject.machine].name},
             {"entity", of.subject.entity == noEntity ? Json() : Json(recording.entityName(of.subject.entity))},
             {"min", known(of.min)},
             {"minTick", known(of.minTick)},
             {"max", known(of.max)},
             {"maxTick", known(of.maxTick)},
             {"mean", known(of.mean)},
             {"first", known(of.first)},
             {"last", known(of.last)},
             {"ticks", of.ticks},
             {"nonFinite", of.nonFinite}});
    }
    return jsonText({{"series", series}, {"unit", unit}});
}

std::string asText(const std::vector<Statistics>& all, const Recording& recording, const std::string& unit)
{
    constexpr std::string_view columns = "{:<8} {:<12} {:>11} {:>9} {:>11} {:>9} {:>11} {:>11} {:>11}{}\n";
    const int rate = recording.header().tickRate;
    std::string text = all.empty() ? ""
                                   : fmt::format(columns, "machine", "entity", "min", "at", "max", "at", "mean",
                                                 "first", "last", unit.empty() ? "" : "  in " + unit);
    for (const Statistics& of : all) {
        const auto known = [&of](const std::string& cell) { return of.ticks > 0 ? cell : "-"; };
        text += fmt::format(columns, recording.machines()[of.subject.machine].name,
                            recording.entityName(of.subject.entity), known(formatNumber(of.min)),
                            known(formatTime(of.minTick, rate, 2)), known(formatNumber(of.max)),
                            known(formatTime(of.maxTick, rate, 2)), known(formatNumber(Value(of.mean))),
                            known(formatNumber(of.first)), known(formatNumber(of.last)),
                            of.nonFinite > 0 ? "  NaN or infinite for " + counted(of.nonFinite, "tick") : "");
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
        printMessage("it is known nowhere");
    }
    return withLosses(all.empty() ? Exit::No : Exit::Yes, document, options.file, scope.ticks);
}

} // namespace

void addStats(CLI::App& program)
{
    CLI::App& command = addCommand(program, "stats", "Give the least, greatest and mean of an expression");
    StatsOptions& options = runWith(command, measure);
    addFile(command, options);
    addProfile(command, options);
    addText(command, "EXPRESSION", "", options.expression, "Like \"length(body.velocity) * 3.6\"")->required();
    addFilters(command, options);
    addRange(command, options);
    addJson(command, options);
}

} // namespace walkerscope::commands
