#include "app/cli/Console.h"
#include "app/cli/Shards.h"
#include "app/cli/commands/Commands.h"
#include "app/hunt/CaseFiles.h"
#include "app/hunt/HuntReport.h"
#include "app/replay/MakeReplay.h"
#include "app/scripts/Sarif.h"
#include "app/window/shell/Application.h"
#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/DiskCache.h"
#include "recordings/store/Parallel.h"
#include "recordings/text/TextDecoder.h"

namespace walkerscope::commands {
namespace {

using analysis::counted;

struct HuntOptions : Options {
    HuntPlan plan;
    Shard shard;
    std::string className;
    std::int64_t seconds = ModToHunt::usualTime.count();
    std::string baseline;
    std::string sarif;
};

constexpr std::int64_t mostRuns = 1'000'000'000;
constexpr std::int64_t mostSeconds = 1'000'000;

bool namesMod(const HuntOptions& options)
{
    std::error_code ignored;
    return options.has("SCENARIO") &&
           (is_directory(Path(options.file), ignored) || Path(options.file).extension() == ".c");
}

void planForMod(const HuntOptions& options, HuntPlan& plan)
{
    options.refuse({"--mod", "--set"}, "is for a scenario, not for a mod");
    if (options.has("--shard") && !(options.has("--runs") && options.has("--output")))
        throw Error("--shard needs --runs and -o, so that every shard knows its runs and has a folder");
    if (options.has("--runs"))
        options.refuse({"--seconds"}, "cannot be used with --runs");
    ScriptFolders folders = scriptFoldersFrom(options);
    folders.mods = {options.file};
    plan.mod = {readMod(folders), options.className, std::chrono::seconds(options.seconds)};
    if (options.has("--runs"))
        plan.mod->timeLimit.reset();
    else
        plan.runs = 0;
    constexpr std::size_t baselineBytes = std::size_t{64} << 20;
    if (options.has("--baseline"))
        plan.mod->known = hunting::casesInBaseline(readTextFile(options.baseline, baselineBytes), options.baseline);
    if (!options.has("--output"))
        plan.folder = hunting::caseFolderFor(options.file, ui::cacheFolder());
    if (options.has("--sarif")) {
        OutputGuard guard = guardFrom(options, {options.baseline});
        for (const enforce::Source& source : plan.mod->scripts->program().sources())
            guard.inputs.emplace_back(source.script->path);
        guard.require(options.sarif, OutputKind::Other);
    }
}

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
    if (namesMod(options)) {
        planForMod(options, plan);
        return plan;
    }
    if (options.has("SCENARIO"))
        plan.source = sourceFrom(options);
    else
        options.refuse({"--mod", "--game"},
                       "needs a SCENARIO that runs the scripts; to hunt without one, run \"walkerscope hunt MOD\"");
    options.refuse({"--with", "--define", "--class", "--seconds", "--baseline", "--sarif"},
                   "is for the hunt of a mod's folder");
    if (!options.has("--output"))
        throw Error("--output is required, except for a mod");
    if (plan.source)
        scenarioFrom(*plan.source, options, 0); // Prints the scenario's warnings.
    return plan;
}

void writeShard(const HuntOptions& options, const HuntPlan& plan, const Json& report)
{
    Json job{{"--seed", options.plan.firstSeed}, {"--runs", options.plan.runs}};
    if (plan.mod)
        job.update({{"scripts", checksum(scriptsMember(notesOn(*plan.mod->scripts)))},
                    {"--class", options.className},
                    {"--define", options.defines},
                    {"--baseline", plan.mod->known}});
    writeFileWhole(plan.folder / shardFileName,
                   shardText(options, plan.source ? &*plan.source : nullptr, job, options.shard, report));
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
    std::set<std::string> announced;
    std::optional<ProgressLine> line(std::in_place, "hunting");
    const HuntResult result = hunt(plan, [&](const HuntResult& soFar) {
        for (const FoundBug& found : plan.mod ? std::span(soFar.found) : std::span<const FoundBug>()) {
            if (!found.bundle.empty() && announced.insert(found.name()).second) {
                line.emplace("hunting");
                printMessage("found " + found.name());
            }
        }
        line->show(static_cast<double>(soFar.runs) / static_cast<double>(std::max<std::uint64_t>(soFar.plannedRuns, 1)),
                   fmt::format("({}, {} found)", counted(soFar.runs, "run"), soFar.found.size()));
        return !interrupted();
    });
    line.reset();
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    const bool cutShort = result.runs < result.plannedRuns && interrupted();
    printMessage(cutShort ? fmt::format("interrupted after {}; --seed {} continues from there",
                                        counted(result.runs, "run"), plan.firstSeed + result.runs)
                          : fmt::format("{} simulated seconds in {} s, on {}",
                                        analysis::formatNumber(result.simulatedSeconds, 0),
                                        analysis::formatNumber(took.count(), 1), counted(plan.threads, "thread")));
    if (!cutShort && result.runs < result.plannedRuns)
        printMessage(fmt::format("the time was up after {} of {}; --seconds gives it longer", result.runs,
                                 counted(result.plannedRuns, "run")));
    const Json report = hunting::reportOf(result);
    if (options.has("--shard") && !cutShort)
        writeShard(options, plan, report);
    if (options.has("--sarif"))
        writeFileWhole(options.sarif, jsonText(sarifOfHunt(report, {options.file})));
    const Exit status = printHunt(report, options.json);
    return status == Exit::Yes && cutShort ? Exit::Partial : status;
}

} // namespace

