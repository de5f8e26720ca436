#pragma once

// Options and steps that several commands have.

#include "app/cli/CommandLine.h"
#include "app/runs/Runs.h"
#include "app/runs/ScriptFolders.h"
#include "inspector/analysis/checks/Finding.h"
#include "inspector/analysis/questions/Search.h"
#include "protocol/codec/toml/ModelReference.h"
#include "recordings/bundle/Bundle.h"
#include "recordings/import/LogImport.h"
#include "recordings/store/OutputGuard.h"
#include "recordings/store/Parallel.h"

namespace walkerscope::commands {

/// The options that several commands have. A command with more options derives its own struct from this one.
struct Options {
    const CLI::App* command = nullptr;
    std::string file; ///< The recording, bundle or scenario.
    std::string output;
    std::string format;
    std::string junit;
    std::string from;
    std::string to;
    std::int64_t finding = 0; ///< The finding's number, from 1; 0 if none is given.
    std::vector<std::string> overrides;
    std::vector<std::string> mods;
    std::vector<std::string> game;
    std::vector<std::string> dependencies;
    std::vector<std::string> defines;
    std::vector<std::string> machines;
    std::vector<std::string> entities;
    std::vector<std::string> kinds;
    std::vector<std::string> ignored;
    LogOptions logs; ///< Commands that read no logs also keep --profile here.
    int threads = coreCount();
    bool json = false;
    bool force = false;

    /// Returns whether the option was given, even with an empty value.
    bool has(const std::string& name) const { return command->count(name) > 0; }
    /// Throws Error if one of these options was given, so that none is silently ignored. `why` follows the option's
    /// name in the message, like "needs --fixed".
    void refuse(std::initializer_list<const char*> names, std::string_view why) const;
};

void addFile(CLI::App& command, Options& options);
void addScenario(CLI::App& command, Options& options);
/// Adds --mod and --game.
void addScriptFolders(CLI::App& command, Options& options);
/// Adds --game, --with and --define, for a command that reads a mod's folder.
void addModFolders(CLI::App& command, Options& options);
void addOutput(CLI::App& command, Options& options, const std::string& valueName, const std::string& help);
/// Adds --from and --to.
void addRange(CLI::App& command, Options& options);
void addFinding(CLI::App& command, Options& options);
void addOverrides(CLI::App& command, Options& options);
/// Adds --machine, --entity and --kind.
void addFilters(CLI::App& command, Options& options);
void addProfile(CLI::App& command, Options& options);
/// Adds --profile and --offset.
void addLogOptions(CLI::App& command, Options& options);
void addThreads(CLI::App& command, int& threads);
void addJson(CLI::App& command, Options& options);
void addForce(CLI::App& command, Options& options);

/// Returns the output guard for a command that has --force and reads `inputs`.
OutputGuard guardFrom(const Options& options, std::vector<Path> inputs);
/// Opens the command's file, and applies --profile if it is given. Throws Error.
Document documentFrom(const Options& options);
/// Applies --profile if it is given, and prints any problems with its declarations. Returns its models. Throws Error.
std::vector<ModelReference> applyProfileFrom(const Options& options, Recording& recording);
GivenScripts scriptsFrom(const Options& options);
/// Returns the mods, with the folders of --with and --game, and the names of --define.
ScriptFolders scriptFoldersFrom(const Options& options);
/// Finds the command's scenario, with the scripts of --mod and --game. Throws Error.
ScenarioSource sourceFrom(const Options& options);
/// Loads the scenario with the overrides of --set, and the caveats of its findings up to `lastTick`. Prints its
/// warnings.
sim::ScenarioPtr scenarioFrom(const ScenarioSource& source, const Options& options, Tick lastTick);
/// Prints the scripts' coverage on stderr, and turns Yes into Partial if they stopped early.
Exit withScriptedRun(Exit status, const std::optional<analysis::ScriptedRun>& run);
/// Parses `text` as a tick or a time. `name` is the option's name, for messages. Throws Error.
Tick tickFrom(const std::string& name, const std::string& text, const Recording& recording);
/// Returns the range of --from and --to. Throws Error if it is outside the recording.
TickRange rangeFrom(const Options& options, const Recording& recording);
/// Parses an expression. `where` is like "in the condition". Throws Error, with a caret under the mistake.
analysis::Expression expressionFrom(const std::string& where, const std::string& text, const Recording& recording,
                                    const std::function<void(const analysis::Expression&)>& require = {});
/// Throws Error if --entity or --kind is given for an expression that reads nothing of an entity.
void refuseEntityFilters(const Options& options, const analysis::Expression& expression, const Recording& recording);
/// Warns on stderr about names in the expression that no machine has recorded.
void warnOfUnrecordedNames(const analysis::Expression& expression, const Recording& recording);
/// Returns the scope that --machine, --entity, --kind, --from and --to select. Throws Error.
analysis::SearchScope scopeFrom(const Options& options, const Recording& recording);
/// Returns the finding that --finding selects. Throws Error.
analysis::Finding findingFrom(const Options& options, const analysis::Verdict& verdict);
/// Prints on stderr what is missing or damaged within the range, and if anything is, turns Yes into Partial.
Exit withLosses(Exit status, const Document& document, const std::string& name, TickRange range = allTicks);

} // namespace walkerscope::commands
