#include "inspector/views/cards/Canvas.h"

#include <QPaintEngine>

namespace walkerscope::ui {
namespace {

/// The height that a line's letters take. The font's own height includes space that neighbouring lines may share.
constexpr qreal letterHeight = 12;

QRectF boundsOfText(const QRectF& area, qreal width, Qt::Alignment alignment)
{
    qreal share = 0;
    if (alignment.testFlag(Qt::AlignRight))
        share = 1;
    else if (alignment.testFlag(Qt::AlignHCenter))
        share = 0.5;
    return {area.left() + share * (area.width() - width), area.center().y() - letterHeight / 2, width, letterHeight};
}

} // namespace

qreal Canvas::widthOf(const QString& text, Theme::Font font)
{
    return text.isEmpty() ? 0 : layoutOf(text, font).size().width();
}

qreal Canvas::text(const QRectF& area, const QString& text, const Pen& pen)
{
    if (text.isEmpty() || area.height() < letterHeight)
        return 0;
    const QFont& font = Theme::font(pen.font);
    QStaticText shown = layoutOf(text, pen.font);
    const bool isCut = shown.size().width() > area.width() + 0.01;
    if (isCut) {
        m_hotspots.push_back({area, text});
        shown = layoutOf(QFontMetricsF(font).elidedText(text, Qt::ElideRight, std::max(0.0, area.width())), pen.font);
    }
    const QRectF bounds = boundsOfText(area, shown.size().width(), pen.alignment);
    m_texts.push_back({bounds, text, isCut});
    m_painter.setFont(font);
    m_painter.setPen(pen.colour);
    const QPointF corner(bounds.left(), area.center().y() - shown.size().height() / 2);
    // A kept layout is faster, but only the raster engine can use it.
    if (m_painter.paintEngine()->type() == QPaintEngine::Raster)
        m_painter.drawStaticText(corner, shown);
    else
        m_painter.drawText(corner + QPointF(0, QFontMetricsF(font).ascent()), shown.text());
    return bounds.width();
}

qreal Canvas::firstFitting(const QRectF& area, const QStringList& wordings, const Pen& pen)
{
    const auto chosen = std::find_if(wordings.begin(), wordings.end() - 1, [&](const QString& wording) {
        return widthOf(wording, pen.font) <= area.width();
    });
    if (chosen != wordings.begin())
        m_hotspots.push_back({area, wordings.front()});
    return text(area, *chosen, pen);
}

qreal Canvas::parts(const QRectF& area, QStringList parts, const Pen& pen)
{
    parts.removeAll(QString());
    QStringList wordings{dotted(parts)};
    for (; parts.size() > 1; wordings.append(dotted(parts)))
        parts.removeLast();
    return firstFitting(area, wordings, pen);
}

bool Canvas::label(const QRectF& area, const QString& text, const Pen& pen)
{
    const qreal width = widthOf(text, pen.font);
    const QRectF bounds = boundsOfText(area, width, pen.alignment).adjusted(-2, 0, 2, 0);
    const auto touches = [&bounds](const Text& other) { return other.bounds.intersects(bounds); };
    return width <= area.width() && std::ranges::none_of(m_texts, touches) && this->text(area, text, pen) > 0;
}

QStringList Canvas::wrapped(const QString& text, qreal width, Theme::Font font)
{
    if (widthOf(text, font) <= width)
        return {text};
    QStringList lines;
    for (const QString& word : text.split(' ', Qt::SkipEmptyParts)) {
        if (!lines.isEmpty() && widthOf(lines.back() + ' ' + word, font) <= width)
            lines.back() += ' ' + word;
        else
            lines.append(word);
    }
    return lines;
}

bool Canvas::paragraph(QRectF& area, const QString& text, const Pen& pen)
{
    const QStringList lines = text.isEmpty() ? QStringList() : wrapped(text, area.width(), pen.font);
    if (static_cast<qreal>(lines.size()) * lineHeight > area.height() + lineHeight - letterHeight)
        return false;
    for (const QString& line : lines)
        this->text(takeTop(area), line, pen);
    return true;
}

QStringList Canvas::words() const
{
    QStringList all;
    std::ranges::transform(m_texts, std::back_inserter(all), &Text::text);
    return all;
}

QStaticText Canvas::layoutOf(const QString& text, Theme::Font font)
{
    const std::pair key(static_cast<int>(font), text);
    if (const QStaticText* known = m_layouts.object(key))
        return *known;
    QStaticText layout(QString(text).replace('\n', ' '));
    layout.setTextFormat(Qt::PlainText);
    layout.prepare(m_painter.deviceTransform(), Theme::font(font));
    m_layouts.insert(key, new QStaticText(layout));
    return layout;
}

void Canvas::box(const QRectF& area, const QColor& colour, qreal radius)
{
    if (!area.isValid())
        return;
    if (radius <= 0)
        return m_painter.fillRect(area, colour);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(colour);
    m_painter.drawRoundedRect(area, radius, radius);
}

void Canvas::outline(const QRectF& area, const QColor& colour, qreal radius)
{
    if (!area.isValid())
        return;
    m_painter.setPen(QPen(colour, 1.3));
    m_painter.setBrush(Qt::NoBrush);
    m_painter.drawRoundedRect(area, radius, radius);
}

void Canvas::markFault(const QRectF& area)
{
    box(area, withAlpha(m_theme.warning, 0.15F), 3);
    outline(area, m_theme.warning);
}

void Canvas::gauge(const QRectF& area, double share, const QColor& colour)
{
    box(area, m_theme.raised, 3);
    if (share > 0)
        box({area.topLeft(), QSizeF(std::max(2.0, area.width() * withinOne(share)), area.height())}, colour, 3);
}

void Canvas::line(QPointF from, QPointF to, const QColor& colour, qreal width, Qt::PenStyle style)
{
    curve(QPolygonF({from, to}), colour, width, style);
}

void Canvas::rule(qreal left, qreal right, qreal y, const QColor& colour)
{
    box(QRectF(std::round(left), std::floor(y), std::round(right - left), 1), colour, 0);
}

void Canvas::curve(const QPolygonF& points, const QColor& colour, qreal width, Qt::PenStyle style)
{
    m_painter.setPen(QPen(colour, width, style, Qt::FlatCap));
    m_painter.drawPolyline(points);
}

void Canvas::dot(QPointF centre, qreal radius, const QColor& colour)
{
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(colour);
    m_painter.drawEllipse(centre, radius, radius);
}

} // namespace walkerscope::ui
