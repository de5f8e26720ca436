#include "app/hunt/Hunt.h"
#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/cli/commands/Shared.h"
#include "app/reports/Json.h"
#include "inspector/analysis/NumberText.h"

#include <fmt/format.h>

#include <thread>

namespace walkerscope::commands {
namespace {

using analysis::counted;

constexpr std::int64_t mostRuns = 1'000'000'000;

HuntPlan planFrom(const Arguments& arguments)
{
    HuntPlan plan{
        .overrides = arguments.list("--set"), .folder = arguments.text("--output"), .force = arguments.has("--force")};
    plan.runs = arguments.integer("--runs", 1, mostRuns).value_or(plan.runs);
    plan.firstSeed = arguments.integer("--seed", 0, INT64_MAX - mostRuns).value_or(plan.firstSeed);
    plan.threads = arguments.integer("--threads", 1, 1024).value_or(std::max(1U, std::thread::hardware_concurrency()));
    if (arguments.has("SCENARIO")) {
        plan.source = findScenario(arguments.text("SCENARIO"));
        scenarioFrom(*plan.source, arguments); // For its warnings.
    }
    return plan;
}

std::string asJson(const HuntResult& result)
{
    Json json{{"runs", result.runs}, {"found", Json::array()}};
    for (const Catch& found : result.found)
        json["found"].push_back({{"check", found.finding.check},
                                 {"scenario", found.scenario.string()},
                                 {"bundle", found.bundle.string()},
                                 {"seed", found.seed},
                                 {"runs", found.runs},
                                 {"actions", found.actions},
                                 {"minimal", found.minimal},
                                 {"message", found.finding.message}});
    return jsonText(json);
}

std::string asText(const HuntResult& result)
{
    std::string text;
    for (const Catch& found : result.found)
        text += fmt::format("{}: in {}, first with seed {}; {} {}\n   {}\n   {}, {}\n", found.finding.check,
                            counted(found.runs, "run"), found.seed, found.minimal ? "shrunk to" : "left at",
                            counted(found.actions, "action"), found.finding.message, found.scenario.string(),
                            found.bundle.string());
    return text + fmt::format("{} in {}.\n",
                              result.found.empty() ? "No findings" : counted(result.found.size(), "check") + " fired",
                              counted(result.runs, "run"));
}

Exit runHunt(const Arguments& arguments)
{
    const HuntPlan plan = planFrom(arguments);
    catchInterrupts();
    const auto start = std::chrono::steady_clock::now();
    ProgressLine line("hunting");
    const HuntResult result = walkerscope::hunt(plan, [&](const HuntResult& soFar) {
        line.show(static_cast<double>(soFar.runs) / plan.runs,
                  fmt::format("({}, {} found)", counted(soFar.runs, "run"), soFar.found.size()));
        return !interrupted();
    });
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    const bool cutShort = result.runs < plan.runs;
    printMessage(cutShort
                     ? fmt::format("interrupted after {}; --seed {} goes on from there", counted(result.runs, "run"),
                                   plan.firstSeed + result.runs)
                     : fmt::format("{} simulated seconds in {} s, on {}", analysis::figure(result.simulatedSeconds, 0),
                                   analysis::figure(took.count(), 1), counted(plan.threads, "thread")));
    printResult(arguments.has("--json") ? asJson(result) : asText(result));
    if (!result.found.empty())
        return Exit::No;
    return cutShort ? Exit::Partial : Exit::Yes;
}

} // namespace

Command hunt()
{
    return {"hunt",
            "Search random runs for bugs, and shrink each to a small scenario",
            {{"SCENARIO", Option::Optional, "", "The scenario to vary; without one, whole scenarios are drawn"},
             outputOption("DIR", "The folder for each check's scenario and bundle"),
             {"--runs", Option::Optional, "N", fmt::format("Default {}", HuntPlan().runs)},
             {"--seed", Option::Optional, "N", "The first run's seed, from which the others count up; default 1"},
             {"--threads", Option::Optional, "N", "Default: one for each core"},
             setOption,
             jsonOption,
             forceOption},
            runHunt};
}

} // namespace walkerscope::commands
