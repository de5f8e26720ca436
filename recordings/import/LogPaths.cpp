#include "recordings/import/LogPaths.h"

#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "protocol/codec/log/StackFrame.h"

#include <fmt/format.h>

#include <map>
#include <ranges>

namespace walkerscope::logs {
namespace {

namespace fs = std::filesystem;

constexpr const char* logName = "console.log";
constexpr const char* crashLogName = "crash.log";

fs::file_type typeAt(const Path& path)
{
    std::error_code ignored;
    return status(path, ignored).type();
}

/// Returns the absolute path, without a trailing slash.
Path resolved(const Path& path)
{
    std::error_code ignored;
    return weakly_canonical(absolute(path, ignored), ignored);
}

bool isLaunch(const Path& folder)
{
    const std::string name = folder.filename().string();
    return name.starts_with("logs_") && name.find_first_not_of("0123456789-_", 5) == std::string::npos;
}

LogPlace readPlace(const std::string& typed, MissingLog missing)
{
    LogPlace place{"", typed};
    const std::size_t equals = typed.find('=');
    if (equals != std::string::npos && equals < typed.find_first_of("/\\") &&
        typeAt(typed) == fs::file_type::not_found) {
        place = {machineName(validUtf8(trimmed(typed.substr(0, equals)))), typed.substr(equals + 1)};
        if (place.machine.empty() || place.path.empty())
            throw Error(fmt::format("a log is given as PATH or MACHINE=PATH, not {}", inQuotes(typed)));
    }
    std::error_code error;
    const fs::file_status facts = status(place.path, error);
    if (missing == MissingLog::WaitFor && error == std::errc::no_such_file_or_directory)
        return place;
    if (error)
        throw Error(fmt::format("cannot open {}: {}", place.path.string(), error.message()));
    if (!is_regular_file(facts) && !is_directory(facts))
        throw Error(fmt::format("{} is a pipe or a device; save the log to a file first", place.path.string()));
    return place;
}

/// Returns the console.log that the file belongs with; empty for none. error.log and script.log repeat parts of it.
Path mainLogOf(const Path& file)
{
    const Path name = file.filename();
    const Path main = file.parent_path() / logName;
    const bool isPart = name == crashLogName || name == "error.log" || name == "script.log";
    return isPart && typeAt(main) == fs::file_type::regular ? main : Path();
}

/// Whether the log has the innermost frame of the first exception in the crash.log.
bool hasSameException(const LogSource& log, const LogSource& crashLog)
{
    const auto findLine = [](const LogSource& source, const auto& matches) {
        LineReader lines(source.storage);
        while (const auto line = lines.next()) {
            if (matches(trimmed(line->text)))
                return std::string(trimmed(line->text));
        }
        return std::string();
    };
    const std::string frame = findLine(crashLog, [](std::string_view text) { return !framesIn(text).empty(); });
    return !frame.empty() && !findLine(log, [&frame](std::string_view text) { return text == frame; }).empty();
}

} // namespace

Path crashLogOf(const Path& log)
{
    const Path file = log.parent_path() / crashLogName;
    return log.filename() == logName && typeAt(file) == fs::file_type::regular ? file : Path();
}

std::vector<LogSource> openWithCrashLogs(const std::vector<LogPlace>& places, const std::vector<Path>& files)
{
    std::vector<LogSource> sources;
    for (std::size_t index = 0; index < files.size(); ++index) {
        LogSource& source = sources.emplace_back(places[index].open(files[index]));
        if (const Path file = crashLogOf(files[index]); !file.empty()) {
            const LogSource reports = places[index].open(file);
            source.crashLog = {reports.label, reports.storage};
        }
    }
    // A folder without a console.log has logs that were renamed, perhaps of several machines.
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (files[index].filename() != crashLogName || !places[index].machine.empty())
            continue;
        std::vector<std::size_t> hosts;
        for (std::size_t other = 0; other < files.size(); ++other) {
            if (other != index && resolved(files[other]).parent_path() == resolved(files[index]).parent_path())
                hosts.push_back(other);
        }
        if (hosts.size() > 1)
            std::erase_if(hosts, [&](std::size_t host) { return !hasSameException(sources[host], sources[index]); });
        if (!hosts.empty())
            sources[hosts.front()].crashLog = {sources[index].label, std::move(sources[index].storage)};
    }
    std::erase_if(sources, [](const LogSource& source) { return !source.storage; });
    return sources;
}

Path LogPlace::file() const
{
    if (const fs::file_type type = typeAt(path); type != fs::file_type::directory)
        return type == fs::file_type::regular ? path : Path();
    if (typeAt(path / logName) == fs::file_type::regular)
        return path / logName;
    const std::vector<Path> all = isLaunch(resolved(path)) ? std::vector<Path>() : launches();
    return all.empty() ? Path() : all.back();
}

std::vector<Path> LogPlace::launches() const
{
    const bool isFolder = typeAt(path) == fs::file_type::directory;
    const Path named = isFolder ? resolved(path) : resolved(path).parent_path();
    if (!isFolder && !isLaunch(named))
        return {};
    Path parent = isLaunch(named) ? Path(named.parent_path()) : path;
    if (typeAt(parent / "logs") == fs::file_type::directory)
        parent /= "logs";

    std::vector<Path> files;
    std::error_code error;
    for (fs::directory_iterator at(parent, error); !error && at != fs::directory_iterator(); at.increment(error)) {
        const Path file = at->path() / (isFolder ? Path(logName) : path.filename());
        if (isLaunch(at->path()) && typeAt(file) == fs::file_type::regular)
            files.push_back(file);
    }
    std::ranges::sort(files);
    return files;
}

LogSource LogPlace::open(const Path& file) const
{
    const Path folder = resolved(file).parent_path();
    const Path label = isLaunch(folder) ? folder.filename() / file.filename() : file.filename();
    return {machine, file.string(), Redactor().redact(validUtf8(label.generic_string())), openFile(file)};
}

std::vector<LogPlace> findPlaces(const std::vector<std::string>& typed, MissingLog missing)
{
    if (typed.empty())
        throw Error("no log was given");
    std::vector<LogPlace> places(typed.size());
    std::ranges::transform(typed, places.begin(),
                           [missing](const std::string& text) { return readPlace(text, missing); });
    const auto identity = [](const LogPlace& place) {
        const Path file = place.file();
        return resolved(file.empty() ? place.path : file);
    };
    // People drop all files of a launch's folder, or only its crash.log.
    for (std::size_t index = places.size(); index-- > 0;) {
        const Path main = mainLogOf(places[index].path);
        const auto isMain = [&](const LogPlace& other) { return identity(other) == resolved(main); };
        if (!main.empty() && std::ranges::any_of(places, isMain))
            places.erase(places.begin() + static_cast<std::ptrdiff_t>(index));
        else if (!main.empty() && places[index].path.filename() == crashLogName)
            places[index].path = main;
    }
    std::map<Path, LogPlace> sorted;
    for (const LogPlace& place : places) {
        if (const auto [first, isNew] = sorted.emplace(identity(place), place); !isNew)
            throw Error(fmt::format("the log {} is given twice", first->second.path.string()));
    }
    std::ranges::copy(std::views::values(sorted), places.begin());
    return places;
}

} // namespace walkerscope::logs
