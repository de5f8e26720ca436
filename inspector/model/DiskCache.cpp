#include "inspector/model/DiskCache.h"

#include "inspector/model/UserFolders.h"
#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "recordings/store/Recording.h"
#include "recordings/text/TextDecoder.h"

#include <QDateTime>
#include <QLockFile>
#include <QRegularExpression>
#include <fmt/format.h>

#include <ranges>

namespace walkerscope::ui {

namespace fs = std::filesystem;

namespace {

/// A tick has one bookmark, so two notes for it are joined.
void addBookmark(std::vector<Bookmark>& bookmarks, const Bookmark& added)
{
    const auto next = std::ranges::lower_bound(bookmarks, added.tick, {}, &Bookmark::tick);
    if (next == bookmarks.end() || next->tick != added.tick)
        bookmarks.insert(next, added);
    else if (!added.note.empty() && next->note != added.note)
        next->note += (next->note.empty() ? "" : " / ") + added.note;
}

/// Loads the bookmarks. Returns nullopt if their file is missing, or was unreadable and has been renamed.
std::optional<std::vector<Bookmark>> loadOrRenameUnreadable(const Path& recording)
try {
    return loadBookmarks(recording);
} catch (const Error&) {
    const Path path = bookmarksPathFor(recording);
    std::error_code error;
    if (fs::rename(path, freePath(path.string() + ".unreadable"), error); error)
        throw;
    return std::nullopt;
}

} // namespace

Path cacheFolder()
{
    return ownFolder(QStandardPaths::GenericCacheLocation, "XDG_CACHE_HOME") / "recordings";
}

Path cachePathFor(const Header& header, const Path& folder)
{
    std::error_code error;
    if (create_directories(folder, error); error)
        throw Error(fmt::format("cannot create the folder {}: {}", folder.string(), error.message()));
    // The title comes from a publisher, so only safe characters go into the file name.
    std::string title = header.title.substr(0, 40);
    std::erase_if(title, std::not_fn(isPlain));
    const std::string stem =
        QDateTime::currentDateTime().toString("yyyy-MM-dd_HH-mm-ss_").toStdString() + (title.empty() ? "run" : title);
    return freePath(folder / (stem + ".wrec"));
}

std::vector<Path> cachedRecordings(const Path& folder)
{
    std::error_code ignored;
    std::multimap<fs::file_time_type, Path, std::greater<>> byAge;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (entry.path().extension() == ".wrec")
            byAge.emplace(entry.last_write_time(ignored), entry.path());
    }
    const auto paths = byAge | std::views::values;
    return {paths.begin(), paths.end()};
}

void trimCache(const Path& folder, std::uintmax_t capacity)
{
    std::uintmax_t total = 0;
    for (const Path& path : cachedRecordings(folder)) {
        std::error_code error;
        const bool isNewest = total == 0;
        const std::uintmax_t size = file_size(path, error);
        total += error ? 0 : size;
        // Delete only files with a generated name. Any other file was saved here by the user.
        static const QRegularExpression generatedName(R"(^\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d_)");
        const bool isGenerated = generatedName.match(QString::fromStdString(path.filename().string())).hasMatch();
        if (total > capacity && !isNewest && isGenerated && !isBeingWritten(path) &&
            !exists(bookmarksPathFor(path), error))
            remove(path, error);
    }
}

bool wasAbandoned(const Path& recording)
try {
    return !isBeingWritten(recording) && !Recording(openFile(recording), recording.string()).index().finished;
} catch (const Error&) {
    return false;
}

std::optional<std::vector<Bookmark>> loadBookmarks(const Path& recording)
{
    const Path path = bookmarksPathFor(recording);
    if (std::error_code ignored; !exists(path, ignored))
        return std::nullopt;
    const Bytes text = readTextFile(path, std::size_t{64} << 20);
    try {
        return bookmarksFromJson(text);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", path.string(), error.what()));
    }
}

void saveBookmarks(const Path& recording, const std::vector<Bookmark>& bookmarks)
{
    loadOrRenameUnreadable(recording);
    writeFileWhole(bookmarksPathFor(recording), bookmarksToJson(bookmarks));
}

std::vector<Bookmark> changeBookmarks(const Path& recording, const std::vector<Bookmark>& before,
                                      const std::vector<Bookmark>& after)
{
    const Path path = bookmarksPathFor(recording);
    QLockFile lock(QString::fromStdString(path.string() + ".lock"));
    // If the lock file cannot be created, the write fails too and reports the cause.
    if (!lock.tryLock(2000) && lock.error() == QLockFile::LockFailedError)
        throw Error(fmt::format("{} is locked by another window", path.string()));

    const auto has = [](const std::vector<Bookmark>& list, const Bookmark& bookmark) {
        return std::ranges::count(std::ranges::equal_range(list, bookmark.tick, {}, &Bookmark::tick), bookmark) > 0;
    };
    std::vector<Bookmark> merged = loadOrRenameUnreadable(recording).value_or(before);
    std::erase_if(merged, [&](const Bookmark& bookmark) { return has(before, bookmark) && !has(after, bookmark); });
    for (const Bookmark& bookmark : after) {
        if (!has(before, bookmark))
            addBookmark(merged, bookmark);
    }
    writeFileWhole(path, bookmarksToJson(merged));
    return merged;
}

} // namespace walkerscope::ui
