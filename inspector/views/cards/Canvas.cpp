#include "inspector/views/cards/Canvas.h"

namespace walkerscope::ui {

qreal Canvas::text(const QRectF& area, const QString& text, const Pen& pen)
{
    if (text.isEmpty())
        return 0;
    m_words.append(text);
    m_painter.setFont(Theme::font(pen.font));
    m_painter.setPen(pen.colour);
    QStaticText shown = layoutOf(text, pen.font);
    const qreal width = shown.size().width();
    if (width > area.width()) {
        m_hotspots.push_back({area, text});
        shown = layoutOf(QFontMetricsF(m_painter.font()).elidedText(text, Qt::ElideRight, area.width()), pen.font);
    }
    const QSizeF spare = area.size() - shown.size();
    qreal share = 0;
    if (pen.alignment.testFlag(Qt::AlignRight))
        share = 1;
    else if (pen.alignment.testFlag(Qt::AlignHCenter))
        share = 0.5;
    m_painter.drawStaticText(area.topLeft() + QPointF(share * spare.width(), spare.height() / 2), shown);
    return std::min(width, area.width());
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
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(colour);
    m_painter.drawRoundedRect(area, radius, radius);
}

void Canvas::gauge(const QRectF& area, double share, const QColor& colour)
{
    box(area, m_theme.raised, 3);
    if (share > 0)
        box({area.topLeft(), QSizeF(std::max(2.0, area.width() * std::min(share, 1.0)), area.height())}, colour, 3);
}

void Canvas::line(QPointF from, QPointF to, const QColor& colour, qreal width, Qt::PenStyle style)
{
    curve(QPolygonF({from, to}), colour, width, style);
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
