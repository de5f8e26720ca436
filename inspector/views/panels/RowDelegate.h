#pragma once

#include "inspector/model/items/RowList.h"

#include <QListView>
#include <QStyledItemDelegate>

namespace walkerscope::ui {

/// Lays out and paints the rows of a RowList.
class RowDelegate : public QStyledItemDelegate {
public:
    enum class Details { OneLine, Wrapped };

    RowDelegate(const RowList& rows, Details details, QListView* view);

    /// Sets the widgets that stand in the row that has buttons.
    void setButtons(const QList<QWidget*>& buttons) { m_buttons = buttons; }
    /// Moves the buttons into their row, or hides them if no row has buttons.
    void placeButtons() const;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    struct Text {
        QString text;
        QRect rect;
        Theme::Font font;
        QColor colour;
        int flags;
    };
    /// The parts of a row, in the row's own coordinates.
    struct Parts {
        std::vector<Text> texts;
        std::vector<QRect> buttons;
        int highlightHeight = 0;
        int height = 0;
    };

    Parts partsOf(const Row& row) const;
    void addTitle(Parts& parts, const Row& row, int left, int width) const;
    void addParagraph(Parts& parts, const QString& text, int left, Theme::Font font, const QColor& colour) const;
    void addButtons(Parts& parts) const;
    void paintMark(QPainter& painter, const QRect& rect, int rowIndex) const;

    const RowList& m_rows;
    bool m_wraps;
    QListView* m_view;
    QList<QWidget*> m_buttons;
};

} // namespace walkerscope::ui
