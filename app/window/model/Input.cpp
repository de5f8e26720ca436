#include "app/window/model/Input.h"

#include "app/reports/BugReport.h"
#include "app/runs/Profiles.h"
#include "inspector/model/DiskCache.h"
#include "inspector/model/FirstView.h"
#include "inspector/model/NotesFile.h"
#include "protocol/base/Text.h"
#include "recordings/format/Records.h"
#include "recordings/store/Losses.h"
#include "recordings/text/TextDecoder.h"
#include "sim/scenario/BuiltIns.h"

#include <QStandardPaths>
#include <fmt/ranges.h>

namespace walkerscope::ui {

namespace {

bool hasExtension(const Path& path, std::initializer_list<std::string_view> extensions)
{
    return std::ranges::count(extensions, asciiLower(path.extension().string())) > 0;
}

bool holdsFrames(const Path& path)
{
    if (hasExtension(path, {".wrec", ".zip"}))
        return true;
    std::error_code ignored;
    const auto storage = is_regular_file(path, ignored) ? openFile(path) : storageOf({});
    return looksLikeBundle(*storage) || storage->read(0, recordingMagic.size()) == recordingMagic;
}

bool holdsLogs(const Path& path)
{
    std::error_code ignored;
    return (is_directory(path, ignored) && !sim::findBuiltIn(path.string())) ||
           hasExtension(path, {".log", ".txt", ".rpt"});
}

/// Returns whether the path is a script or a mod, which has its scripts a few folders down. A game's profile folder may
/// have mods beside its logs, but counts as logs.
bool holdsScripts(const Path& path)
{
    std::error_code error;
    if (!is_directory(path, error))
        return hasExtension(path, {".c"});
    if (sim::findBuiltIn(path.string()) || exists(path / "logs", error))
        return false;
    constexpr int mostEntries = 100'000; // Bounds the time spent in a huge folder.
    int looked = 0;
    for (std::filesystem::recursive_directory_iterator entry(
             path, std::filesystem::directory_options::skip_permission_denied, error);
         !error && entry != std::filesystem::recursive_directory_iterator() && looked < mostEntries;
         entry.increment(error), ++looked) {
        if (hasExtension(entry->path(), {".c"}))
            return true;
    }
    return false;
}

bool holdsProfile(const Path& path)
{
    std::error_code ignored;
    return hasExtension(path, {".toml"}) && is_regular_file(path, ignored) &&
           isProfile(readTextFile(path, sim::limits::fileBytes), path);
}

LogInput checkedLogs(LogOptions options, std::vector<Path> mods = {})
{
    logFiles(options);
    readCheckedProfile(options.profile);
    return {std::move(options), std::move(mods)};
}

} // namespace

std::string profileOf(const Input& input)
{
    if (const auto* file = std::get_if<FileInput>(&input))
        return file->profile;
    if (const auto* live = std::get_if<LiveInput>(&input))
        return live->profile;
    const auto* logs = std::get_if<LogInput>(&input);
    return logs ? logs->options.profile : "";
}

Input withProfile(Input input, const std::string& profile)
{
    if (profile.empty())
        return input;
    if (!profileOf(input).empty() || std::holds_alternative<ProfileInput>(input))
        throw Error("only one profile can be used at a time");
    readCheckedProfile(profile);
    if (auto* file = std::get_if<FileInput>(&input))
        file->profile = profile;
    else if (auto* logs = std::get_if<LogInput>(&input))
        logs->options.profile = profile;
    else
        throw Error("a profile is for a recording or logs; a scenario describes itself");
    return input;
}

FileInput readFileInput(const Path& path)
{
    const FileStamp stamp = FileStamp::of(path);
    FileInput input{.path = path, .document = openDocument(path), .stamp = stamp};
    input.view = firstView(*input.document.recording);
    input.notices = describeLosses(input.document);
    // The frames are worth showing even if the view, findings or bookmarks cannot be read.
    const auto attempt = [&input](const std::function<void()>& read) {
        try {
            read();
        } catch (const Error& error) {
            input.notices.emplace_back(error.what());
        }
    };
    if (const auto& bundle = input.document.bundle) {
        if (const Bytes* view = bundle->member(members::view))
            attempt([&] { input.view = viewFromJson(*view); });
        if (bundle->member(members::findings))
            attempt([&] { input.verdict = verdictOn(input.document, verdictCache()); });
    }
    attempt([&] { input.view.setNotes(loadNotes(path).value_or(input.view.notes())); });
    return input;
}

ScenarioInput readScenarioInput(ScenarioSource source, std::vector<std::string> overrides)
{
    sim::ScenarioPtr scenario = loadScenario(source, overrides);
    return {std::move(source), std::move(overrides), std::move(scenario)};
}

ModInput readModInput(ScriptFolders folders)
{
    auto scripts = readMod(folders);
    enforce::LintResult lint = enforce::lint(scripts->program(), scripts->serverSystems);
    return {std::move(folders), std::move(scripts), std::move(lint)};
}

ModInput readModToTest(const Path& mod, const Path& game)
{
    std::error_code ignored;
    ModInput input =
        readModInput({.mods = {mod}, .game = std::vector<Path>(is_directory(game, ignored) ? 1 : 0, game)});
    input.runsTests = true;
    return input;
}

std::vector<std::string> myGameLogs()
{
    // Documents is often moved, into OneDrive for example.
    const Path games =
        Path(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation).toStdString()) / "My Games";
    std::vector<std::string> folders;
    for (const char* program : {"ArmaReforger", "ArmaReforgerWorkbench"}) {
        if (std::error_code ignored; is_directory(games / program / "logs", ignored))
            folders.push_back((games / program / "logs").make_preferred().string());
    }
    if (folders.empty())
        throw Error(fmt::format("neither the game nor the Workbench has logs in {}; start one of them once, or name a "
                                "folder with attach --log",
                                Path(games).make_preferred().string()));
    return folders;
}

