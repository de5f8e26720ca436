#include "app/hunt/proof/Verification.h"
#include "app/reports/VerdictText.h"
#include "app/runs/Build.h"
#include "inspector/analysis/text/NumberText.h"
#include "protocol/base/Text.h"

#include <fmt/ranges.h>

namespace walkerscope {
namespace {

using namespace analysis;
using Method = Verification::Method;

bool isAboutAFix(const Verification& result)
{
    return result.method == Method::Fixed || result.method == Method::Against;
}

std::string line(const std::string& label, const Finding& finding)
{
    return fmt::format("  {}: {} in tick {}: {}\n", label, finding.check, finding.tick, finding.message);
}

std::string listed(const char* label, const std::vector<Finding>& findings)
{
    std::string text;
    for (const Finding& finding : findings)
        text += line(label, finding);
    return text;
}

std::string methodText(const Verification& result)
{
    const auto ticks = [](TickRange range) { return fmt::format("ticks {} to {}", range.first, range.last); };
    switch (result.method) {
    case Method::Members: return fmt::format("{}.\n", fmt::join(result.faults, ".\n"));
    case Method::Clip:
        return result.lackOfScripts.empty()
                   ? "The members are intact. There is no scenario, so the checks ran on the clip.\n"
                   : fmt::format("The members are intact, and the checks ran on the clip. Nothing was run again: {}.\n",
                                 result.lackOfScripts);
    case Method::Findings:
        if (result.hasOtherScripts)
            return "The scripts differ from those of the bundle's run, so findings are compared, not frames.\n";
        return fmt::format(
            "The bundle is from another build ({}; this is {}), so findings are compared, not frames.\n{}.\n",
            inQuotes(result.build), buildName(),
            result.otherBuildDifference ? "The frames differ: " + describe(*result.otherBuildDifference)
                                        : "Even so, every frame is the same");
    case Method::Frames:
        return result.difference
                   ? fmt::format("The clip and the new run differ: {}.\n", describe(*result.difference))
                   : fmt::format("Simulated again: every frame of {} is the same.\n", ticks(result.ticks));
    case Method::Fixed: return "Simulated again, to see whether the findings are gone.\n";
    case Method::Against:
        return fmt::format("Judged {} of the new recording, to see whether the findings are gone.\n",
                           ticks(result.judgedTicks));
    }
    return {};
}

Json toJson(const FixTrial& trial, const std::string& repeat)
{
    Json json{{"runs", trial.runs}, {"occasions", trial.occasions}, {"failed", nullptr}};
    if (trial.failure)
        json["failed"] = {{"seed", trial.failure->seed},
                          {"finding", walkerscope::toJson(trial.failure->finding)},
                          {"repeat", repeat}};
    return json;
}

} // namespace

std::string coverageOf(const Verification& verification)
{
    std::string text;
    const auto& variations = verification.variations;
    if (variations && variations->failure) {
        return line(fmt::format("still there in variation {}", variations->failure->seed),
                    variations->failure->finding) +
               fmt::format("  to repeat it: {}\n", verification.repeat);
    }
    if (!verification.passed)
        return {};
    for (const auto& [check, count] : verification.judged) {
        text += fmt::format("{} was exercised {} in the whole run", check,
                            counted(static_cast<std::int64_t>(count), "time"));
        if (variations)
            text += fmt::format(", and in {} of {}", variations->occasions.at(check),
                                counted(static_cast<std::int64_t>(variations->runs), "variation"));
        text += ". It never fired.\n";
    }
    return text;
}

const char* conclusionOf(const Verification& verification)
{
    if (verification.method == Method::Members)
        return "Not verified: the bundle has changed since it was written.";
    if (isAboutAFix(verification) && verification.passed)
        return "Fixed.";
    if (isAboutAFix(verification) && verification.judged.empty())
        return "Not shown to be fixed: the bundle has no findings, so there is nothing to prove.";
    if (isAboutAFix(verification)) {
        const bool failsInVariation = verification.variations && verification.variations->failure;
        return verification.again.empty() && !failsInVariation ? "Not shown to be fixed." : "Not fixed.";
    }
    if (verification.method == Method::Clip && verification.passed)
        return "Intact.";
    return verification.passed ? "Reproduced." : "Not reproduced.";
}

std::string reasonsFor(const Verification& verification)
{
    std::string unjudged;
    for (const auto& [finding, reason] : verification.unjudged)
        unjudged += line("cannot be judged", finding) + fmt::format("    since {}\n", reason);
    std::string scripts;
    if (const auto& run = verification.scripts)
        scripts = (run->stopReason.empty() ? "" : run->stopReason + '\n') + run->text();
    const char* againLabel = isAboutAFix(verification) ? "still there" : "found again";
    const char* addedLabel = isAboutAFix(verification) ? "another fault, not in the bundle" : "not in the bundle";
    return methodText(verification) + listed(againLabel, verification.again) + listed("gone", verification.gone) +
           unjudged + listed(addedLabel, verification.added) + coverageOf(verification) + scripts;
}

std::string toText(const Verification& verification)
{
    return reasonsFor(verification) + conclusionOf(verification) + '\n';
}

Json toJson(const Verification& verification)
{
    constexpr std::array methodNames{"members", "clip", "findings", "frames", "fixed", "against"};
    const auto list = [](const std::vector<Finding>& findings) { return toJson(Verdict{findings})["findings"]; };
    const bool hasComparedFrames = verification.method == Method::Frames ||
                                   (verification.method == Method::Findings && !verification.hasOtherScripts);
    Json unjudged = Json::array();
    for (const auto& [finding, reason] : verification.unjudged) {
        unjudged.push_back(toJson(finding));
        unjudged.back()["reason"] = reason;
    }
    return {{"passed", verification.passed},
            {"method", methodNames[static_cast<std::size_t>(verification.method)]},
            {"build", verification.build},
            {"sameBuild", verification.build == buildName()},
            {"sameFrames",
             hasComparedFrames ? Json(!verification.difference && !verification.otherBuildDifference) : Json()},
            {"faults", verification.faults},
            {"difference", verification.difference ? Json(describe(*verification.difference)) : Json()},
            {"again", list(verification.again)},
            {"gone", list(verification.gone)},
            {"unjudged", unjudged},
            {"added", list(verification.added)},
            {"judged", verification.judged},
            {"scripts", verification.scripts ? toJson(*verification.scripts) : Json()},
            {"variations", verification.variations ? toJson(*verification.variations, verification.repeat) : Json()}};
}

} // namespace walkerscope
