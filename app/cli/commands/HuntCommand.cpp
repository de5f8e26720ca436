#include "app/cli/Console.h"
#include "app/cli/Shards.h"
#include "app/cli/commands/Commands.h"
#include "app/hunt/CaseFiles.h"
#include "app/hunt/Hunt.h"
#include "app/replay/MakeReplay.h"
#include "app/reports/VerdictText.h"
#include "app/window/shell/Application.h"
#include "inspector/analysis/text/NumberText.h"
#include "recordings/export/Json.h"
#include "recordings/store/Parallel.h"

namespace walkerscope::commands {
namespace {

using analysis::counted;

struct HuntOptions : Options {
    HuntPlan plan;
    Shard shard;
};

constexpr std::int64_t mostRuns = 1'000'000'000;

HuntPlan planFrom(const HuntOptions& options)
{
    HuntPlan plan = options.plan;
    plan.overrides = options.overrides;
    plan.folder = options.output;
    plan.force = options.force;
    plan.makeReplay = replay::makeReplay;
    const auto [first, runs] = options.shard.shareOf(plan.runs);
    plan.firstSeed += first;
    plan.runs = runs;
    if (options.has("SCENARIO")) {
        plan.source = sourceFrom(options);
        scenarioFrom(*plan.source, options, 0); // Prints the scenario's warnings.
    } else {
        options.refuse({"--mod", "--game"},
                       "needs a SCENARIO that runs the scripts; \"walkerscope scaffold MOD CLASS\" writes one");
    }
    return plan;
}

Json reportOf(const HuntResult& result)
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
    if (!result.blindSpots.empty())
        json["unjudged"] = result.blindSpots;
    if (result.scripts) {
        json["scripts"] = walkerscope::toJson(*result.scripts);
        json["stoppedRuns"] = result.stoppedRuns;
        json["firstStoppedSeed"] = result.stoppedRuns > 0 ? Json(result.firstStoppedSeed) : Json();
    }
    return json;
}

std::optional<analysis::ScriptedRun> scriptsIn(const Json& report)
{
    if (!report.contains("scripts"))
        return std::nullopt;
    const Json& json = report["scripts"];
    const auto listAt = [&json](const char* key) {
        return json.at(key).is_null() ? std::set<std::string>() : json.at(key).get<std::set<std::string>>();
    };
    return analysis::ScriptedRun{listAt("reached"), listAt("missed"), listAt("unusedAnswers"),
                                 !json.at("reached").is_null(),
                                 json.at("stopped").is_null() ? "" : json.at("stopped").get<std::string>()};
}

std::string caseNameOf(const Json& found)
{
    return found.at("check").get<std::string>() +
           (found.at("subject").is_null() ? "" : ' ' + found.at("subject").get<std::string>());
}

std::string foundSummary(const Json& report)
{
    const auto count = std::ssize(report.at("found"));
    if (count == 0)
        return "No findings";
    return report.contains("scripts") ? counted(count, "fault") : counted(count, "check") + " fired";
}

std::string huntText(const Json& report)
{
    std::string text;
    for (const Json& found : report.at("found")) {
        const auto textAt = [&found](const char* key) { return found.at(key).get<std::string>(); };
        text += fmt::format("{}: in {}, first with seed {}; {} {}\n   {}\n   {}, {}\n", caseNameOf(found),
                            counted(found.at("runs"), "run"), found.at("seed").dump(),
                            found.at("minimal") ? "shrunk to" : "left at", counted(found.at("actions"), "action"),
                            textAt("message"), textAt("scenario"), textAt("bundle"));
    }
    return text + fmt::format("{} in {}.\n", foundSummary(report), counted(report.at("runs"), "run"));
}

Exit runHunt(const HuntOptions& options)
{
    const HuntPlan plan = planFrom(options);
    // A shard file from an earlier hunt must not be mistaken for this hunt's.
    if (options.has("--shard"))
        removeShardFile(plan.folder / shardFileName, options.force);
    const auto application = ui::startHeadless();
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
    printMessage(cutShort ? fmt::format("interrupted after {}; --seed {} continues from there",
                                        counted(result.runs, "run"), plan.firstSeed + result.runs)
                          : fmt::format("{} simulated seconds in {} s, on {}",
                                        analysis::formatNumber(result.simulatedSeconds, 0),
                                        analysis::formatNumber(took.count(), 1), counted(plan.threads, "thread")));
    const Json report = reportOf(result);
    if (options.has("--shard") && !cutShort)
        writeFileWhole(plan.folder / shardFileName,
                       shardText(options, plan.source ? &*plan.source : nullptr,
                                 {{"--seed", options.plan.firstSeed}, {"--runs", options.plan.runs}}, options.shard,
                                 report));
    const Exit status = printHunt(report, options.json);
    return status == Exit::Yes && cutShort ? Exit::Partial : status;
}

} // namespace

