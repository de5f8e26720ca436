#include "app/cli/SharedOptions.h"

#include "app/cli/Console.h"
#include "app/runs/Caveats.h"
#include "app/runs/Profiles.h"
#include "inspector/analysis/checks/UnseenTexts.h"
#include "protocol/base/Text.h"
#include "protocol/base/TimeText.h"
#include "recordings/store/Losses.h"
#include "recordings/store/Queries.h"

#include <fmt/format.h>

namespace walkerscope::commands {

void Options::refuse(std::initializer_list<const char*> names, std::string_view why) const
{
    for (const char* name : names) {
        if (has(name))
            throw Error(fmt::format("{} {}", name, why));
    }
}

void addFile(CLI::App& command, Options& options)
{
    addText(command, "FILE", "", options.file, "A recording (.wrec) or a bundle (.zip)")->required();
}

void addScenario(CLI::App& command, Options& options)
{
    addText(command, "SCENARIO", "", options.file, "A scenario file, a built-in's name, or a bundle")->required();
    addScriptFolders(command, options);
}

void addScriptFolders(CLI::App& command, Options& options)
{
    addList(command, "--mod", "FOLDER", options.mods, "The mod's scripts, in place of those of the scenario");
    addList(command, "--game", "FOLDER", options.game, "The game's scripts, in place of those of the scenario");
}

void addModFolders(CLI::App& command, Options& options)
{
    addList(command, "--game", "FOLDER", options.game, "Your copy of the game's scripts");
    addList(command, "--with", "FOLDER", options.dependencies,
            "A mod that yours builds on, which is read but not judged");
    addCommaList(command, "--define", "NAME", options.defines, "A name for which #ifdef holds");
}

void addOutput(CLI::App& command, Options& options, const std::string& valueName, const std::string& help)
{
    addText(command, "-o,--output", valueName, options.output, help)->required();
}

void addRange(CLI::App& command, Options& options)
{
    addText(command, "--from", "TICK", options.from, "First tick, or a time like 41:07.5");
    addText(command, "--to", "TICK", options.to, "Last tick, or a time");
}

void addFinding(CLI::App& command, Options& options)
{
    addNumber(command, "--finding", "N", options.finding, 1, INT32_MAX, "The finding that check lists as number N");
}

void addOverrides(CLI::App& command, Options& options)
{
    addList(command, "--set", "KEY=VALUE", options.overrides, "Change a scenario key, like rules=hardened");
}

void addFilters(CLI::App& command, Options& options)
{
    addList(command, "--machine", "M", options.machines, "Only this machine");
    addList(command, "--entity,--walker", "E", options.entities, "Only this entity");
    addList(command, "--kind", "K", options.kinds, "Only entities of this kind");
}

void addProfile(CLI::App& command, Options& options)
{
    addText(command, "--profile", "TOML", options.logs.profile, "The game's kinds, fields, cards, terrain and checks");
}

void addLogOptions(CLI::App& command, Options& options)
{
    addProfile(command, options);
    addList(command, "--offset", "MACHINE=MS", options.logs.offsets,
            "Add milliseconds to a machine's times, and do not align its clock");
}

void addThreads(CLI::App& command, int& threads)
{
    addNumber(command, "--threads", "N", threads, 1, 1024, "Default: one for each core");
}

void addJson(CLI::App& command, Options& options)
{
    command.add_flag("--json", options.json, "Print JSON");
}

void addForce(CLI::App& command, Options& options)
{
    command.add_flag("--force", options.force, "Let an output replace an input, or a file of another kind");
}

OutputGuard guardFrom(const Options& options, std::vector<Path> inputs)
{
    if (!options.logs.profile.empty())
        inputs.emplace_back(options.logs.profile);
    return {std::move(inputs), options.force};
}

std::vector<ModelReference> applyProfileFrom(const Options& options, Recording& recording)
{
    if (options.logs.profile.empty())
        return {};
    const Profile profile = readCheckedProfile(options.logs.profile);
    std::ranges::for_each(profile.notices, printMessage);
    applyProfile(profile, recording);
    return profile.models;
}

Document documentFrom(const Options& options)
{
    Document document = openDocument(options.file);
    applyProfileFrom(options, *document.recording);
    return document;
}

ScriptFolders scriptFoldersFrom(const Options& options)
{
    return {{options.mods.begin(), options.mods.end()},
            {options.dependencies.begin(), options.dependencies.end()},
            {options.game.begin(), options.game.end()},
            {options.defines.begin(), options.defines.end()}};
}

GivenScripts scriptsFrom(const Options& options)
{
    return {{options.mods.begin(), options.mods.end()}, {options.game.begin(), options.game.end()}};
}

ScenarioSource sourceFrom(const Options& options)
{
    return findScenario(options.file, scriptsFrom(options));
}

Exit withScriptedRun(Exit status, const std::optional<analysis::ScriptedRun>& run)
{
    if (!run)
        return status;
    const std::string lines = run->stopReason + '\n' + run->text();
    for (const std::string_view line : split(lines, '\n')) {
        if (!line.empty())
            printMessage(line);
    }
    return status == Exit::Yes && !run->stopReason.empty() ? Exit::Partial : status;
}

sim::ScenarioPtr scenarioFrom(const ScenarioSource& source, const Options& options, Tick lastTick)
{
    sim::ScenarioPtr scenario =
        loadScenarioToKeep(source, options.overrides, ProgressLine("trying").progress(), lastTick);
    if (!scenario->scripts && options.mods.size() + options.game.size() > 0)
        throw Error("--mod and --game are for a scenario that has a [script] table");
    for (const std::string& warning : scenario->warnings)
        printMessage("warning: " + warning);
    return scenario;
}

Tick tickFrom(const std::string& name, const std::string& text, const Recording& recording)
try {
    return parseTick(text, recording.header().tickRate);
} catch (const Error& error) {
    throw Error(name + ": " + error.what());
}

TickRange rangeFrom(const Options& options, const Recording& recording)
{
    const TickRange range{options.has("--from") ? tickFrom("--from", options.from, recording) : 0,
                          options.has("--to") ? tickFrom("--to", options.to, recording) : maxTick};
    if (range.empty())
        throw Error(fmt::format("--from (tick {}) comes after --to (tick {})", range.first, range.last));
    TickRange known = recording.ticks();
    for (const TickRange gap : recording.gaps())
        known = known.united(gap);
    if (range != allTicks && !range.overlaps(known))
        throw Error(fmt::format("--from and --to lie outside the recording, which has ticks {} to {}", known.first,
                                known.last));
    return range;
}

analysis::Expression expressionFrom(const std::string& where, const std::string& text, const Recording& recording,
                                    const std::function<void(const analysis::Expression&)>& require)
try {
    analysis::Expression expression = analysis::parseExpression(text, recording);
    if (require)
        require(expression);
    return expression;
} catch (const analysis::ExpressionError& error) {
    error.rethrow(where, text);
}

void refuseEntityFilters(const Options& options, const analysis::Expression& expression, const Recording& recording)
{
    analysis::Evaluator evaluator(recording);
    const auto isForIt = [&](const EntityInfo& entity) { return evaluator.isFor(expression, entity.id); };
    if (!recording.entities().empty() && std::ranges::none_of(recording.entities(), isForIt))
        options.refuse({"--entity", "--kind"}, "does not apply, as the expression is only about machines");
}

void warnOfUnrecordedNames(const analysis::Expression& expression, const Recording& recording)
{
    for (const std::string& line : analysis::namesNeverRecorded(expression, recording))
        printMessage("warning: " + line);
}

analysis::SearchScope scopeFrom(const Options& options, const Recording& recording)
{
    return {pickMachines(recording, options.machines), pickEntities(recording, options.entities, options.kinds),
            rangeFrom(options, recording)};
}

analysis::Finding findingFrom(const Options& options, const analysis::Verdict& verdict)
{
    if (verdict.findings.empty())
        throw Error("--finding: the recording has no findings");
    if (options.finding > std::ssize(verdict.findings))
        throw Error(fmt::format("--finding must be a whole number from 1 to {}, not \"{}\"", verdict.findings.size(),
                                options.finding));
    return verdict.findings[options.finding - 1];
}

Exit withLosses(Exit status, const Document& document, const std::string& name, TickRange range)
{
    const std::vector<std::string> losses = describeLosses(document, range);
    for (const std::string& loss : losses)
        printMessage(fmt::format("{}: {}", name, loss));
    return status == Exit::Yes && !losses.empty() ? Exit::Partial : status;
}

} // namespace walkerscope::commands
