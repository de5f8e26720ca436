#pragma once

#include "app/runs/Runs.h"
#include "inspector/analysis/Finding.h"
#include "inspector/model/view/ViewState.h"
#include "recordings/bundle/Bundle.h"
#include "recordings/capture/Capture.h"
#include "recordings/import/LogImport.h"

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
};

struct ScenarioInput {
    ScenarioSource source;
    std::vector<std::string> overrides;
    sim::ScenarioPtr scenario;
};

struct LiveInput {
    std::string name;
    std::unique_ptr<Feed> feed;
};

/// To be imported.
struct LogInput {
    LogOptions options;
};

using Input = std::variant<FileInput, ScenarioInput, LiveInput, LogInput>;

// All of these throw Error.

FileInput readFileInput(const Path& path);
ScenarioInput readScenarioInput(ScenarioSource source, std::vector<std::string> overrides = {});
/// Follows the publishers and the logs.
LiveInput connectInput(const std::vector<std::string>& addresses, const LogOptions& logs = {});

/// A recording, bundle, scenario, built-in, log or folder of logs, whichever it is. With overrides it is a scenario.
Input readInput(const std::string& pathOrName, const std::vector<std::string>& overrides = {});
/// Several are logs, and a .toml among them is their profile.
Input readInputs(const std::vector<std::string>& paths);

} // namespace walkerscope::ui
