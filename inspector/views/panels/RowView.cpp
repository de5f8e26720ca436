#include "inspector/views/panels/RowView.h"

#include "inspector/views/controls/ContextMenu.h"
#include "inspector/views/controls/PanelControls.h"

#include <QKeyEvent>
#include <QScrollBar>

namespace walkerscope::ui {

RowView::RowView(Session& session, RowList& rows, Details details, const char* name)
    : m_session(session), m_rows(rows), m_delegate(new RowDelegate(rows, details, this))
{
    setObjectName(name);
    setModel(&rows);
    setItemDelegate(m_delegate);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // Text wraps at the same width whether or not the list scrolls.
    setVerticalScrollBarPolicy(details == Details::Wrapped ? Qt::ScrollBarAlwaysOn : Qt::ScrollBarAsNeeded);
    verticalScrollBar()->setEnabled(false);
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this](int, int most) { verticalScrollBar()->setEnabled(most > 0); });
    verticalScrollBar()->setSingleStep(20);
    setWordWrap(details == Details::Wrapped);
    setMinimumHeight(50);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListView::clicked, this, [this](const QModelIndex& index) { m_rows.activate(index.row()); });
}

void RowView::setButtons(const QList<QWidget*>& buttons)
{
    for (QWidget* button : buttons) {
        button->setParent(viewport());
        button->hide();
    }
    m_delegate->setButtons(buttons);
}

void RowView::doItemsLayout()
{
    QListView::doItemsLayout();
    m_delegate->placeButtons();
}

QString RowView::textOf(int row) const
{
    QString text = m_rows.rows()[row].text();
    for (const auto& [heading, paragraph] : m_rows.rows()[row].sections)
        text += '\n' + heading + ": " + paragraph;
    return text;
}

void RowView::keyPressEvent(QKeyEvent* event)
{
    const QModelIndex before = currentIndex();
    if (event->matches(QKeySequence::Copy)) {
        if (before.isValid())
            copyToClipboard(textOf(before.row()));
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        if (before.isValid())
            m_rows.activate(before.row());
    } else if (event->text().isEmpty() || !event->text().front().isPrint()) {
        QListView::keyPressEvent(event);
        if (currentIndex().isValid() && currentIndex() != before)
            m_rows.choose(currentIndex().row());
    }
}

void RowView::mousePressEvent(QMouseEvent* event)
{
    // Qt would report a right click as a click too, which would move the playhead under the menu.
    if (event->button() == Qt::LeftButton)
        QListView::mousePressEvent(event);
}

void RowView::contextMenuEvent(QContextMenuEvent* event)
{
    const bool byMouse = event->reason() == QContextMenuEvent::Mouse;
    const QModelIndex index = byMouse ? indexAt(event->pos()) : currentIndex();
    if (!index.isValid() || m_rows.rows()[index.row()].tone == Row::Heading)
        return;
    auto* menu = new ContextMenu(m_session, this);
    menu->addEntriesFor(m_rows.clickedAt(index.row()));
    if (menu->isEmpty())
        menu->addCopy("Copy", textOf(index.row()));
    menu->openAt(byMouse ? event->globalPos() : viewport()->mapToGlobal(visualRect(index).topLeft() + QPoint(24, 20)));
}

} // namespace walkerscope::ui
