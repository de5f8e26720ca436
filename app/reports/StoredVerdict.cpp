#include "app/reports/StoredVerdict.h"

#include "app/reports/VerdictText.h"
#include "inspector/analysis/checks/Check.h"
#include "inspector/analysis/checks/KindAnalysis.h"
#include "protocol/base/Error.h"

#include <fmt/format.h>

namespace walkerscope {
namespace {

std::vector<std::string> thatRan(std::vector<std::string> checks, const analysis::Verdict& verdict,
                                 const Header& header)
{
    for (const Expectation& expectation : header.expectations) {
        if (std::ranges::count(checks, expectation.name) == 0)
            checks.push_back(expectation.name);
    }
    for (const analysis::NotRun& notRun : verdict.notRun)
        std::erase(checks, notRun.check);
    return checks;
}

} // namespace

std::vector<std::string> checksThatRan(const analysis::Verdict& verdict, const Header& header)
{
    std::vector<std::string> checks;
    std::ranges::transform(analysis::allChecks(), std::back_inserter(checks), &analysis::CheckInfo::name);
    return thatRan(std::move(checks), verdict, header);
}

bool StoredVerdict::ran(const std::string& check, const Header& header) const
{
    const std::vector<std::string>& first = analysis::KindAnalyses::ofDefaultKind().firstReleasedChecks;
    return std::ranges::count(checks ? *checks : thatRan(first, verdict, header), check) > 0;
}

JudgedRange JudgedRange::of(const Recording& recording)
{
    return {recording.ticks(), recording.complete() && recording.ticks().first == 0};
}

std::string StoredVerdict::text() const
{
    Json json = toJson(verdict);
    json["recording"] = {{"firstTick", judged.ticks.first}, {"lastTick", judged.ticks.last}, {"whole", judged.whole}};
    if (checks)
        json["checks"] = *checks;
    if (leftOutLines)
        json["leftOutLines"] = *leftOutLines;
    if (onlyFault)
        json["onlyFault"] = {{"check", onlyFault->first}, {"subject", onlyFault->second}};
    return jsonText(json);
}

std::optional<StoredVerdict> StoredVerdict::in(const Bundle& bundle)
try {
    const Bytes* text = bundle.member(members::findings);
    if (!text)
        return std::nullopt;
    StoredVerdict stored{verdictFromJson(*text, members::findings)};
    const Json json = parseShallowJson(*text);
    const Json& extent = json.at("recording");
    stored.judged = {{allTicks.clamp(extent.at("firstTick")), allTicks.clamp(extent.at("lastTick"))},
                     extent.at("whole")};
    if (json.contains("checks"))
        stored.checks = json["checks"].get<std::vector<std::string>>();
    if (json.contains("leftOutLines"))
        stored.leftOutLines = json["leftOutLines"].get<std::uint64_t>();
    if (json.contains("onlyFault"))
        stored.onlyFault.emplace(json["onlyFault"].at("check"), json["onlyFault"].at("subject"));
    return stored;
} catch (const Json::exception& error) {
    throw Error(fmt::format("{} does not say what was judged: {}", members::findings, error.what()));
}

} // namespace walkerscope
