#include "app/reports/VerdictText.h"

#include "app/reports/Escaping.h"
#include "inspector/analysis/Causes.h"
#include "inspector/analysis/Check.h"
#include "protocol/model/Error.h"
#include "protocol/model/Text.h"

#include <fmt/ranges.h>

namespace walkerscope {

using namespace analysis;

Json toJson(const Finding& finding)
{
    return {{"check", finding.check},
            {"severity", nameOf(finding.severity)},
            {"tick", finding.tick},
            {"machine", finding.machine},
            {"walker", finding.entity.empty() || !finding.entityKind.empty() ? Json() : Json(finding.entity)},
            {"entity", finding.entity.empty() ? Json() : Json(finding.entity)},
            {"entityKind", finding.entity.empty() ? Json() : Json(kindName(finding.entityKind))},
            {"event", finding.event ? Json(finding.event.text()) : Json()},
            {"message", finding.message},
            {"fields", finding.fields},
            {"count", finding.count}};
}

Json toJson(const Verdict& verdict)
{
    Json json{{"findings", Json::array()}, {"notRun", Json::array()}};
    for (const Finding& finding : verdict.findings)
        json["findings"].push_back(toJson(finding));
    for (const NotRun& notRun : verdict.notRun)
        json["notRun"].push_back({{"check", notRun.check}, {"missing", notRun.missing}});
    json["judged"] = verdict.judged;
    json["warnings"] = verdict.warnings;
    json["wrongClocks"] = Json::array();
    for (const auto& [machine, ticks, offset] : verdict.wrongClocks)
        json["wrongClocks"].push_back(
            {{"machine", machine}, {"first", ticks.first}, {"last", ticks.last}, {"offset", offset}});
    return json;
}

Json parseShallowJson(std::string_view text)
{
    return Json::parse(text, [](int depth, Json::parse_event_t, Json&) { return depth < 8; }, false);
}

Verdict verdictFromJson(std::string_view text, const std::string& name)
try {
    const Json json = parseShallowJson(text);
    Verdict verdict;
    for (const Json& item : json.at("findings")) {
        const auto textOf = [&item](const char* key) {
            return item.at(key).is_null() ? "" : item.at(key).get<std::string>();
        };
        verdict.findings.push_back(
            {textOf("check"), textOf("severity") == "warning" ? Severity::Warning : Severity::Error,
             allTicks.clamp(item.at("tick").get<Tick>()), textOf("machine"),
             textOf(item.contains("entity") ? "entity" : "walker"),
             textOf("event").empty() ? EventId() : parseEventId(textOf("event")), textOf("message"),
             item.value("fields", std::vector<std::string>()), item.value("count", std::uint64_t{1}),
             std::string(storedKind(item.contains("entityKind") ? textOf("entityKind") : ""))});
    }
    for (const Json& item : json.at("notRun"))
        verdict.notRun.push_back({item.at("check"), item.at("missing")});
    verdict.judged = json.value("judged", verdict.judged);
    verdict.warnings = json.value("warnings", verdict.warnings);
    for (const Json& item : json.value("wrongClocks", Json::array())) {
        const TickRange ticks{allTicks.clamp(item.at("first")), allTicks.clamp(item.at("last"))};
        verdict.wrongClocks.push_back({item.at("machine"), ticks, item.at("offset")});
    }
    return verdict;
} catch (const Json::exception& error) {
    throw Error(fmt::format("{} is not a list of findings: {}", name, error.what()));
}

std::vector<NotRun> idleChecks(const Verdict& verdict)
{
    std::vector<NotRun> idle = verdict.notRun;
    for (const auto& [check, count] : verdict.judged) {
        if (count == 0 && std::ranges::count(verdict.notRun, check, &NotRun::check) == 0)
            idle.push_back({check, {"an occasion"}});
    }
    return idle;
}

std::string toText(const Verdict& verdict, int tickRate, bool verbose)
{
    std::string text;
    int number = 0;
    for (const Finding& finding : verdict.findings) {
        text += fmt::format("{}. {} {} at {} (tick {}{})\n   {}\n", ++number, nameOf(finding.severity), finding.check,
                            formatTime(finding.tick, tickRate, 2), finding.tick,
                            finding.event ? ", event " + finding.event.text() : "", finding.message);
    }
    const std::vector<NotRun> idle = idleChecks(verdict);
    for (const NotRun& notRun : idle) {
        const bool isUsers = std::ranges::count(allChecks(), notRun.check, &CheckInfo::name) == 0;
        if (verbose || isUsers)
            text += fmt::format("not run: {}{}{}\n", notRun.check, notRun.byMistake ? ": " : ", which lacks ",
                                fmt::join(notRun.missing, "; "));
    }
    text += number == 0 ? "No findings" : counted(number, "finding");
    if (!idle.empty())
        text += fmt::format("; {} of {} had nothing to judge{}", idle.size(),
                            counted(std::ssize(verdict.judged), "check"), verbose ? "" : " (--verbose lists them)");
    return text + ".\n";
}

std::string toJunit(const Verdict& verdict, const std::vector<std::string>& checks,
                    const std::vector<std::string>& required, const std::string& suite)
{
    std::string cases;
    int failures = 0;
    int skipped = 0;
    const std::vector<NotRun> idle = idleChecks(verdict);
    for (const std::string& check : checks) {
        std::vector<std::string> lines;
        for (const Finding& finding : verdict.findings) {
            if (finding.check == check)
                lines.push_back(escapeMarkup(fmt::format("tick {}: {}", finding.tick, finding.message)));
        }
        const auto notRun = std::ranges::find(idle, check, &NotRun::check);
        std::string outcome;
        if (notRun != idle.end())
            lines.push_back(escapeMarkup(fmt::format("not run: it lacks {}", fmt::join(notRun->missing, "; "))));
        if (notRun != idle.end() && !notRun->byMistake && std::ranges::count(required, check) == 0) {
            outcome = fmt::format("<skipped message=\"{}\"/>", lines.front());
            ++skipped;
        } else if (!lines.empty()) {
            outcome = fmt::format("<failure message=\"{}\">{}</failure>", lines.front(), fmt::join(lines, "\n"));
            ++failures;
        }
        cases += fmt::format("    <testcase classname=\"walkerscope\" name=\"{}\" time=\"0\">{}</testcase>\n",
                             escapeMarkup(check), outcome);
    }
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\" time=\"0\">\n{}  "
        "</testsuite>\n</testsuites>\n",
        escapeMarkup(suite), checks.size(), failures, skipped, cases);
}

} // namespace walkerscope
