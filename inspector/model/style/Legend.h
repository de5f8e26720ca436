#pragma once

#include "inspector/model/style/Theme.h"

#include <QPainter>

#include <ranges>

namespace walkerscope::ui {

/// The name of one curve, with a sample of its line.
struct LegendEntry {
    /// The width of the sample and the space after it.
    static constexpr qreal sampleWidth = 19;

    QString name;
    QColor colour;
    Qt::PenStyle style = Qt::SolidLine;

    /// Paints the sample at the left of the area.
    void paintSample(QPainter& painter, const QRectF& area) const
    {
        painter.setPen(QPen(colour, 1.6, style, Qt::FlatCap));
        painter.drawLine(QPointF(area.left(), area.center().y()), QPointF(area.left() + 14, area.center().y()));
    }
};

/// Paints a legend at the right of a row, and leaves out the first entries if it is too narrow. `write` is called with
/// each name and its area, and paints it in Theme::Font::Small.
template <typename Write>
void paintLegend(QPainter& painter, QRectF row, const std::vector<LegendEntry>& entries, const Write& write)
{
    constexpr qreal gap = 11;
    const QFontMetricsF metrics(Theme::font(Theme::Font::Small));
    for (const LegendEntry& entry : std::views::reverse(entries)) {
        const qreal width = LegendEntry::sampleWidth + metrics.horizontalAdvance(entry.name) + 1;
        if (width > row.width())
            return;
        const QRectF own(row.right() - width, row.top(), width, row.height());
        entry.paintSample(painter, own);
        write(own.adjusted(LegendEntry::sampleWidth, 0, 0, 0), entry.name);
        row.setRight(own.left() - gap);
    }
}

} // namespace walkerscope::ui
