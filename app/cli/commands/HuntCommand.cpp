#include "app/cli/Console.h"
#include "app/cli/commands/Commands.h"
#include "app/hunt/Hunt.h"
#include "app/reports/VerdictText.h"
#include "app/runs/Parallel.h"
#include "inspector/analysis/NumberText.h"
#include "recordings/export/Json.h"

namespace walkerscope::commands {
namespace {

using analysis::counted;

struct HuntOptions : Options {
    HuntPlan plan;
};

constexpr std::int64_t mostRuns = 1'000'000'000;

HuntPlan planFrom(const HuntOptions& options)
{
    HuntPlan plan = options.plan;
    plan.overrides = options.overrides;
    plan.folder = options.output;
    plan.force = options.force;
    if (options.has("SCENARIO")) {
        plan.source = sourceFrom(options);
        scenarioFrom(*plan.source, options, 0); // For its warnings.
    }
    return plan;
}

std::string asJson(const HuntResult& result)
{
    Json json{{"runs", result.runs}, {"found", Json::array()}};
    for (const FoundBug& found : result.found)
        json["found"].push_back({{"check", found.finding.check},
                                 {"subject", found.finding.subject.empty() ? Json() : Json(found.finding.subject)},
                                 {"severity", nameOf(found.finding.severity)},
                                 {"scenario", found.scenario.string()},
                                 {"bundle", found.bundle.string()},
                                 {"seed", found.seed},
                                 {"runs", found.runs},
                                 {"actions", found.actions},
                                 {"minimal", found.minimal},
                                 {"message", found.finding.message}});
    if (result.scripts)
        json["scripts"] = walkerscope::toJson(*result.scripts);
    return jsonText(json);
}

std::string asText(const HuntResult& result)
{
    std::string text;
    for (const FoundBug& found : result.found)
        text += fmt::format("{}: in {}, first with seed {}; {} {}\n   {}\n   {}, {}\n",
                            found.finding.check + (found.finding.subject.empty() ? "" : " " + found.finding.subject),
                            counted(found.runs, "run"), found.seed, found.minimal ? "shrunk to" : "left at",
                            counted(found.actions, "action"), found.finding.message, found.scenario.string(),
                            found.bundle.string());
    return text + fmt::format("{} in {}.\n",
                              result.found.empty() ? "No findings"
                              : result.scripts     ? counted(result.found.size(), "fault")
                                                   : counted(result.found.size(), "check") + " fired",
                              counted(result.runs, "run"));
}

Exit runHunt(const HuntOptions& options)
{
    const HuntPlan plan = planFrom(options);
    catchInterrupts();
    const auto start = std::chrono::steady_clock::now();
    ProgressLine line("hunting");
    const HuntResult result = hunt(plan, [&](const HuntResult& soFar) {
        line.show(static_cast<double>(soFar.runs) / plan.runs,
                  fmt::format("({}, {} found)", counted(soFar.runs, "run"), soFar.found.size()));
        return !interrupted();
    });
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    const bool cutShort = result.runs < plan.runs;
    printMessage(cutShort ? fmt::format("interrupted after {}; --seed {} goes on from there",
                                        counted(result.runs, "run"), plan.firstSeed + result.runs)
                          : fmt::format("{} simulated seconds in {} s, on {}",
                                        analysis::formatNumber(result.simulatedSeconds, 0),
                                        analysis::formatNumber(took.count(), 1), counted(plan.threads, "thread")));
    printResult(options.json ? asJson(result) : asText(result));
    if (result.stoppedRuns > 0)
        printMessage(fmt::format("{} stopped early, the first with seed {}:", counted(result.stoppedRuns, "run"),
                                 result.firstStoppedSeed));
    return withScriptedRun(!result.found.empty() ? Exit::No : cutShort ? Exit::Partial : Exit::Yes, result.scripts);
}

} // namespace

void addHunt(CLI::App& program)
{
    CLI::App& command = addCommand(program, "hunt", "Search random runs for bugs, and shrink each to a small scenario");
    HuntOptions& options = runWith(command, runHunt);
    HuntPlan& plan = options.plan;
    plan.threads = coreCount();
    addText(command, "SCENARIO", "", options.file, "The scenario to vary; without one, whole scenarios are drawn");
    addOutput(command, options, "DIR", "The folder for each check's scenario and bundle");
    addNumber(command, "--runs", "N", plan.runs, 1, mostRuns, fmt::format("Default {}", plan.runs));
    addNumber(command, "--seed", "N", plan.firstSeed, 0, INT64_MAX - mostRuns,
              "The first run's seed, from which the others count up; default 1");
    addNumber(command, "--threads", "N", plan.threads, 1, 1024, "Default: one for each core");
    addOverrides(command, options);
    addScriptFolders(command, options);
    addJson(command, options);
    addForce(command, options);
}

} // namespace walkerscope::commands