LiveInput connectInput(const std::vector<std::string>& addresses, const LogOptions& logs)
{
    const std::string publishers = fmt::format("{}", fmt::join(addresses, ", "));
    readCheckedProfile(logs.profile);
    if (logs.logs.empty())
        return {publishers, publisherFeed(addresses), logs.profile};
    if (addresses.empty())
        return {logs.logs.size() == 1 ? "a game's log" : "a game's logs", logFeed(logs), logs.profile};
    return {publishers + " and logs", joinedFeed(publisherFeed(addresses), logFeed(logs)), logs.profile};
}

Input readInput(const std::string& pathOrName, const std::vector<std::string>& overrides)
{
    if (overrides.empty() && holdsFrames(pathOrName))
        return readFileInput(pathOrName);
    if (overrides.empty() && holdsScripts(pathOrName))
        return readModInput({.mods = {pathOrName}});
    if (overrides.empty() && holdsLogs(pathOrName))
        return checkedLogs({{pathOrName}});
    if (overrides.empty() && holdsProfile(pathOrName)) {
        readCheckedProfile(pathOrName);
        return ProfileInput{pathOrName};
    }
    return readScenarioInput(findScenario(pathOrName), overrides);
}

Input readInputs(const std::vector<std::string>& paths)
{
    if (paths.empty())
        throw Error("there is no file to open");
    if (paths.size() == 1)
        return readInput(paths.front());
    if (std::ranges::all_of(paths, holdsScripts))
        return readModInput({.mods = {paths.begin(), paths.end()}});
    for (std::size_t profile = 0; profile < 2 && paths.size() == 2; ++profile) {
        if (hasExtension(paths[profile], {".toml"}) && holdsFrames(paths[1 - profile]))
            return withProfile(readFileInput(paths[1 - profile]), paths[profile]);
    }
    LogOptions options;
    std::vector<Path> mods;
    for (const std::string& path : paths) {
        if (hasExtension(path, {".toml"}) && options.profile.empty())
            options.profile = path;
        else if (is_directory(Path(path)) && holdsScripts(path))
            mods.emplace_back(path);
        else if (holdsLogs(path))
            options.logs.push_back(path);
        else
            throw Error("only logs or a recording, and one profile with them, can be opened together; open the rest "
                        "one at a time");
    }
    return checkedLogs(std::move(options), std::move(mods));
}

} // namespace walkerscope::ui
