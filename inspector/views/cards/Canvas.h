#pragma once

#include "inspector/model/Session.h"

#include <QCache>
#include <QPainter>
#include <QStaticText>

namespace walkerscope::ui {

/// An area of an instrument that reacts to the mouse.
struct Hotspot {
    QRectF area;
    QString tip;
    Highlight highlight;
    /// Returns the tick to which a click or a drag at this x moves the playhead.
    std::function<Tick(qreal x)> tickAt{};
    /// Returns the values at a tick, which are shown beside the mouse.
    std::function<QStringList(Tick)> readout{};
    std::function<void()> action{}; ///< Runs on a click.
};

/// Returns a Hotspot::tickAt for something that has one time.
inline std::function<Tick(qreal)> always(Tick tick)
{
    return [tick](qreal) { return tick; };
}

/// The surface that an instrument draws on. It uses only QPainter's vector primitives and text, and never clips. It
/// records the text, for screen readers and for copying, and the areas that react to the mouse.
class Canvas {
public:
    static constexpr qreal lineHeight = 15;

    struct Pen {
        QColor colour;
        Theme::Font font = Theme::Font::Small;
        Qt::Alignment alignment = Qt::AlignLeft;
    };

    /// A piece of text as it was drawn.
    struct Text {
        QRectF bounds;
        QString text; ///< The whole text, even if it was cut.
        bool isCut = false;
    };

    /// A cache of text layouts, since most of an instrument's text stays the same from one tick to the next.
    using Layouts = QCache<std::pair<int, QString>, QStaticText>;
    static constexpr int usualLayoutCount = 1000;

    Canvas(QPainter& painter, const Theme& theme, Layouts& layouts)
        : m_painter(painter), m_theme(theme), m_layouts(layouts)
    {
    }

    QPainter& painter() { return m_painter; }
    const Theme& theme() const { return m_theme; }

    qreal widthOf(const QString& text, Theme::Font font = Theme::Font::Small);
    /// Draws one line of text and returns its width. Text that is too wide is cut, and gets a tool tip. An area that is
    /// lower than a line stays empty.
    qreal text(const QRectF& area, const QString& text, const Pen& pen);
    /// Draws the first wording that fits, or else the last. A later wording gets the first as its tool tip.
    qreal firstFitting(const QRectF& area, const QStringList& wordings, const Pen& pen);
    /// Draws as many of the parts as fit, joined by dots. The tool tip has them all.
    qreal parts(const QRectF& area, QStringList parts, const Pen& pen);
    /// Draws text that can be done without, unless it is too wide or would touch other text. Returns whether it did.
    bool label(const QRectF& area, const QString& text, const Pen& pen);
    /// Breaks text into lines of at most this width, between words.
    QStringList wrapped(const QString& text, qreal width, Theme::Font font = Theme::Font::Small);
    /// Draws wrapped text at the top of the area and removes those lines from it. Returns false, and draws nothing, if
    /// the area is too low.
    bool paragraph(QRectF& area, const QString& text, const Pen& pen);

    void box(const QRectF& area, const QColor& colour, qreal radius = 2);
    void outline(const QRectF& area, const QColor& colour, qreal radius = 3);
    /// Draws a box in the colour of a warning, behind something that is wrong.
    void markFault(const QRectF& area);
    /// Draws a bar, filled from the left to the fraction `share`.
    void gauge(const QRectF& area, double share, const QColor& colour);
    void line(QPointF from, QPointF to, const QColor& colour, qreal width = 1, Qt::PenStyle style = Qt::SolidLine);
    /// Draws a sharp horizontal line.
    void rule(qreal left, qreal right, qreal y, const QColor& colour);
    void curve(const QPolygonF& points, const QColor& colour, qreal width, Qt::PenStyle style = Qt::SolidLine);
    void dot(QPointF centre, qreal radius, const QColor& colour);
    void hotspot(Hotspot hotspot) { m_hotspots.push_back(std::move(hotspot)); }

    const std::vector<Text>& texts() const { return m_texts; }
    QStringList words() const;
    const std::vector<Hotspot>& hotspots() const { return m_hotspots; }

private:
    QStaticText layoutOf(const QString& text, Theme::Font font);

    QPainter& m_painter;
    const Theme& m_theme;
    Layouts& m_layouts;
    std::vector<Text> m_texts;
    std::vector<Hotspot> m_hotspots;
};

/// Removes the top `height` pixels from `area`, or as many as it has, and returns them.
inline QRectF takeTop(QRectF& area, qreal height = Canvas::lineHeight)
{
    const QRectF top(area.topLeft(), QSizeF(area.width(), std::max(0.0, std::min(height, area.height()))));
    area.setTop(top.bottom());
    return top;
}

inline QRectF takeBottom(QRectF& area, qreal height = Canvas::lineHeight)
{
    height = std::max(0.0, std::min(height, area.height()));
    area.setBottom(area.bottom() - height);
    return {area.bottomLeft(), QSizeF(area.width(), height)};
}

inline QRectF takeLeft(QRectF& area, qreal width)
{
    const QRectF left(area.topLeft(), QSizeF(std::max(0.0, std::min(width, area.width())), area.height()));
    area.setLeft(left.right());
    return left;
}

inline QRectF takeRight(QRectF& area, qreal width)
{
    width = std::max(0.0, std::min(width, area.width()));
    area.setRight(area.right() - width);
    return {area.topRight(), QSizeF(width, area.height())};
}

/// Limits a fraction to the range from 0 to 1. NaN becomes 0.
inline double withinOne(double share)
{
    return share > 0 ? std::min(share, 1.0) : 0;
}

/// Joins the non-empty parts with " · ".
inline QString dotted(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace walkerscope::ui