Exit printHunt(const Json& report, bool asJson)
{
    printResult(asJson ? jsonText(report) : hunting::textOf(report));
    if (const std::int64_t stopped = report.value("stoppedRuns", 0); stopped > 0)
        printMessage(fmt::format("{} stopped early, the first with seed {}:", counted(stopped, "run"),
                                 report.at("firstStoppedSeed").dump()));
    auto unjudged = report.value("unjudged", std::set<std::string>());
    if (!report.value("ranAnything", true))
        unjudged.emplace("nothing was judged: no user action or replication statement of the mod could be run");
    for (const std::string& message : unjudged)
        printMessage("warning: " + message);
    const Exit clean = unjudged.empty() && report.value("unread", Json()).empty() ? Exit::Yes : Exit::Partial;
    return withScriptedRun(report.at("found").empty() ? clean : Exit::No, hunting::scriptsIn(report));
}

void addHunt(CLI::App& program)
{
    CLI::App& command =
        addCommand(program, "hunt", "Search a mod or random runs for bugs, and shrink each to a small scenario");
    HuntOptions& options = runWith(command, runHunt);
    HuntPlan& plan = options.plan;
    plan.threads = coreCount();
    addText(command, "SCENARIO", "", options.file,
            "A mod's folder, or the scenario to vary; with neither, scenarios are random");
    addText(command, "-o,--output", "DIR", options.output,
            "The folder for each case's scenario and bundle; for a mod, by default one in your cache");
    addNumber(command, "--runs", "N", plan.runs, 1, mostRuns,
              fmt::format("Default {}, or for a mod as many as it needs", plan.runs));
    addNumber(command, "--seed", "N", plan.firstSeed, 0, INT64_MAX - mostRuns,
              "The first run's seed, from which the others count up; default 1");
    addThreads(command, plan.threads);
    addShard(command, options.shard);
    addOverrides(command, options);
    addList(command, "--mod", "FOLDER", options.mods, "The mod's scripts, in place of those of the scenario");
    addModFolders(command, options);
    addText(command, "--class", "NAME", options.className, "Hunt only in this class of the mod");
    addNumber(command, "--seconds", "N", options.seconds, 1, mostSeconds,
              fmt::format("How long to search a mod, at most; default {}", options.seconds));
    addText(command, "--baseline", "FILE", options.baseline, "Leave out what an earlier --json listed for the mod");
    addText(command, "--sarif", "FILE", options.sarif, "Also write the mod's findings as SARIF, for code hosts");
    addJson(command, options);
    addForce(command, options);
}

} // namespace walkerscope::commands
