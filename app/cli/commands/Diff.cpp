#include "inspector/analysis/Diff.h"
#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "app/reports/Json.h"
#include "inspector/analysis/NumberText.h"
#include "protocol/model/Text.h"
#include "recordings/export/Export.h"

#include <fmt/format.h>

namespace walkerscope::commands {
namespace {

using namespace analysis;

Json toJson(const std::optional<Value>& value)
{
    std::string text = value ? "" : "null";
    if (value)
        appendJson(text, *value);
    return Json::parse(text);
}

Json toJson(const Difference& difference)
{
    return {{"tick", difference.tick},
            {"machine", difference.machine},
            {"walker", difference.entity.empty() ? Json() : Json(difference.entity)},
            {"field", difference.field},
            {"a", toJson(difference.a)},
            {"b", toJson(difference.b)}};
}

std::string asJson(const std::vector<FieldDifferences>& found)
{
    Json json{{"same", found.empty()},
              {"first", found.empty() ? Json() : toJson(found.front().first)},
              {"fields", Json::array()}};
    for (const FieldDifferences& field : found)
        json["fields"].push_back({{"field", field.first.field},
                                  {"count", field.count},
                                  {"largest", field.largest},
                                  {"first", toJson(field.first)}});
    return jsonText(json);
}

std::string asText(const std::vector<FieldDifferences>& found)
{
    if (found.empty())
        return "No difference.\n";
    std::string text = fmt::format("First difference: {}\n\n{:<26}{:>12}{:>12}{:>14}\n", describe(found.front().first),
                                   "field", "from tick", "differences", "largest");
    for (const FieldDifferences& field : found)
        text += fmt::format("{:<26}{:>12}{:>12}{:>14}\n", field.first.field, field.first.tick, field.count,
                            field.largest > 0 ? figure(Value(field.largest)) : "-");
    return text;
}

std::vector<std::string> ignoredNames(const Arguments& arguments, const Recording& a, const Recording& b)
{
    std::vector<std::string> ignored = arguments.commaList("--ignore");
    if (ignored.empty())
        return ignored;
    std::vector<std::string> known = comparedNames(a);
    std::ranges::move(comparedNames(b), std::back_inserter(known));
    for (const std::string& name : ignored) {
        if (std::ranges::count(known, name) == 0)
            throw Error("--ignore: " + unknownName("field", name, known));
    }
    return ignored;
}

Exit compare(const Arguments& arguments)
{
    const Document a = openDocument(arguments.text("FILE"));
    const Document b = openDocument(arguments.text("OTHER"));
    const DiffOptions options{.tolerance = arguments.number("--tolerance", 0, 1e30).value_or(0),
                              .ticks = rangeFrom(arguments, *a.recording),
                              .ignored = ignoredNames(arguments, *a.recording, *b.recording)};
    const auto found = analysis::diff(*a.recording, *b.recording, options, ProgressLine("comparing").progress());
    printResult(arguments.has("--json") ? asJson(found) : asText(found));
    const Exit status = withLosses(found.empty() ? Exit::Yes : Exit::No, a, arguments.text("FILE"), options.ticks);
    return withLosses(status, b, arguments.text("OTHER"), options.ticks);
}

} // namespace

Command diff()
{
    return {"diff",
            "Find where two recordings first differ",
            {fileOption,
             {"OTHER", Option::Required, "", "The recording or bundle to compare it with"},
             {"--tolerance", Option::Optional, "X", "Floats at most this far apart count as equal"},
             {"--ignore", Option::Repeated, "FIELD", "Leave out a field, a group like body, or a kind of event"},
             fromOption,
             toOption,
             jsonOption},
            compare};
}

} // namespace walkerscope::commands
