#include "inspector/model/NoteEdits.h"
#include "inspector/model/items/BookmarkItems.h"
#include "inspector/views/controls/ContextMenu.h"
#include "inspector/views/controls/OnScreen.h"
#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/panels/Panels.h"
#include "inspector/views/panels/RowView.h"

#include <QKeyEvent>

namespace walkerscope::ui {
namespace {

class BookmarksView : public RowView {
public:
    BookmarksView(Session& session, BookmarkItems& items)
        : RowView(session, items, Details::Wrapped, "bookmarksList"), m_session(session), m_items(items)
    {
        setAccessibleName("Bookmarks");
        connect(this, &QListView::doubleClicked, this, &BookmarksView::editNote);
    }

    /// Returns the bookmark at the playhead, or else that of the row with the keyboard's cursor.
    std::optional<Tick> chosenBookmark() const
    {
        if (bookmarkAt(m_session, m_session.playhead()))
            return m_session.playhead();
        return m_items.clickedAt(currentIndex().row()).bookmark;
    }

    void editNote()
    {
        if (const auto tick = chosenBookmark())
            askForNote(m_session, *tick, this);
    }

    void deleteBookmark()
    {
        if (const auto tick = chosenBookmark())
            removeBookmark(m_session, *tick);
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->matches(QKeySequence::Delete))
            deleteBookmark();
        else if (event->key() == Qt::Key_F2)
            editNote();
        else
            RowView::keyPressEvent(event);
    }

private:
    Session& m_session;
    const BookmarkItems& m_items;
};

} // namespace

QWidget* makeBookmarksPanel(Session& session)
{
    auto* panel = new QWidget;
    auto* items = new BookmarkItems(session);
    auto* view = new BookmarksView(session, *items);
    items->setParent(view);
    QPushButton* add =
        panelButton("Add…", "bookmarkAdd", "compact", [&session] { emit session.commandWanted("bookmark"); });
    QPushButton* edit = panelButton("Edit note…", "bookmarkEdit", "compact", [view] { view->editNote(); });
    QPushButton* remove = panelButton("Delete", "bookmarkDelete", "compact", [view] { view->deleteBookmark(); });
    add->setToolTip("Bookmark the playhead's tick (M)");
    edit->setToolTip("Edit the selected bookmark's note (F2)");
    remove->setToolTip("Delete the selected bookmark (Delete)");
    addCommand(*panel, "editBookmark", "Edit the selected bookmark's note…", [view] { view->editNote(); });
    addCommand(*panel, "deleteBookmark", "Delete the selected bookmark", [view] { view->deleteBookmark(); });

    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(10, 3, 10, 4);
    buttons->setSpacing(4);
    for (QPushButton* each : {add, edit, remove})
        buttons->addWidget(each);
    buttons->addStretch();
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(buttons);
    column->addWidget(view);
    panel->setFocusProxy(view);

    const auto enable = [&session, view, add, edit, remove] {
        add->setEnabled(session.machine() >= 0);
        edit->setEnabled(view->chosenBookmark().has_value());
        remove->setEnabled(edit->isEnabled());
    };
    QObject::connect(view->selectionModel(), &QItemSelectionModel::currentChanged, panel, enable, Qt::QueuedConnection);
    onChangeWhileShown(session, Session::Marks | Session::Playhead, *view, [items, enable] {
        items->refresh();
        enable();
    });
    return panel;
}

} // namespace walkerscope::ui
