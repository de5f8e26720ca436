#include "app/reports/Verification.h"

#include "app/Build.h"
#include "app/Runs.h"
#include "app/reports/StoredVerdict.h"
#include "app/reports/VerdictText.h"
#include "inspector/analysis/Judge.h"
#include "protocol/Text.h"
#include "recordings/Losses.h"

namespace walkerscope {
namespace {

using namespace analysis;
using Method = Verification::Method;

/// Sorts the bundle's findings, and those that the checks now make in the recording, into the result's four lists.
void compareFindings(Verification& result, const std::vector<Finding>& stored, const Recording& recording,
                     const Progress& progress)
{
    Judge judge(recording);
    judge.conclude(progress);
    Verdict now = judge.verdict();
    const std::vector<std::string> checks = judge.checkNames();
    // Another build, or an attempt at a fix, may move a finding to another tick.
    const bool mayMove = result.method == Method::Findings || result.method == Method::Fixed;
    for (const Finding& finding : stored) {
        const auto distance = [&](const Finding& other) {
            const bool alike =
                other.check == finding.check && other.machine == finding.machine && other.walker == finding.walker;
            return alike && (mayMove || other.tick == finding.tick) ? std::abs(other.tick - finding.tick) : maxTick;
        };
        const auto nearest = std::ranges::min_element(now.findings, {}, distance);
        if (nearest != now.findings.end() && distance(*nearest) < maxTick) {
            result.again.push_back(std::move(*nearest));
            now.findings.erase(nearest);
            continue;
        }
        const bool ran = std::ranges::count(checks, finding.check) > 0 &&
                         std::ranges::count(now.notRun, finding.check, &NotRun::check) == 0;
        (ran && recording.ticks().contains(finding.tick) ? result.gone : result.unjudged).push_back(finding);
    }
    std::ranges::copy_if(now.findings, std::back_inserter(result.added),
                         [&](const Finding& finding) { return result.ticks.contains(finding.tick); });
}

std::optional<Difference> firstDifference(const Recording& clip, const Recording& rerun, Tick lastRecorded,
                                          const Progress& progress)
{
    for (FieldDifferences& field : diff(clip, rerun, {.ticks = clip.ticks()}, progress)) {
        // A recorder that is stopped or killed leaves its machines at different ticks.
        const auto machine = clip.findMachine(field.first.machine);
        const bool cutOff = field.first.field == "frame" && clip.ticks().last == lastRecorded && machine &&
                            field.first.tick > clip.machines()[*machine].ticks().last;
        if (!cutOff)
            return std::move(field.first);
    }
    return std::nullopt;
}

void judgeClip(Verification& result, const StoredVerdict& stored, const Recording& clip, const Progress& progress)
{
    result.method = Method::Clip;
    compareFindings(result, stored.verdict.findings, clip, progress);
    // A finding may rest on ticks that a clip leaves out.
    if (clip.ticks() != stored.judged.ticks)
        std::ranges::move(std::exchange(result.gone, {}), std::back_inserter(result.unjudged));
    result.passed = result.gone.empty();
}

std::string listed(const char* label, const std::vector<Finding>& findings)
{
    std::string text;
    for (const Finding& finding : findings)
        text += fmt::format("  {}: {} in tick {}: {}\n", label, finding.check, finding.tick, finding.message);
    return text;
}

std::string account(const Verification& result)
{
    const std::string ticks = fmt::format("ticks {} to {}", result.ticks.first, result.ticks.last);
    switch (result.method) {
    case Method::Members: return fmt::format("{}.\n", fmt::join(result.faults, ".\n"));
    case Method::Clip: return "The members are intact. There is no scenario, so the checks ran on the clip.\n";
    case Method::Findings:
        return fmt::format("The bundle is from another build ({}; this is {}), so findings are compared, not frames.\n",
                           inQuotes(result.build), buildName());
    case Method::Frames:
        return result.difference ? fmt::format("The clip and the new run differ: {}.\n", describe(*result.difference))
                                 : fmt::format("Simulated again: every frame of {} is the same.\n", ticks);
    case Method::Fixed: return "Simulated again, to see whether the findings are gone.\n";
    }
    return {};
}

const char* conclusion(const Verification& result)
{
    if (result.method == Method::Members)
        return "Not verified: the bundle is not as it was written.";
    if (result.method == Method::Fixed && result.passed)
        return result.gone.empty() ? "The bundle has no findings, so there was nothing to fix." : "Fixed.";
    if (result.method == Method::Fixed)
        return result.again.empty() ? "Not shown to be fixed." : "Not fixed.";
    if (result.method == Method::Clip && result.passed)
        return "Intact.";
    return result.passed ? "Reproduced." : "Not reproduced.";
}

} // namespace

Verification verifyBundle(Bundle bundle, const std::string& name, const VerifyOptions& options,
                          const Progress& progress)
{
    Verification result{.build = bundle.build, .faults = bundle.faults};
    for (const char* needed : {members::clip, members::findings}) {
        if (result.faults.empty() && !bundle.member(needed))
            result.faults.push_back(inQuotes(needed) + " is missing");
    }
    if (!result.faults.empty())
        return result;

    const StoredVerdict stored = *StoredVerdict::in(bundle);
    const Recording clip(storageOf(std::move(bundle.members[members::clip])), name, Recording::Scrutiny::WholeFile);
    result.ticks = clip.ticks();
    result.losses = describeLosses(clip);
    const Bytes* scenario = bundle.member(members::scenario);
    if (!scenario) {
        if (options.fixed || !options.overrides.empty())
            throw Error(fmt::format("{} has no scenario to simulate, which --fixed and --set need", name));
        judgeClip(result, stored, clip, progress);
        return result;
    }

    const auto rerun = simulateInMemory(loadScenario({*scenario, members::scenario}, options.overrides),
                                        progress.part(0, 0.7), stored.judged.ticks.last);
    result.method = options.fixed ? Method::Fixed : bundle.build == buildName() ? Method::Frames : Method::Findings;
    compareFindings(result, stored.verdict.findings, *rerun, progress.part(0.7, 0.8));
    if (result.method == Method::Frames)
        result.difference = firstDifference(clip, *rerun, stored.judged.ticks.last, progress.part(0.8, 1));
    // What a gap hid from the bundle's recording shows in the new run.
    const bool reproduced = !result.difference && result.gone.empty() && (result.added.empty() || !stored.judged.whole);
    result.passed = result.unjudged.empty() && (options.fixed ? result.again.empty() : reproduced);
    return result;
}

std::string toText(const Verification& verification)
{
    return account(verification) +
           listed(verification.method == Method::Fixed ? "still there" : "found again", verification.again) +
           listed("gone", verification.gone) + listed("cannot be judged", verification.unjudged) +
           listed("not in the bundle", verification.added) + conclusion(verification) + '\n';
}

Json toJson(const Verification& verification)
{
    constexpr std::array methodNames{"members", "clip", "findings", "frames", "fixed"};
    const auto list = [](const std::vector<Finding>& findings) { return toJson(Verdict{findings})["findings"]; };
    return {{"passed", verification.passed},
            {"method", methodNames[static_cast<std::size_t>(verification.method)]},
            {"build", verification.build},
            {"sameBuild", verification.build == buildName()},
            {"faults", verification.faults},
            {"difference", verification.difference ? Json(describe(*verification.difference)) : Json()},
            {"again", list(verification.again)},
            {"gone", list(verification.gone)},
            {"unjudged", list(verification.unjudged)},
            {"added", list(verification.added)}};
}

} // namespace walkerscope
