#pragma once

#include "inspector/model/view/ViewState.h"
#include "protocol/model/Header.h"
#include "recordings/store/Files.h"

namespace walkerscope::ui {

// What the inspector keeps on disk by itself: live recordings in the user's cache, and bookmarks beside a recording.

inline constexpr std::uintmax_t cacheCapacity = std::uintmax_t{4} << 30;

Path cacheFolder();
/// Returns the path for a new recording in the folder, and creates the folder if needed. Throws Error.
Path cachePathFor(const Header& header, const Path& folder);
/// Lists the recordings in the folder, newest first.
std::vector<Path> cachedRecordings(const Path& folder);
/// Deletes the oldest recordings until the rest fit in `capacity` bytes. Keeps the newest recording, those being
/// written, and those with bookmarks.
void trimCache(const Path& folder, std::uintmax_t capacity);
/// Whether the process that wrote the recording died before finishing it.
bool wasAbandoned(const Path& recording);

/// Returns the recording's bookmarks, or nullopt if it has no bookmarks file. Throws Error.
std::optional<std::vector<Bookmark>> loadBookmarks(const Path& recording);
/// Writes the bookmarks file. An existing file that cannot be read is first renamed to NAME.unreadable. Throws Error.
void saveBookmarks(const Path& recording, const std::vector<Bookmark>& bookmarks);
/// Applies the change from `before` to `after` to the bookmarks file, and keeps the changes that other windows made in
/// the meantime. Returns the merged bookmarks. Throws Error.
std::vector<Bookmark> changeBookmarks(const Path& recording, const std::vector<Bookmark>& before,
                                      const std::vector<Bookmark>& after);

} // namespace walkerscope::ui
