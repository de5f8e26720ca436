#pragma once

#include "inspector/model/style/Theme.h"

#include <QPainter>

namespace walkerscope::ui {

/// Paints lines of text in a box beside the mouse pointer, kept within `bounds`.
inline void paintHover(QPainter& painter, const Theme& theme, QPointF pointer, const QStringList& lines,
                       const QRectF& bounds)
{
    painter.setFont(Theme::font(Theme::Font::Small));
    const int widest = std::min(640, static_cast<int>(bounds.width()) - 20);
    int width = 0;
    for (const QString& line : lines)
        width = std::min(widest, std::max(width, painter.fontMetrics().horizontalAdvance(line) + 1));
    QRectF box(pointer + QPointF(12, 10), QSizeF(width + 14, 15 * lines.size() + 8));
    if (box.right() > bounds.right())
        box.moveLeft(std::max(bounds.left(), pointer.x() - 12 - box.width()));
    box.moveTop(std::max(bounds.top(), std::min(box.top(), bounds.bottom() - box.height())));
    painter.setPen(theme.line);
    painter.setBrush(theme.sunken);
    painter.drawRoundedRect(box, 4, 4);
    for (qsizetype i = 0; i < lines.size(); ++i) {
        painter.setPen(i == 0 ? theme.muted : theme.text);
        painter.drawText(QRectF(box.left() + 7, box.top() + 4 + 15 * i, width, 15),
                         Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(lines[i], Qt::ElideRight, width));
    }
}

} // namespace walkerscope::ui
