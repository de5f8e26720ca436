#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "inspector/analysis/checks/UnseenTexts.h"
#include "inspector/analysis/questions/Search.h"
#include "protocol/base/TimeText.h"
#include "recordings/export/Json.h"

namespace walkerscope::commands {
namespace {

using namespace analysis;

struct FindOptions : Options {
    std::string condition;
};

Exit search(const FindOptions& options)
{
    const Document document = documentFrom(options);
    const Recording& recording = *document.recording;
    const SearchScope scope = scopeFrom(options, recording);
    const Expression condition =
        expressionFrom("in the condition", options.condition, recording,
                       [&](const Expression&) { parseCondition(options.condition, recording); });
    refuseEntityFilters(options, condition, recording);
    const std::vector<Match> matches =
        findMatches(recording, condition, scope, ProgressLine("searching").progress(), options.threads);
    UnseenTexts unseen(condition);
    unseen.lookIn(recording);
    for (const std::string& warning : unseen.warnings())
        printMessage("warning: " + warning);
    if (matches.empty())
        warnOfUnrecordedNames(condition, recording);

    Json ranges = Json::array();
    std::string text;
    const int rate = recording.header().tickRate;
    for (const auto& [machine, entity, ticks] : matches) {
        const std::string& machineName = recording.machines()[machine].name;
        const std::string entityName = recording.entityName(entity);
        ranges.push_back(
            {{"machine", machineName},
             {"walker", entity == noEntity || !recording.kindOf(entity).empty() ? Json() : Json(entityName)},
             {"entity", entity == noEntity ? Json() : Json(entityName)},
             {"first", ticks.first},
             {"last", ticks.last}});
        text += fmt::format("{:<8} {:<12} ticks {} to {} ({} to {})\n", machineName, entityName, ticks.first,
                            ticks.last, formatTime(ticks.first, rate, 2), formatTime(ticks.last, rate, 2));
    }
    printResult(options.json ? jsonText({{"ranges", ranges}}) : text);
    if (matches.empty() && !options.json)
        printMessage("the condition is never true");
    return withLosses(matches.empty() ? Exit::No : Exit::Yes, document, options.file, scope.ticks);
}

} // namespace

void addFind(CLI::App& program)
{
    CLI::App& command = addCommand(program, "find", "List the ticks in which a condition is true");
    FindOptions& options = runWith(command, search);
    addFile(command, options);
    addProfile(command, options);
    addText(command, "CONDITION", "", options.condition, "Like \"body.parked == false and body.height < 5\"")
        ->required();
    addFilters(command, options);
    addRange(command, options);
    addThreads(command, options.threads);
    addJson(command, options);
}

} // namespace walkerscope::commands
