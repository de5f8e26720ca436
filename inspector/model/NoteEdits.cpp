#include "inspector/model/NoteEdits.h"

namespace walkerscope::ui {
namespace {

KnownFinding keyOf(const analysis::Finding& finding)
{
    return {finding.check, finding.tick, finding.machine, finding.entity, finding.subject};
}

} // namespace

const Bookmark* bookmarkAt(const Session& session, Tick tick)
{
    const auto& bookmarks = session.view().bookmarks;
    const auto found = std::ranges::find(bookmarks, tick, &Bookmark::tick);
    return found == bookmarks.end() ? nullptr : &*found;
}

void setBookmark(Session& session, const Bookmark& bookmark)
{
    session.edit(Session::Marks, [&bookmark](ViewState& view) {
        const auto next = std::ranges::lower_bound(view.bookmarks, bookmark.tick, {}, &Bookmark::tick);
        if (next == view.bookmarks.end() || next->tick != bookmark.tick)
            view.bookmarks.insert(next, bookmark);
        else
            *next = bookmark;
    });
}

void removeBookmark(Session& session, Tick tick)
{
    session.edit(Session::Marks, [tick](ViewState& view) {
        std::erase_if(view.bookmarks, [tick](const Bookmark& bookmark) { return bookmark.tick == tick; });
    });
}

bool isKnown(const Session& session, const analysis::Finding& finding)
{
    return !session.view().known.empty() && std::ranges::count(session.view().known, keyOf(finding)) > 0;
}

void toggleKnown(Session& session, const analysis::Finding& finding)
{
    session.edit(Session::Marks, [key = keyOf(finding)](ViewState& view) {
        if (std::erase(view.known, key) == 0)
            view.known.push_back(key);
    });
}

} // namespace walkerscope::ui
