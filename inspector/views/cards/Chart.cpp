#include "inspector/views/cards/Chart.h"

#include "inspector/model/style/Axis.h"
#include "inspector/model/style/Trace.h"
#include "inspector/views/cards/InstrumentData.h"

namespace walkerscope::ui {
namespace {

/// Appends the points after `first`, up to `last`, that the line needs to keep its shape.
void appendCorners(const QPointF* first, const QPointF* last, QPolygonF& kept)
{
    constexpr qreal tolerance = 0.2;
    const QPointF along = *last - *first;
    const auto offsetOf = [&](const QPointF& point) {
        return std::abs(along.x() * (point.y() - first->y()) - along.y() * (point.x() - first->x()));
    };
    const QPointF* corner = std::ranges::max_element(first + 1, last, {}, offsetOf);
    if (corner == last || offsetOf(*corner) < tolerance * std::hypot(along.x(), along.y()))
        return kept.append(*last);
    appendCorners(first, corner, kept);
    appendCorners(corner, last, kept);
}

/// Drops the points that make no visible difference, since a wide line costs by its points.
QPolygonF cornersOf(const QPolygonF& points)
{
    if (points.size() < 3)
        return points;
    QPolygonF kept{points.front()};
    appendCorners(&points.front(), &points.back(), kept);
    return kept;
}

} // namespace

void Extent::include(double number)
{
    if (std::isfinite(number)) {
        low = std::min(low, number);
        high = std::max(high, number);
    }
}

void Extent::include(const std::vector<Stretch>& stretches, FieldType type)
{
    for (const auto& [ticks, summary] : stretches) {
        if (summary.has(Summary::hasValues)) {
            include(toAxis(summary.min, type));
            include(toAxis(summary.max, type));
        }
    }
}

qreal TimeAxis::xOf(Tick tick) const
{
    return left +
           (right - left) * withinOne(static_cast<double>(tick - ticks.first) / static_cast<double>(ticks.length()));
}

Tick TimeAxis::tickAt(qreal x) const
{
    return ticks.clamp(ticks.first +
                       std::llround(withinOne((x - left) / (right - left)) * static_cast<double>(ticks.length())));
}

Tick TimeAxis::resolution() const
{
    constexpr qreal pixels = 2;
    const double perStretch = pixels * static_cast<double>(ticks.length()) / std::max(1.0, right - left);
    return static_cast<Tick>(std::bit_floor(static_cast<std::uint64_t>(std::max(1.0, perStretch))));
}

QRectF TimeAxis::bandOf(TickRange covered, const QRectF& row) const
{
    return {QPointF(xOf(covered.first), row.top()), QPointF(xOf(covered.last + 1), row.bottom())};
}

void TimeAxis::drawScale(Canvas& canvas, const QRectF& row, Tick origin, int tickRate) const
{
    const auto secondsOf = [&](Tick tick) { return static_cast<double>(tick - origin) / tickRate; };
    const QRectF own(QPointF(left, row.top()), QPointF(right, row.bottom()));
    Chart(canvas, own, {}, {secondsOf(ticks.first), secondsOf(ticks.last + 1)}).drawScale(own, "s");
}

void TimeAxis::drawCursor(Canvas& canvas, const QRectF& area, Tick tick, const QColor& colour) const
{
    if (ticks.contains(tick))
        canvas.box({xOf(tick) - 0.75, area.top(), 1.5, area.height()}, colour, 0);
}

void TimeAxis::drawBand(Canvas& canvas, const QRectF& row, TickRange covered, const QColor& colour,
                        const QStringList& wordings, Highlight highlight) const
{
    constexpr qreal leastRounded = 8;
    constexpr int lightestUnderLightText = 125;
    if (!covered.overlaps(ticks))
        return;
    const QRectF band = bandOf(covered, row);
    if (band.width() < leastRounded)
        canvas.box(band, colour, 0);
    else
        canvas.box(band.adjusted(0, 0, -1, 0), colour);
    canvas.hotspot({band, wordings.front(), highlight, always(covered.first)});
    const QColor& ink = qGray(colour.rgb()) > lightestUnderLightText ? canvas.theme().onBand : Theme::dark().text;
    for (const QString& wording : wordings) {
        const bool isTight = canvas.widthOf(wording) + 12 > band.width();
        if (canvas.label(band.adjusted(isTight ? 1 : 6, 0, -2, 0), wording,
                         {ink, Theme::Font::Small, isTight ? Qt::AlignHCenter : Qt::AlignLeft}))
            break;
    }
}

Hotspot TimeAxis::scrubber(const QRectF& area, std::function<QStringList(Tick)> readout, Highlight highlight) const
{
    return {bandOf(ticks, area), {}, highlight, [axis = *this](qreal x) { return axis.tickAt(x); }, std::move(readout)};
}

qreal Chart::xOf(double number) const
{
    return m_plot.left() + m_plot.width() * withinOne(Axis::shareOf(number, m_along.low, m_along.high));
}

qreal Chart::yOf(double number) const
{
    return m_plot.bottom() - m_plot.height() * withinOne(Axis::shareOf(number, m_up.low, m_up.high));
}

void Chart::drawGrid(qreal gutter) const
{
    if (m_up.isEmpty())
        return;
    const Theme& theme = m_canvas.theme();
    Axis axis = Axis::over(m_up.low, m_up.high, std::clamp(m_plot.height() / 42 + 1.3, 3.0, 9.0));
    // One number alone gives no scale.
    if (axis.ticks.size() < 2)
        axis = Axis::over(m_up.low, m_up.high, 4.6);
    for (const double tick : axis.ticks) {
        const qreal y = yOf(tick);
        m_canvas.rule(m_plot.left(), m_plot.right(), y, withAlpha(theme.line, tick == 0 ? 1 : 0.6F));
        m_canvas.label({m_plot.left() - gutter, y - 6, gutter - 5, 12}, qs(shortNumber(tick, axis.decimals)),
                       {theme.muted, Theme::Font::Small, Qt::AlignRight});
    }
}

void Chart::drawScale(const QRectF& row, const std::string& unit) const
{
    constexpr qreal overhang = 2;
    const Axis axis = Axis::over(m_along.low, m_along.high, std::clamp(m_plot.width() / 70 + 1, 4.0, 16.0));
    for (const double tick : axis.ticks) {
        const QString text = qs(shortNumber(tick, axis.decimals) + ' ' + unit);
        const qreal width = m_canvas.widthOf(text);
        const qreal left =
            std::max(m_plot.left() - overhang, std::min(xOf(tick) - width / 2, m_plot.right() + overhang - width));
        m_canvas.box({std::floor(xOf(tick)), row.top() - 1, 1, 3}, m_canvas.theme().faint, 0);
        m_canvas.label({left, row.top() + 2, width + 1, row.height() - 2}, text, {m_canvas.theme().muted});
    }
}

void Chart::drawCurve(QPolygonF numbers, const QColor& colour, qreal width, Qt::PenStyle style) const
{
    for (QPointF& point : numbers)
        point = pointOf(point.x(), point.y());
    m_canvas.curve(cornersOf(numbers), colour, width, style);
}

void Chart::drawStretches(const TimeAxis& time, const std::vector<Stretch>& stretches, FieldType type,
                          const QPen& pen) const
{
    for (const auto& [ticks, summary] : stretches) {
        if (summary.has(Summary::hasNonFinite))
            m_canvas.box(time.bandOf(ticks, m_plot), withAlpha(m_canvas.theme().error, 0.25F), 0);
    }
    // Only a value that holds for longer than one stretch is drawn as a step.
    const qreal leastStep = 1.5 * (time.xOf(time.ticks.first + time.resolution()) - time.left);
    const auto xOfTick = [&time](Tick tick) { return time.xOf(tick); };
    const auto yOfNumber = [this](double number) { return yOf(number); };
    for (const QPolygonF& line : traceOf(stretches, type, xOfTick, yOfNumber, leastStep))
        m_canvas.curve(cornersOf(line), pen.color(), pen.widthF(), pen.style());
}

void drawLegend(Canvas& canvas, const QRectF& row, const std::vector<LegendEntry>& entries)
{
    paintLegend(canvas.painter(), row, entries, [&canvas](const QRectF& area, const QString& name) {
        canvas.label(area, name, {canvas.theme().muted});
    });
}

std::vector<LegendEntry> legendOf(const Session& session, const std::vector<MachineId>& machines)
{
    std::vector<LegendEntry> entries;
    entries.reserve(machines.size());
    for (const MachineId machine : machines)
        entries.push_back({session.nameOf(machine), session.colours().ofMachine(machine)});
    return entries;
}

} // namespace walkerscope::ui
