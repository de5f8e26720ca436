#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "inspector/analysis/questions/Diff.h"
#include "inspector/analysis/text/NumberText.h"
#include "protocol/base/Text.h"
#include "recordings/export/Export.h"
#include "recordings/export/Json.h"

namespace walkerscope::commands {
namespace {

using namespace analysis;

struct DiffCommandOptions : Options {
    std::string other;
    double tolerance = 0;
    std::string align;
    Tick shift = 0;
};

Json toJson(const std::optional<Value>& value)
{
    return value ? valueJson(*value) : Json();
}

Json toJson(const Difference& difference)
{
    const Json entity = difference.entity.empty() ? Json() : Json(difference.entity);
    return {{"tick", difference.tick},  {"machine", difference.machine}, {"walker", entity},
            {"entity", entity},         {"field", difference.field},     {"a", toJson(difference.a)},
            {"b", toJson(difference.b)}};
}

std::string asJson(const std::vector<FieldDifferences>& found, Tick shift)
{
    Json json{{"same", found.empty()},
              {"first", found.empty() ? Json() : toJson(found.front().first)},
              {"fields", Json::array()},
              {"shift", shift}};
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
                            field.largest > 0 ? formatNumber(Value(field.largest)) : "-");
    return text;
}

std::vector<std::string> ignoredNames(const DiffCommandOptions& options, const Recording& a, const Recording& b)
{
    if (options.ignored.empty())
        return {};
    std::vector<std::string> known = comparedNames(a);
    std::ranges::move(comparedNames(b), std::back_inserter(known));
    for (const std::string& name : options.ignored) {
        if (std::ranges::count(known, name) == 0)
            throw Error("--ignore: " + unknownName("field", name, known));
    }
    return options.ignored;
}

std::optional<Tick> shiftFrom(const DiffCommandOptions& options, const Recording& a, const Recording& b)
{
    if (options.has("--align"))
        return shiftToAlign(a, b, options.align) + options.shift;
    return options.has("--shift") ? std::optional(options.shift) : std::nullopt;
}

Exit compare(const DiffCommandOptions& options)
{
    const Document a = openDocument(options.file);
    const Document b = openDocument(options.other);
    const DiffOptions asked{.tolerance = options.tolerance,
                            .ticks = rangeFrom(options, *a.recording),
                            .ignored = ignoredNames(options, *a.recording, *b.recording),
                            .shift = shiftFrom(options, *a.recording, *b.recording)};
    const Tick shift = asked.shift.value_or(0);
    if (options.has("--align"))
        printMessage(fmt::format("aligned on {}: tick {} of {} is tick {} of {}", options.align,
                                 a.recording->ticks().first - std::min<Tick>(shift, 0), options.file,
                                 a.recording->ticks().first + std::max<Tick>(shift, 0), options.other));
    if (const TickRange ofB{b.recording->ticks().first - shift, b.recording->ticks().last - shift};
        asked.shift && ofB != a.recording->ticks() && ofB.overlaps(a.recording->ticks())) {
        const TickRange shared = ofB.intersected(a.recording->ticks());
        printMessage(fmt::format("only ticks {} to {} of {} are in both, and are compared", shared.first, shared.last,
                                 options.file));
    }
    const auto found = analysis::diff(*a.recording, *b.recording, asked, ProgressLine("comparing").progress());
    printResult(options.json ? asJson(found, shift) : asText(found));
    const Exit status = withLosses(found.empty() ? Exit::Yes : Exit::No, a, options.file, asked.ticks);
    return withLosses(status, b, options.other, {asked.ticks.first + shift, asked.ticks.last + shift});
}

} // namespace

void addDiff(CLI::App& program)
{
    CLI::App& command = addCommand(program, "diff", "Find where two recordings first differ");
    DiffCommandOptions& options = runWith(command, compare);
    addFile(command, options);
    addText(command, "OTHER", "", options.other, "The recording or bundle to compare it with")->required();
    addNumber(command, "--tolerance", "X", options.tolerance, 0, 1e30, "Floats at most this far apart count as equal");
    addCommaList(command, "--ignore", "FIELD", options.ignored,
                 "Leave out a field, a group like body, or a kind of event");
    addText(command, "--align", "EVENT_KIND", options.align,
            "Put the first event of this kind at the same tick in both");
    addNumber(command, "--shift", "TICKS", options.shift, -maxTick, maxTick, "By how many ticks OTHER is later");
    addRange(command, options);
    addJson(command, options);
}

} // namespace walkerscope::commands