Exit printHunt(const Json& report, bool asJson)
{
    printResult(asJson ? jsonText(report) : huntText(report));
    if (const std::int64_t stopped = report.value("stoppedRuns", 0); stopped > 0)
        printMessage(fmt::format("{} stopped early, the first with seed {}:", counted(stopped, "run"),
                                 report.at("firstStoppedSeed").dump()));
    const auto unjudged = report.value("unjudged", std::set<std::string>());
    for (const std::string& message : unjudged)
        printMessage("warning: " + message);
    const Exit clean = unjudged.empty() ? Exit::Yes : Exit::Partial;
    return withScriptedRun(report.at("found").empty() ? clean : Exit::No, scriptsIn(report));
}

Json mergeHunts(const std::vector<ShardFile>& shards, const Path& folder, const OutputGuard& guard)
{
    if (std::error_code error; !create_directories(folder, error) && error)
        throw Error(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
    HuntResult totals;
    Json cases = Json::array();
    for (const auto& [path, command, report] : shards) {
        totals.runs += report.at("runs").get<std::uint64_t>();
        totals.blindSpots.merge(report.value("unjudged", std::set<std::string>()));
        if (const auto scripts = scriptsIn(report))
            (totals.scripts ? *totals.scripts : totals.scripts.emplace()).add(*scripts);
        if (const std::uint64_t stopped = report.value("stoppedRuns", 0);
            stopped > 0 && std::exchange(totals.stoppedRuns, totals.stoppedRuns + stopped) == 0)
            totals.firstStoppedSeed = report.at("firstStoppedSeed");
        for (Json found : report.at("found")) {
            if (const auto known = std::ranges::find(cases, caseNameOf(found), caseNameOf); known != cases.end()) {
                known->at("runs") = known->at("runs").get<std::uint64_t>() + found.at("runs").get<std::uint64_t>();
                continue;
            }
            // The shard's folder has been copied here, perhaps from another system.
            const auto inShard = [&](const char* key) {
                const std::string written = found.at(key);
                return path.parent_path() / written.substr(written.find_last_of("/\\:") + 1);
            };
            const Bytes scenario = readFile(inShard("scenario"), limits::bundleBytes);
            const Bytes bundle = readFile(inShard("bundle"), limits::bundleBytes);
            const hunting::CaseFiles files = hunting::caseFilesFor(folder, inShard("scenario").stem().string(), guard);
            writeFileWhole(files.scenario, scenario);
            writeFileWhole(files.bundle, bundle);
            found["scenario"] = files.scenario.string();
            found["bundle"] = files.bundle.string();
            cases.push_back(std::move(found));
        }
    }
    Json merged = reportOf(totals);
    merged["found"] = std::move(cases);
    return merged;
}

void addHunt(CLI::App& program)
{
    CLI::App& command = addCommand(program, "hunt", "Search random runs for bugs, and shrink each to a small scenario");
    HuntOptions& options = runWith(command, runHunt);
    HuntPlan& plan = options.plan;
    plan.threads = coreCount();
    addText(command, "SCENARIO", "", options.file, "The scenario to vary; without one, scenarios are random");
    addOutput(command, options, "DIR", "The folder for each check's scenario and bundle");
    addNumber(command, "--runs", "N", plan.runs, 1, mostRuns, fmt::format("Default {}", plan.runs));
    addNumber(command, "--seed", "N", plan.firstSeed, 0, INT64_MAX - mostRuns,
              "The first run's seed, from which the others count up; default 1");
    addThreads(command, plan.threads);
    addShard(command, options.shard);
    addOverrides(command, options);
    addScriptFolders(command, options);
    addJson(command, options);
    addForce(command, options);
}

} // namespace walkerscope::commands
