// Decides whether a bundle's findings can be reproduced.

#include "app/hunt/proof/BundleClaim.h"
#include "app/reports/Redaction.h"
#include "app/runs/Build.h"
#include "inspector/analysis/checks/CheckRunner.h"
#include "protocol/model/RunTraits.h"
#include "recordings/bundle/Clip.h"
#include "recordings/store/Knowledge.h"

namespace walkerscope::proof {
namespace {

using namespace analysis;
using Method = Verification::Method;

bool isAlike(const Finding& stored, const Finding& found, bool fromFirstVersion)
{
    const bool hasNumberedName = fromFirstVersion && found.entity.starts_with(stored.entity + '#');
    return found.check == stored.check && found.machine == stored.machine && found.subject == stored.subject &&
           (found.entity == stored.entity || hasNumberedName);
}

/// Moves the finding that matches `stored` from `found` to the result. Returns false if there is none.
bool takeMatch(Verification& result, const Finding& stored, std::vector<Finding>& found, const BundleClaim& claim)
{
    // The first version dated findings where they were noticed, and made one where there may now be several.
    const bool fromFirstVersion = claim.stored.isFromFirstVersion();
    const bool mayMove = fromFirstVersion || result.build != buildName();
    const auto distance = [&](const Finding& other) {
        const bool matches = isAlike(stored, other, fromFirstVersion) && (mayMove || other.tick == stored.tick);
        return matches ? std::abs(other.tick - stored.tick) : maxTick;
    };
    const auto nearest = std::ranges::min_element(found, {}, distance);
    if (nearest != found.end() && distance(*nearest) < maxTick) {
        result.again.push_back(std::move(*nearest));
        found.erase(nearest);
        return true;
    }
    return fromFirstVersion &&
           std::ranges::any_of(result.again, [&](const Finding& other) { return distance(other) < maxTick; });
}

/// Sorts the bundle's findings, and those that the checks now make in the recording, into the result's four lists.
void compareFindings(Verification& result, const BundleClaim& claim, const Recording& recording,
                     const Progress& progress)
{
    // The bundle may have been made under a profile with checks of its own.
    CheckRunner runner(recording, claim.clip.header().expectations);
    runner.conclude(progress);
    Verdict now = runner.verdict();
    result.scripts = now.scripts;
    for (const Finding& finding : claim.stored.verdict.findings) {
        if (takeMatch(result, finding, now.findings, claim))
            continue;
        if (std::string reason = whyNotRun(finding.check, now, runner.checkNames()); !reason.empty())
            result.unjudged.push_back({finding, std::move(reason)});
        else if (!recording.ticks().contains(finding.tick))
            result.unjudged.push_back({finding, "the run does not reach its tick"});
        else
            result.gone.push_back(finding);
    }
    std::ranges::copy_if(now.findings, std::back_inserter(result.added),
                         [&](const Finding& finding) { return result.ticks.contains(finding.tick); });
}

/// Returns whether the bundle would have had this finding, had its run been like the new one.
bool contradicts(const Finding& added, const BundleClaim& claim)
{
    const StoredVerdict& stored = claim.stored;
    // What a gap hid from the bundle's recording shows in the new run.
    if (!stored.judged.whole || !stored.isAbout(added) || !stored.ran(added.check, claim.clip.header()))
        return false;
    if (!stored.isFromFirstVersion())
        return true;
    const Tick clipEnd = claim.clip.ticks().last;
    const bool maybeDatedLater =
        clipEnd < stored.judged.ticks.last && added.tick > clipEnd - allowedLagOf(claim.clip.header());
    return !maybeDatedLater && std::ranges::none_of(stored.verdict.findings, [&](const Finding& finding) {
        return isAlike(finding, added, true);
    });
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

/// Returns the new run redacted like the bundle: with the same text left out, and the same secrets hidden.
std::unique_ptr<Recording> redactedLike(const Recording& clip, const Recording& rerun)
{
    Redaction redaction(rerun, [&clip](const Event& event) { return clip.event(event.id).has_value(); });
    Bytes bytes;
    writeClip(rerun, clip.ticks(), sinkInto(bytes), {}, &redaction);
    return std::make_unique<Recording>(storageOf(std::move(bytes)), "the simulated run");
}

} // namespace

void judgeClip(Verification& result, const BundleClaim& claim, const Progress& progress)
{
    result.method = Method::Clip;
    compareFindings(result, claim, claim.clip, progress);
    if (claim.clip.ticks() != claim.stored.judged.ticks) {
        for (Finding& finding : std::exchange(result.gone, {}))
            result.unjudged.push_back({std::move(finding), "it may depend on ticks that the clip leaves out"});
    }
    const auto isUserCheck = [&](const Finding& finding) {
        return std::ranges::count(allChecks(), finding.check, &CheckInfo::name) == 0;
    };
    for (Finding& finding : claim.stored.leftOutLines > 0 ? std::exchange(result.gone, {}) : std::vector<Finding>()) {
        if (isUserCheck(finding))
            result.unjudged.push_back({std::move(finding), "it may depend on log text that the bundle leaves out"});
        else
            result.gone.push_back(std::move(finding));
    }
    result.passed = result.gone.empty();
}

void reproduce(Verification& result, const BundleClaim& claim, const VerifyOptions& options, const Progress& progress)
{
    const Tick lastRecorded = claim.stored.judged.ticks.last;
    const sim::ScenarioPtr scenario = loadScenario(*claim.scenario, options.overrides);
    const auto rerun = simulateInMemory(*scenario, progress.part(0, 0.7), lastRecorded);
    result.hasOtherScripts = !areTheSame(scriptFilesOf(*scenario), claim.clip.header().scripts.files);
    result.method = result.build == buildName() && !result.hasOtherScripts ? Method::Frames : Method::Findings;
    compareFindings(result, claim, *rerun, progress.part(0.7, 0.8));
    const auto redacted = traitsOf(rerun->header()).hasUsersText && claim.stored.leftOutLines
                              ? redactedLike(claim.clip, *rerun)
                              : nullptr;
    if (!result.hasOtherScripts) {
        auto& difference = result.method == Method::Frames ? result.difference : result.otherBuildDifference;
        difference = firstDifference(claim.clip, redacted ? *redacted : *rerun, lastRecorded, progress.part(0.8, 1));
    }
    result.passed = !result.difference && result.gone.empty() && result.unjudged.empty() &&
                    std::ranges::none_of(result.added, [&](const Finding& added) { return contradicts(added, claim); });
}

} // namespace walkerscope::proof
