#pragma once

#include "inspector/model/Session.h"

#include <QCache>
#include <QPainter>
#include <QStaticText>

namespace walkerscope::ui {

/// A part of a card that says more when the pointer is on it.
struct Hotspot {
    QRectF area;
    QString tip;
    Highlight highlight;
};

/// What a card paints on. It keeps the words that were painted, for screen readers and for copying.
class Canvas {
public:
    static constexpr qreal lineHeight = 15;

    struct Pen {
        QColor colour;
        Theme::Font font = Theme::Font::Small;
        Qt::Alignment alignment = Qt::AlignLeft;
    };

    /// Most of a card's words are the same from one tick to the next, and are laid out only once.
    using Layouts = QCache<std::pair<int, QString>, QStaticText>;

    Canvas(QPainter& painter, const Theme& theme, Layouts& layouts)
        : m_painter(painter), m_theme(theme), m_layouts(layouts)
    {
    }

    QPainter& painter() { return m_painter; }
    const Theme& theme() const { return m_theme; }
    /// On one line. Text that has to be cut short gets a tip with all of it. Returns the width taken.
    qreal text(const QRectF& area, const QString& text, const Pen& pen);
    void box(const QRectF& area, const QColor& colour, qreal radius = 2);
    /// A bar filled to `share` from the left.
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

/// The next `height` pixels of an area, which loses them.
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

/// The parts that are not empty, with dots between.
inline QString dotted(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace walkerscope::ui
