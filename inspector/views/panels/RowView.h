#pragma once

#include "inspector/views/panels/RowDelegate.h"

namespace walkerscope::ui {

/// Shows a RowList. A click chooses a row, and so do the up and down keys.
class RowView : public QListView {
public:
    using Details = RowDelegate::Details;

    RowView(Session& session, RowList& rows, Details details, const char* name);

    /// Takes the buttons that are shown in the row that asks for them.
    void setButtons(const QList<QWidget*>& buttons);
    void doItemsLayout() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    /// Returns the words of a row, with its sections.
    QString textOf(int row) const;

    Session& m_session;
    RowList& m_rows;
    RowDelegate* m_delegate;
};

} // namespace walkerscope::ui
