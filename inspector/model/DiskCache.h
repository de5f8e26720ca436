#pragma once

#include "inspector/model/view/ViewState.h"
#include "protocol/model/Header.h"
#include "recordings/store/Files.h"

namespace walkerscope::ui {

// What the inspector keeps on disk by itself: live recordings in the user's cache, and bookmarks beside a recording.

inline constexpr std::uintmax_t cacheCapacity = std::uintmax_t{4} << 30;

Path cacheFolder();
/// A new file's name in the folder, which is made if need be. Throws Error.
Path cachePathFor(const Header& header, const Path& folder);
/// The newest first.
std::vector<Path> cachedRecordings(const Path& folder);
/// Removes the oldest recordings until the rest fit. It spares the newest, any that is being written, and any
/// that has bookmarks.
void trimCache(const Path& folder, std::uintmax_t capacity);
/// Whether its writer died before it could finish.
bool wasAbandoned(const Path& recording);

/// None if there is no such file. Throws Error.
std::optional<std::vector<Bookmark>> loadBookmarks(const Path& recording);
/// A file that is there and cannot be read is first set aside, as NAME.unreadable. Throws Error.
void saveBookmarks(const Path& recording, const std::vector<Bookmark>& bookmarks);
/// Makes the change from `before` to `after` in the file, and keeps what other windows have done to it meanwhile.
/// Returns what it then holds. Throws Error.
std::vector<Bookmark> changeBookmarks(const Path& recording, const std::vector<Bookmark>& before,
                                      const std::vector<Bookmark>& after);

} // namespace walkerscope::ui
