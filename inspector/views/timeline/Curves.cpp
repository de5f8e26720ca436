#include "inspector/views/timeline/Curves.h"

#include "inspector/analysis/NumberText.h"
#include "inspector/views/timeline/LanePainter.h"

namespace walkerscope::ui {

Curves::Curves(const Session& session, const Lane& lane, const TimeScale& scale)
    : m_session(session), m_field(*lane.field), m_scale(scale),
      m_kind(KindViewTable::of(session.recording().kindOf(lane.entity)))
{
    std::vector<MachineId> machines = session.recording().machineOrder();
    // The selected machine's curve lies on top.
    std::ranges::stable_partition(machines, [&](MachineId machine) { return machine != session.machine(); });
    for (const MachineId machine : machines) {
        const Series series{machine, lane.entity, m_field.id};
        if (const auto other = session.inOtherRun(series))
            m_curves.push_back(
                {heldStretches(*session.otherRun().recording, *other, scale), session.colourOf(machine), true});
        m_curves.push_back({heldStretches(session.recording(), series, scale), session.colourOf(machine), false});
    }
    for (const Curve& curve : m_curves) {
        for (const auto& [ticks, summary] : curve.stretches) {
            if (summary.has(Summary::hasValues)) {
                m_low = std::min(m_low, toAxis(summary.min, m_field.type));
                m_high = std::max(m_high, toAxis(summary.max, m_field.type));
            }
        }
    }
}

qreal Curves::yOf(double value, const QRectF& area) const
{
    // Halved, since the difference of two doubles may not be one.
    return m_high > m_low ? area.bottom() - area.height() * (value / 2 - m_low / 2) / (m_high / 2 - m_low / 2)
                          : area.center().y();
}

void Curves::paint(QPainter& painter, const QRectF& area) const
{
    const QRectF inner = area.adjusted(0, 6, 0, -5);
    for (const Curve& curve : m_curves)
        paintCurve(painter, inner, curve);
    paintScale(painter, inner);
}

void Curves::paintCurve(QPainter& painter, const QRectF& area, const Curve& curve) const
{
    const QPen pen(withAlpha(curve.colour, curve.ofOtherRun ? 0.8F : 1), 1,
                   curve.ofOtherRun ? Qt::DashLine : Qt::SolidLine);
    QPolygonF points;
    const auto flush = [&] {
        painter.setPen(pen);
        painter.drawPolyline(points);
        points.clear();
    };
    Tick next = 0;
    for (const auto& [ticks, summary] : curve.stretches) {
        const qreal left = std::max(m_scale.xOf(ticks.first), area.left() - 2);
        const qreal right = std::min(m_scale.xOf(ticks.last + 1), area.right() + 2);
        if (std::exchange(next, ticks.last + 1) != ticks.first || summary.flags != Summary::hasValues)
            flush();
        if (summary.has(Summary::hasNonFinite)) {
            const QRectF band(left, area.top(), std::max(right - left, 2.0), area.height());
            painter.fillRect(band, withAlpha(m_session.theme().error, 0.25F));
            painter.fillRect(band, QBrush(m_session.theme().error, Qt::DiagCrossPattern));
        }
        if (!summary.has(Summary::hasValues))
            continue;
        QPointF from(left, yOf(toAxis(summary.min, m_field.type), area));
        QPointF to(right, yOf(toAxis(summary.max, m_field.type), area));
        if (!points.isEmpty() && std::abs(points.back().y() - from.y()) > std::abs(points.back().y() - to.y()))
            std::swap(from.ry(), to.ry());
        // Steps show single ticks, and would only roughen a curve whose ticks are under a pixel wide.
        if (right - left < 2 && std::abs(to.y() - from.y()) < 1)
            points.append((from + to) / 2);
        else
            points << from << to;
    }
    flush();
}

void Curves::paintScale(QPainter& painter, const QRectF& area) const
{
    const Theme& theme = m_session.theme();
    painter.setFont(Theme::font(Theme::Font::Small));
    const auto write = [&](QPointF at, Qt::Alignment side, const QString& text) {
        QRectF box(QPointF(), QSizeF(painter.fontMetrics().horizontalAdvance(text) + 6, 13));
        box.moveCenter(at + QPointF((side == Qt::AlignLeft ? 1 : -1) * box.width() / 2, 0));
        painter.fillRect(box, withAlpha(theme.window, 0.8F));
        painter.setPen(theme.muted);
        painter.drawText(box, Qt::AlignCenter, text);
        return box.width();
    };
    if (m_low > m_high) {
        write({area.left() + 2, area.center().y()}, Qt::AlignLeft, "no values in view");
        return;
    }
    qreal right = area.right() - 2;
    for (const auto& [field, key, sign, name] : m_kind.thresholds) {
        const TuningValue* value = field == m_field.name ? m_session.header().tuningValue(key) : nullptr;
        const double level = value && !value->numbers.empty() ? sign * value->numbers.front() : NAN;
        if (std::isnan(level) || level < m_low || level > m_high)
            continue;
        const qreal y = std::round(yOf(level, area)) + 0.5;
        painter.setPen(QPen(theme.faint, 1, Qt::DashLine));
        painter.drawLine(QPointF(area.left(), y), QPointF(right, y));
        right -= 8 + write({right, y}, Qt::AlignRight,
                           qformat("{} {}{}", name, analysis::formatNumber(level), value->given ? "" : "*"));
    }
    for (const double end : {m_low, m_high})
        write({area.left() + 2, yOf(end, area)}, Qt::AlignLeft,
              qs(analysis::formatNumber(end, m_high - m_low < 1 ? 4 : 1) +
                 (m_field.unit.empty() ? "" : ' ' + m_field.unit)));
}

} // namespace walkerscope::ui
