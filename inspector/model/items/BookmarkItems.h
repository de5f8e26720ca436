#pragma once

#include "inspector/model/items/RowList.h"

namespace walkerscope::ui {

/// The rows of the Bookmarks panel: each bookmark's note and time, or a hint if there are none.
class BookmarkItems : public RowList {
public:
    explicit BookmarkItems(Session& session) : m_session(session) {}

    void refresh();
    void choose(int row) override;
    Clicked clickedAt(int row) const override;

private:
    Session& m_session;
    std::vector<Bookmark> m_listed;
    int m_current = -1; ///< The row of the bookmark at the playhead.
    std::uint64_t m_headerNumber = 0;
};

} // namespace walkerscope::ui
