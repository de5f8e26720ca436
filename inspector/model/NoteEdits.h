#pragma once

// The user's changes to a session's bookmarks and known findings.

#include "inspector/model/Session.h"

namespace walkerscope::ui {

/// Returns the bookmark at the tick, or null.
const Bookmark* bookmarkAt(const Session& session, Tick tick);
/// Adds a bookmark, or changes the note of the one at that tick.
void setBookmark(Session& session, const Bookmark& bookmark);
void removeBookmark(Session& session, Tick tick);

bool isKnown(const Session& session, const analysis::Finding& finding);
void toggleKnown(Session& session, const analysis::Finding& finding);

} // namespace walkerscope::ui
