#include "app/hunt/proof/FixTrial.h"

#include "app/hunt/SeededScenarios.h"
#include "inspector/analysis/checks/CheckRunner.h"
#include "recordings/store/Parallel.h"

namespace walkerscope {
namespace {

/// The number of runs for each thread in one batch. A batch's results are counted in order.
constexpr std::uint64_t batchPerThread = 16;

void count(FixTrial& trial, std::uint64_t seed, const analysis::Verdict& verdict, const ChecksToSilence& wanted)
{
    ++trial.runs;
    for (const std::string& check : wanted.checks)
        trial.occasions[check] += occasionsOf(check, verdict) > 0 ? 1 : 0;
    const auto fired = std::ranges::find_if(verdict.findings,
                                            [&](const analysis::Finding& finding) { return wanted.covers(finding); });
    if (verdict.scripts && trial.stopReason.empty())
        trial.stopReason = verdict.scripts->stopReason;
    trial.isUnsettled = trial.isUnsettled || std::ranges::any_of(verdict.notes, [&](const analysis::Finding& note) {
                            return wanted.covers(note);
                        });
    if (fired != verdict.findings.end())
        trial.failure = {seed, *fired};
}

} // namespace

std::uint64_t occasionsOf(const std::string& check, const analysis::Verdict& verdict)
{
    const auto judged = verdict.judged.find(check);
    return judged == verdict.judged.end() ? 0 : judged->second;
}

FixTrial tryVariations(const HuntPlan& plan, const ChecksToSilence& wanted, const Progress& progress)
{
    const hunting::SeededScenarios scenarios(plan);
    FixTrial trial;
    while (trial.runs < plan.runs && !trial.failure) {
        progress.report(static_cast<double>(trial.runs) / static_cast<double>(plan.runs));
        const std::uint64_t firstSeed = plan.firstSeed + trial.runs;
        std::vector<analysis::Verdict> verdicts(std::min(plan.runs - trial.runs, batchPerThread * plan.threads));
        forEachInParallel(verdicts.size(), plan.threads, [&](std::size_t run, const Progress&) {
            verdicts[run] =
                analysis::judge(*simulateInMemory(*scenarios.scenarioOf(firstSeed + run)), wanted.expectations);
        });
        for (std::size_t run = 0; run < verdicts.size() && !trial.failure; ++run)
            count(trial, firstSeed + run, verdicts[run], wanted);
    }
    return trial;
}

} // namespace walkerscope
