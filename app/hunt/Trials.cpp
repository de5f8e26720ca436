#include "app/hunt/Trials.h"

#include "app/hunt/Draws.h"
#include "inspector/analysis/Judge.h"

#include <atomic>
#include <future>

namespace walkerscope {
namespace {

/// So many runs for each thread are shared out at a time, and then counted in order.
constexpr std::uint64_t batchPerThread = 16;

void count(Trials& trials, std::uint64_t seed, const analysis::Verdict& verdict, const Suspects& suspects)
{
    ++trials.runs;
    for (const std::string& check : suspects.checks)
        trials.occasions[check] += occasionsOf(check, verdict) > 0 ? 1 : 0;
    const auto fired = std::ranges::find_if(
        verdict.findings, [&](const analysis::Finding& finding) { return suspects.checks.contains(finding.check); });
    if (fired != verdict.findings.end())
        trials.failure = {seed, *fired};
}

} // namespace

std::uint64_t occasionsOf(const std::string& check, const analysis::Verdict& verdict)
{
    const auto judged = verdict.judged.find(check);
    return judged == verdict.judged.end() ? 0 : judged->second;
}

Trials tryVariations(const HuntPlan& plan, const Suspects& suspects, const Progress& progress)
{
    const hunting::Draws draws(plan);
    Trials trials;
    while (trials.runs < plan.runs && !trials.failure) {
        progress.report(static_cast<double>(trials.runs) / static_cast<double>(plan.runs));
        const std::uint64_t firstSeed = plan.firstSeed + trials.runs;
        std::vector<analysis::Verdict> verdicts(std::min(plan.runs - trials.runs, batchPerThread * plan.threads));
        std::atomic<std::size_t> next = 0;
        const auto work = [&] {
            for (std::size_t run = next++; run < verdicts.size(); run = next++)
                verdicts[run] =
                    analysis::judge(*simulateInMemory(draws.scenarioOf(firstSeed + run)), suspects.expectations);
        };
        std::vector<std::future<void>> workers(plan.threads);
        std::ranges::generate(workers, [&] { return std::async(std::launch::async, work); });
        std::ranges::for_each(workers, [](std::future<void>& worker) { worker.get(); });
        for (std::size_t run = 0; run < verdicts.size() && !trials.failure; ++run)
            count(trials, firstSeed + run, verdicts[run], suspects);
    }
    return trials;
}

} // namespace walkerscope
