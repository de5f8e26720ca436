#include "inspector/model/Cache.h"

#include "protocol/Error.h"
#include "protocol/Text.h"
#include "recordings/Recording.h"

#include <QDateTime>
#include <QStandardPaths>
#include <fmt/format.h>

namespace walkerscope::ui {

namespace fs = std::filesystem;

Path cacheFolder()
{
    return Path(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation).toStdString()) / "walkerscope" /
           "recordings";
}

Path cachePathFor(const Header& header, const Path& folder)
{
    std::error_code error;
    if (create_directories(folder, error); error)
        throw Error(fmt::format("cannot make {}: {}", folder.string(), error.message()));
    // The title comes from a publisher, so only its plainest characters get into the name.
    std::string title = header.title.substr(0, 40);
    std::erase_if(title, std::not_fn(isPlain));
    const std::string stem =
        QDateTime::currentDateTime().toString("yyyy-MM-dd_HH-mm-ss_").toStdString() + (title.empty() ? "run" : title);
    Path path = folder / (stem + ".wrec");
    for (int number = 2; exists(path, error); ++number)
        path = folder / fmt::format("{}-{}.wrec", stem, number);
    return path;
}

std::vector<Path> cachedRecordings(const Path& folder)
{
    std::error_code ignored;
    std::multimap<fs::file_time_type, Path, std::greater<>> byAge;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.path().extension() == ".wrec")
            byAge.emplace(entry.last_write_time(ignored), entry.path());
    }
    std::vector<Path> paths;
    paths.reserve(byAge.size());
    for (const auto& entry : byAge)
        paths.push_back(entry.second);
    return paths;
}

void trimCache(const Path& folder, std::uintmax_t capacity)
{
    std::uintmax_t total = 0;
    for (const Path& path : cachedRecordings(folder)) {
        std::error_code error;
        const bool isNewest = total == 0;
        const std::uintmax_t size = file_size(path, error);
        total += error ? 0 : size;
        if (total > capacity && !isNewest && !isBeingWritten(path) && !exists(bookmarksPathFor(path), error))
            remove(path, error);
    }
}

bool wasAbandoned(const Path& recording)
try {
    return !isBeingWritten(recording) && !Recording(openFile(recording), recording.string()).index().finished;
} catch (const Error&) {
    return false;
}

Path bookmarksPathFor(const Path& recording)
{
    return recording.string() + ".notes.json";
}

std::optional<std::vector<Bookmark>> loadBookmarks(const Path& recording)
{
    const Path path = bookmarksPathFor(recording);
    if (std::error_code ignored; !exists(path, ignored))
        return std::nullopt;
    const Bytes text = readFile(path, std::size_t{64} << 20);
    try {
        return bookmarksFromJson(text);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", path.string(), error.what()));
    }
}

void saveBookmarks(const Path& recording, const std::vector<Bookmark>& bookmarks)
{
    const Path path = bookmarksPathFor(recording);
    try {
        loadBookmarks(recording);
    } catch (const Error&) {
        std::error_code error;
        if (fs::rename(path, path.string() + ".unreadable", error); error)
            throw;
    }
    writeFileWhole(path, bookmarksToJson(bookmarks));
}

} // namespace walkerscope::ui
