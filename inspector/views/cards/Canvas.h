#pragma once

#include "inspector/model/Session.h"

#include <QCache>
#include <QPainter>
#include <QStaticText>

namespace walkerscope::ui {

/// An area of a card that shows a tool tip or highlight when the mouse is over it.
struct Hotspot {
    QRectF area;
    QString tip;
    Highlight highlight;
};

/// The surface that a card paints on. It records the painted text, for screen readers and for copying.
class Canvas {
public:
    static constexpr qreal lineHeight = 15;

    struct Pen {
        QColor colour;
        Theme::Font font = Theme::Font::Small;
        Qt::Alignment alignment = Qt::AlignLeft;
    };

    /// A cache of text layouts, since most of a card's text stays the same from one tick to the next.
    using Layouts = QCache<std::pair<int, QString>, QStaticText>;

    Canvas(QPainter& painter, const Theme& theme, Layouts& layouts)
        : m_painter(painter), m_theme(theme), m_layouts(layouts)
    {
    }

    QPainter& painter() { return m_painter; }
    const Theme& theme() const { return m_theme; }
    /// Paints one line of text and returns its width. Elided text gets a tool tip with the full text.
    qreal text(const QRectF& area, const QString& text, const Pen& pen);
    void box(const QRectF& area, const QColor& colour, qreal radius = 2);
    /// Paints a bar, filled from the left to the fraction `share`.
    void gauge(const QRectF& area, double share, const QColor& colour);
    void line(QPointF from, QPointF to, const QColor& colour, qreal width = 1, Qt::PenStyle style = Qt::SolidLine);
    void curve(const QPolygonF& points, const QColor& colour, qreal width, Qt::PenStyle style = Qt::SolidLine);
    void dot(QPointF centre, qreal radius, const QColor& colour);
    void hotspot(const Hotspot& hotspot) { m_hotspots.push_back(hotspot); }

    const QStringList& words() const { return m_words; }
    const std::vector<Hotspot>& hotspots() const { return m_hotspots; }

private:
    QStaticText layoutOf(const QString& text, Theme::Font font);

    QPainter& m_painter;
    const Theme& m_theme;
    Layouts& m_layouts;
    QStringList m_words;
    std::vector<Hotspot> m_hotspots;
};

/// Removes the top `height` pixels from `area` and returns them.
inline QRectF takeTop(QRectF& area, qreal height = Canvas::lineHeight)
{
    const QRectF top(area.topLeft(), QSizeF(area.width(), height));
    area.setTop(top.bottom());
    return top;
}

inline QRectF takeBottom(QRectF& area, qreal height = Canvas::lineHeight)
{
    area.setBottom(area.bottom() - height);
    return {area.bottomLeft(), QSizeF(area.width(), height)};
}

/// Joins the non-empty parts with " · ".
inline QString dotted(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace walkerscope::ui
