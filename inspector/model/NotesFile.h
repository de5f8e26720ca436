#pragma once

// The file beside a recording that has its bookmarks and known findings. All functions throw Error.

#include "inspector/model/view/ViewState.h"
#include "recordings/store/Files.h"

namespace walkerscope::ui {

/// Returns the recording's notes, or nullopt if it has no notes file.
std::optional<Notes> loadNotes(const Path& recording);
/// Writes the notes file. An existing file that cannot be read is first renamed to NAME.unreadable.
void saveNotes(const Path& recording, const Notes& notes);
/// Applies the change from `before` to `after` to the notes file, and keeps the changes that other windows made in the
/// meantime. Returns the merged notes.
Notes changeNotes(const Path& recording, const Notes& before, const Notes& after);

} // namespace walkerscope::ui
