#pragma once

#include "app/runs/Runs.h"
#include "app/window/model/FileWatch.h"
#include "inspector/analysis/checks/Finding.h"
#include "inspector/model/view/ViewState.h"
#include "recordings/bundle/Bundle.h"
#include "recordings/capture/Capture.h"
#include "recordings/import/LogImport.h"
#include "sim/enforce/lint/Lint.h"

#include <variant>

namespace walkerscope::ui {

// What the window can be opened on. It is read and checked first, so that bad input fails before there is a window,
// and leaves what an open one shows as it is.

struct FileInput {
    Path path;
    Document document;
    ViewState view;                           ///< A bundle's own, with the bookmarks from beside the file.
    std::optional<analysis::Verdict> verdict; ///< A bundle's own.
    std::vector<std::string> notices;         ///< What was lost or could not be read.
    std::string profile{};                    ///< The path of one to lay over it; empty for none.
    FileStamp stamp{};                        ///< From before it was read.
};

struct ScenarioInput {
    ScenarioSource source;
    std::vector<std::string> overrides;
    sim::ScenarioPtr scenario;
};

struct LiveInput {
    std::string name;
    std::unique_ptr<Feed> feed;
    std::string profile{};
};

/// To be imported.
struct LogInput {
    LogOptions options;
};

/// A mod's scripts, without a run.
struct ModInput {
    ScriptFolders folders;
    std::shared_ptr<const sim::Scripts> scripts;
    enforce::LintResult lint;
};

/// To be laid over what is open.
struct ProfileInput {
    Path path;
};

using Input = std::variant<FileInput, ScenarioInput, LiveInput, LogInput, ModInput, ProfileInput>;

/// Empty for none.
std::string profileOf(const Input& input);

// All of these throw Error.

FileInput readFileInput(const Path& path);
ScenarioInput readScenarioInput(ScenarioSource source, std::vector<std::string> overrides = {});
ModInput readModInput(ScriptFolders folders);
/// Follows the publishers and the logs.
LiveInput connectInput(const std::vector<std::string>& addresses, const LogOptions& logs = {});

/// The folders in which the game and its Workbench keep this user's logs, as far as they are there.
std::vector<std::string> myGameLogs();

/// A recording, bundle, scenario, built-in, log, folder of logs, mod or profile, whichever it is. With overrides it is
/// a scenario.
Input readInput(const std::string& pathOrName, const std::vector<std::string>& overrides = {});
/// Throws Error for a mistake in the profile, and for a scenario, which describes itself.
Input withProfile(Input input, const std::string& profile);
/// Several are mods, logs or one recording, and a .toml among them is the profile.
Input readInputs(const std::vector<std::string>& paths);

} // namespace walkerscope::ui
