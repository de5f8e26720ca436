#include "inspector/model/items/BookmarkItems.h"

namespace walkerscope::ui {

void BookmarkItems::refresh()
{
    const std::vector<Bookmark>& bookmarks = m_session.view().bookmarks;
    const auto here = std::ranges::find(bookmarks, m_session.playhead(), &Bookmark::tick);
    const int current = here == bookmarks.end() ? -1 : static_cast<int>(here - bookmarks.begin());
    if (rowCount() > 0 && current == m_current && m_headerNumber == m_session.headerNumber() && m_listed == bookmarks)
        return;
    m_listed = bookmarks;
    m_current = current;
    m_headerNumber = m_session.headerNumber();
    std::vector<Row> rows;
    rows.reserve(bookmarks.size() + 1);
    for (const auto& [tick, note] : bookmarks)
        rows.push_back({.title = note.empty() ? "No note" : qs(note),
                        .detail = m_session.timeOf(tick) + qformat(" · tick {}", tick),
                        .mark = Row::Flag,
                        .tone = note.empty() ? Row::Quiet : Row::Plain,
                        .current = std::ssize(rows) == current});
    if (rows.empty())
        rows.push_back({.title = "No bookmarks yet",
                        .detail = "Press M to mark the playhead's moment with a note. Bookmarks are kept beside the "
                                  "recording, and go into a bug report.",
                        .tone = Row::Heading});
    setRows(std::move(rows));
}

void BookmarkItems::choose(int row)
{
    if (const auto tick = clickedAt(row).bookmark)
        m_session.seek(*tick);
}

Clicked BookmarkItems::clickedAt(int row) const
{
    return row >= 0 && row < std::ssize(m_listed) ? Clicked{.bookmark = m_listed[row].tick} : Clicked();
}

} // namespace walkerscope::ui
