#pragma once

// Options and steps that several commands have.

#include "app/cli/CommandLine.h"
#include "app/runs/Runs.h"
#include "inspector/analysis/checks/Finding.h"
#include "inspector/analysis/questions/Search.h"
#include "recordings/bundle/Bundle.h"
#include "recordings/import/LogImport.h"
#include "recordings/store/OutputGuard.h"
#include "recordings/store/Parallel.h"

namespace walkerscope::commands {

/// The options that several commands have. A command with more derives its own from it.
struct Options {
    const CLI::App* command = nullptr;
    std::string file; ///< The recording, bundle or scenario.
    std::string output;
    std::string format;
    std::string junit;
    std::string from;
    std::string to;
    std::int64_t finding = 0; ///< From 1; 0 where none is given.
    std::vector<std::string> overrides;
    std::vector<std::string> mods;
    std::vector<std::string> game;
    std::vector<std::string> dependencies;
    std::vector<std::string> defines;
    std::vector<std::string> machines;
    std::vector<std::string> entities;
    std::vector<std::string> kinds;
    std::vector<std::string> ignored;
    LogOptions logs; ///< Its profile is also that of a command which reads no logs.
    int threads = coreCount();
    bool json = false;
    bool force = false;

    /// Whether it was given, even if empty.
    bool has(const std::string& name) const { return command->count(name) > 0; }
    /// No option is ignored: this throws Error if one of them was given. `why` follows its name, like "needs --fixed".
    void refuse(std::initializer_list<const char*> names, std::string_view why) const;
};

void addFile(CLI::App& command, Options& options);
void addScenario(CLI::App& command, Options& options);
/// --mod and --game.
void addScriptFolders(CLI::App& command, Options& options);
void addOutput(CLI::App& command, Options& options, const std::string& valueName, const std::string& help);
/// --from and --to.
void addRange(CLI::App& command, Options& options);
void addFinding(CLI::App& command, Options& options);
void addOverrides(CLI::App& command, Options& options);
/// --machine, --entity and --kind.
void addFilters(CLI::App& command, Options& options);
void addProfile(CLI::App& command, Options& options);
/// --profile and --offset.
void addLogOptions(CLI::App& command, Options& options);
void addThreads(CLI::App& command, int& threads);
void addJson(CLI::App& command, Options& options);
void addForce(CLI::App& command, Options& options);

/// For a command that has --force and reads those files.
OutputGuard guardFrom(const Options& options, std::vector<Path> inputs);
/// The command's file, under --profile if that is given. Throws Error.
Document documentFrom(const Options& options);
/// Prints what is wrong with its declarations. Throws Error.
void applyProfileFrom(const Options& options, Recording& recording);
GivenScripts scriptsFrom(const Options& options);
/// The command's scenario, with the scripts of --mod and --game. Throws Error.
ScenarioSource sourceFrom(const Options& options);
/// With the overrides of --set, and the caveats of its findings up to `lastTick`. Prints its warnings.
sim::ScenarioPtr scenarioFrom(const ScenarioSource& source, const Options& options, Tick lastTick);
/// Says on stderr how far scripts got, and turns Yes into Partial if they could not go on.
Exit withScriptedRun(Exit status, const std::optional<analysis::ScriptedRun>& run);
/// The tick or time that `text` gives for the option of that name. Throws Error.
Tick tickFrom(const std::string& name, const std::string& text, const Recording& recording);
/// --from and --to. Throws Error if they leave none of the recording.
TickRange rangeFrom(const Options& options, const Recording& recording);
/// `where` is like "in the condition". Throws Error with a caret.
analysis::Expression expressionFrom(const std::string& where, const std::string& text, const Recording& recording,
                                    const std::function<void(const analysis::Expression&)>& require = {});
/// Throws Error if --entity or --kind is given for an expression that reads nothing of an entity.
void refuseEntityFilters(const Options& options, const analysis::Expression& expression, const Recording& recording);
/// Says on stderr which of its names no machine has.
void warnOfUnrecordedNames(const analysis::Expression& expression, const Recording& recording);
/// --machine, --entity, --kind, --from and --to. Throws Error.
analysis::SearchScope scopeFrom(const Options& options, const Recording& recording);
/// The one that --finding numbers. Throws Error.
analysis::Finding findingFrom(const Options& options, const analysis::Verdict& verdict);
/// Says on stderr what is missing or damaged within the range, and then turns Yes into Partial.
Exit withLosses(Exit status, const Document& document, const std::string& name, TickRange range = allTicks);

} // namespace walkerscope::commands
