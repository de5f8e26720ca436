#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "app/reports/Json.h"
#include "inspector/analysis/Search.h"
#include "inspector/analysis/UnseenTexts.h"
#include "protocol/model/Text.h"
#include "recordings/export/Export.h"

#include <fmt/format.h>

namespace walkerscope::commands {
namespace {

using namespace analysis;

Condition conditionFrom(const Arguments& arguments, const Recording& recording)
try {
    return parseCondition(arguments.text("CONDITION"), recording.fields());
} catch (const ConditionError& error) {
    throw Error(fmt::format("in the condition, at {}", error.what()));
}

Exit search(const Arguments& arguments)
{
    const std::string name = arguments.text("FILE");
    const Document document = openDocument(name);
    const Recording& recording = *document.recording;
    const SearchScope scope{pickMachines(recording, arguments.list("--machine")),
                            pickEntities(recording, arguments.list("--walker")), rangeFrom(arguments, recording)};
    const Condition condition = conditionFrom(arguments, recording);
    const std::vector<Match> matches = findMatches(recording, condition, scope, ProgressLine("searching").progress());
    UnseenTexts unseen(condition);
    unseen.lookIn(recording);
    for (const std::string& warning : unseen.warnings())
        printMessage("warning: " + warning);
    for (const FieldInfo& field : matches.empty() ? condition.fields() : std::vector<FieldInfo>()) {
        if (!everKnows(recording, std::nullopt, field))
            printMessage("warning: " + unknownName("field", field.name, knownNames(recording)));
    }

    Json ranges = Json::array();
    std::string text;
    const int rate = recording.header().tickRate;
    for (const auto& [machine, entity, ticks] : matches) {
        const std::string& machineName = recording.machines()[machine].name;
        const std::string entityName = recording.entityName(entity);
        ranges.push_back({{"machine", machineName},
                          {"walker", entity == noEntity ? Json() : Json(entityName)},
                          {"first", ticks.first},
                          {"last", ticks.last}});
        text += fmt::format("{:<8} {:<12} ticks {} to {} ({} to {})\n", machineName, entityName, ticks.first,
                            ticks.last, formatTime(ticks.first, rate, 2), formatTime(ticks.last, rate, 2));
    }
    printResult(arguments.has("--json") ? jsonText({{"ranges", ranges}}) : text);
    if (matches.empty() && !arguments.has("--json"))
        printMessage("it holds nowhere");
    return withLosses(matches.empty() ? Exit::No : Exit::Yes, document, name, scope.ticks);
}

} // namespace

Command find()
{
    return {"find",
            "List the ticks in which a condition holds",
            {fileOption,
             {"CONDITION", Option::Required, "", "Like \"jump.phase == brake and body.height < 5\""},
             machinesOption,
             entitiesOption,
             fromOption,
             toOption,
             jsonOption},
            search};
}

} // namespace walkerscope::commands
