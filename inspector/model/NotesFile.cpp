#include "inspector/model/NotesFile.h"

#include "protocol/base/Error.h"
#include "recordings/text/TextDecoder.h"

#include <QLockFile>
#include <fmt/format.h>

namespace walkerscope::ui {
namespace {

/// Loads the notes. Returns nullopt if their file is missing, or was unreadable and has been renamed.
std::optional<Notes> loadOrRenameUnreadable(const Path& recording)
try {
    return loadNotes(recording);
} catch (const Error&) {
    const Path path = bookmarksPathFor(recording);
    std::error_code error;
    if (rename(path, freePath(path.string() + ".unreadable"), error); error)
        throw;
    return std::nullopt;
}

} // namespace

std::optional<Notes> loadNotes(const Path& recording)
{
    const Path path = bookmarksPathFor(recording);
    if (std::error_code ignored; !exists(path, ignored))
        return std::nullopt;
    const Bytes text = readTextFile(path, std::size_t{64} << 20);
    try {
        return notesFromJson(text);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", path.string(), error.what()));
    }
}

void saveNotes(const Path& recording, const Notes& notes)
{
    loadOrRenameUnreadable(recording);
    writeFileWhole(bookmarksPathFor(recording), toJson(notes));
}

Notes changeNotes(const Path& recording, const Notes& before, const Notes& after)
{
    const Path path = bookmarksPathFor(recording);
    QLockFile lock(QString::fromStdString(path.string() + ".lock"));
    // If the lock file cannot be created, the write fails too and reports the cause.
    if (!lock.tryLock(2000) && lock.error() == QLockFile::LockFailedError)
        throw Error(fmt::format("{} is locked by another window", path.string()));
    Notes merged = loadOrRenameUnreadable(recording).value_or(before);
    merged.apply(before, after);
    writeFileWhole(path, toJson(merged));
    return merged;
}

} // namespace walkerscope::ui
