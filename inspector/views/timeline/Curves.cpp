#include "inspector/views/timeline/Curves.h"

#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/MachineFolding.h"
#include "inspector/model/style/Axis.h"
#include "inspector/model/style/Trace.h"
#include "inspector/views/KindViews.h"
#include "inspector/views/timeline/LanePainter.h"

#include <QPainter>

#include <ranges>

namespace walkerscope::ui {

namespace {

/// Paints a label on a plot, and returns the label's width.
qreal writeOnPlot(QPainter& painter, const Theme& theme, QPointF at, Qt::Alignment side, const QString& text,
                  const QColor& colour)
{
    QRectF box(QPointF(), QSizeF(painter.fontMetrics().horizontalAdvance(text) + 6, 13));
    box.moveCenter(at + QPointF((side == Qt::AlignLeft ? 1 : -1) * box.width() / 2, 0));
    painter.fillRect(box, withAlpha(theme.window, 0.8F));
    painter.setPen(colour);
    painter.drawText(box, Qt::AlignCenter, text);
    return box.width();
}

std::string roundedFigure(double number)
{
    if (std::abs(number) >= 100)
        return analysis::formatNumber(number, 1);
    return analysis::formatNumber(number, std::abs(number) >= 0.1 ? 2 : 5);
}

} // namespace

QColor colourOfNumber(const Theme& theme, std::size_t index)
{
    return theme.teams[index % theme.teams.size()];
}

QString textOfNumber(const Session& session, const PlottedNumber& number, MachineId machine, Tick tick, bool ofOtherRun)
{
    // Fast path: the frame at the playhead is already cached, and this is the most frequent request.
    if (!number.field || tick != session.playhead() || ofOtherRun)
        return session.expressions().textAt({number.text, {machine, number.entity}, ofOtherRun}, tick);
    const State* state = session.state(machine, number.entity);
    const auto value = state ? state->value(*number.field) : std::nullopt;
    return value ? qs(analysis::formatNumber(withName(*value, number.field->enumerants)) + ' ' + number.unit).trimmed()
                 : "–";
}

Curves::Curves(const Session& session, const Lane& lane, const TimeScale& scale)
    : m_session(session), m_lane(lane), m_scale(scale)
{
    const bool isShared = lane.numbers.size() > 1;
    std::vector<MachineId> machines =
        isShared ? std::vector{session.machine()} : foremostMachines(session, lane.entity);
    // The selected machine's curve lies on top.
    std::ranges::stable_partition(machines, [&](MachineId machine) { return machine != session.machine(); });
    for (std::size_t index = lane.numbers.size(); index-- > 0;) {
        for (const MachineId machine : machines) {
            const QColor colour =
                isShared ? colourOfNumber(Theme::current(), index) : session.colours().ofMachine(machine);
            if (session.otherRun().recording)
                addCurve(lane.numbers[index], machine, colour, true);
            addCurve(lane.numbers[index], machine, colour, false);
        }
    }
}

void Curves::addCurve(const PlottedNumber& number, MachineId machine, const QColor& colour, bool ofOtherRun)
{
    Curve& curve =
        m_curves.emplace_back(Curve{{}, number.field ? number.field->type : FieldType::Real, colour, ofOtherRun});
    const Series series{machine, number.entity, number.field ? number.field->id : 0};
    const TickRange visible = m_scale.visible();
    if (!number.field) {
        curve.stretches = m_session.expressions().stretches({number.text, {machine, number.entity}, ofOtherRun},
                                                            Expressions::Use::Plot, visible, m_scale.resolution());
    } else if (!ofOtherRun) {
        curve.stretches = heldStretches(m_session.recording(), series, m_scale);
    } else if (const auto other = m_session.inOtherRun(series)) {
        const Tick shift = m_session.otherRun().shift;
        curve.stretches = readHeldStretches(*m_session.otherRun().recording, *other,
                                            {visible.first + shift, visible.last + shift}, m_scale.resolution());
        for (Stretch& stretch : curve.stretches)
            stretch.ticks = {stretch.ticks.first - shift, stretch.ticks.last - shift};
    }
    std::erase_if(curve.stretches, [visible](const Stretch& stretch) { return !stretch.ticks.overlaps(visible); });
    for (const auto& [ticks, summary] : curve.stretches) {
        if (summary.has(Summary::hasValues)) {
            m_low = std::min(m_low, toAxis(summary.min, curve.type));
            m_high = std::max(m_high, toAxis(summary.max, curve.type));
        }
    }
}

std::optional<std::pair<Tick, Value>> Curves::extreme(bool greatest) const
{
    return extremeOf(m_curves.back(), greatest);
}

std::optional<std::pair<Tick, Value>> Curves::extremeOf(const Curve& curve, bool greatest) const
{
    const auto rankOf = [&](const Stretch& stretch) {
        const Summary& summary = stretch.summary;
        if (!summary.has(Summary::hasValues))
            return -HUGE_VAL;
        return greatest ? toAxis(summary.max, curve.type) : -toAxis(summary.min, curve.type);
    };
    const auto best = std::ranges::max_element(curve.stretches, {}, rankOf);
    if (best == curve.stretches.end())
        return std::nullopt;
    // A stretch is one pixel wide unless its value is constant. Read its ticks to find the exact extreme.
    TickRange ticks = best->ticks.intersected(m_scale.visible());
    ticks.last = std::min(ticks.last, ticks.first + m_scale.resolution());
    if (curve.ofOtherRun && best->summary.has(Summary::hasValues))
        return std::pair(ticks.first, Value(toAxis(greatest ? best->summary.max : best->summary.min, curve.type)));
    const PlottedNumber& number = m_lane.numbers.front();
    const auto exact = m_session.expressions().statistics({number.text, {m_session.machine(), number.entity}},
                                                          Expressions::Use::Peak, ticks);
    if (!exact)
        return std::nullopt;
    return greatest ? std::pair(exact->maxTick, exact->max) : std::pair(exact->minTick, exact->min);
}

std::vector<Curves::Peak> Curves::peaks() const
{
    std::vector<Peak> all;
    if (m_session.view().range || m_lane.numbers.size() != 1 || m_high <= m_low)
        return all;
    // The selected machine's curve is the last, and its curve for the other run comes just before it.
    for (const Curve& curve : std::views::reverse(std::span(m_curves).last(m_session.otherRun().recording ? 2 : 1))) {
        const auto peak = extremeOf(curve, true);
        if (!peak)
            continue;
        const double value = analysis::numberOf(peak->second);
        const QString figure = qformat("max {} {}", roundedFigure(value), m_lane.numbers[0].unit).trimmed();
        const QString text = curve.ofOtherRun ? "other run: " + figure
                                              : m_session.nameOf(m_session.machine()) + ": " + figure + " at " +
                                                    m_session.timeOf(peak->first);
        if (all.empty() || all.front().value != value)
            all.push_back({peak->first, value, text, curve.ofOtherRun});
    }
    return all;
}

QRectF Curves::labelOf(const Peak& peak, const QRectF& area, const QFontMetricsF& font) const
{
    constexpr qreal gap = 8;
    constexpr qreal axisWidth = 60;
    const QSizeF size(font.horizontalAdvance(peak.text) + 6, 13);
    const qreal x = m_scale.middleOf(peak.tick);
    // Where there is room, this run's label is to the right of its point, and the other run's to the left.
    const bool fitsRight = x + gap + size.width() < area.right();
    const bool fitsLeft = x - gap - size.width() > area.left() + axisWidth;
    const bool isRight = peak.ofOtherRun ? !fitsLeft : fitsRight;
    return {QPointF(isRight ? x + gap : x - gap - size.width(), yOf(peak.value, area) - size.height() / 2), size};
}

QStringList Curves::figures() const
{
    const QString machine = m_session.nameOf(m_session.machine());
    const auto range = m_session.view().range;
    if (!range) {
        const std::vector<Peak> all = peaks();
        return all.empty() || all.front().ofOtherRun ? QStringList() : QStringList{all.front().text};
    }
    QStringList lines;
    for (const PlottedNumber& number : m_lane.numbers) {
        const auto of = m_session.expressions().statistics({number.text, {m_session.machine(), number.entity}},
                                                           Expressions::Use::Range, *range);
        const auto figure = [](const Value& value) { return roundedFigure(analysis::numberOf(value)); };
        if (const double change = of ? analysis::numberOf(of->last) - analysis::numberOf(of->first) : 0; of)
            lines.append(machine + qformat(": change {}{} · min {} · max {} at {} · mean {} {}", change > 0 ? "+" : "",
                                           roundedFigure(change), figure(of->min), figure(of->max),
                                           m_session.timeOf(of->maxTick).toStdString(), roundedFigure(of->mean),
                                           number.unit)
                                       .trimmed());
        else
            lines.append(machine + (m_session.expressions().isBusy() ? ": measuring…" : ": unknown in the range"));
    }
    return lines;
}

qreal Curves::yOf(double value, const QRectF& area) const
{
    return area.bottom() - area.height() * Axis::shareOf(value, m_low, m_high);
}

void Curves::paint(QPainter& painter, const QRectF& area) const
{
    const QRectF inner = area.adjusted(0, 8, 0, -7);
    painter.setFont(Theme::font(Theme::Font::Small));
    if (m_low <= m_high)
        paintAxis(painter, inner, false);
    for (const Curve& curve : m_curves)
        paintCurve(painter, inner, curve);
    if (m_low > m_high) {
        writeOnPlot(painter, Theme::current(), {area.left() + 2, area.center().y()}, Qt::AlignLeft,
                    m_session.expressions().isBusy() ? "measuring…" : "no values in view", Theme::current().muted);
        return;
    }
    paintThresholds(painter, inner);
    paintAxis(painter, inner, true);
    if (m_session.view().range)
        paintFigures(painter, inner);
    else
        paintPeaks(painter, inner);
}

void Curves::paintCurve(QPainter& painter, const QRectF& area, const Curve& curve) const
{
    const QPen pen = curve.ofOtherRun ? QPen(withAlpha(curve.colour, 0.8F), 1, Qt::DashLine)
                                      : QPen(withAlpha(curve.colour, 1), 1, Qt::SolidLine);
    const auto xOf = [&](Tick tick) { return std::clamp(m_scale.xOf(tick), area.left() - 2, area.right() + 2); };
    for (const auto& [ticks, summary] : curve.stretches) {
        if (!summary.has(Summary::hasNonFinite))
            continue;
        const QRectF band(xOf(ticks.first), area.top(), std::max(xOf(ticks.last + 1) - xOf(ticks.first), 2.0),
                          area.height());
        painter.fillRect(band, withAlpha(Theme::current().error, 0.25F));
        painter.fillRect(band, QBrush(Theme::current().error, Qt::DiagCrossPattern));
    }
    // Steps show single ticks, and would only roughen a curve whose ticks are under a pixel wide.
    constexpr qreal leastStep = 2;
    painter.setPen(pen);
    for (const QPolygonF& line :
         traceOf(curve.stretches, curve.type, xOf, [&](double value) { return yOf(value, area); }, leastStep))
        painter.drawPolyline(line);
}

void Curves::paintAxis(QPainter& painter, const QRectF& area, bool labels) const
{
    const Theme& theme = Theme::current();
    const Axis axis = Axis::over(m_low, m_high, std::clamp(area.height() / 22 + 1.3, 3.0, 9.0));
    const std::string& unit = m_lane.numbers.front().unit;
    const bool hasOneUnit =
        std::ranges::count(m_lane.numbers, unit, &PlottedNumber::unit) == std::ssize(m_lane.numbers);
    qreal below = INFINITY;
    for (const double tick : axis.ticks) {
        const qreal y = std::round(yOf(tick, area));
        if (!labels)
            painter.fillRect(QRectF(area.left(), y, area.width(), 1), withAlpha(theme.line, tick == 0 ? 1 : 0.5F));
        else if (below - y >= 13)
            writeOnPlot(painter, theme, {area.left() + 2, below = y}, Qt::AlignLeft,
                        qs(axis.textOf(tick, hasOneUnit ? unit : "")), theme.muted);
    }
}

void Curves::paintThresholds(QPainter& painter, const QRectF& area) const
{
    const Theme& theme = Theme::current();
    qreal right = area.right() - 2;
    for (const auto& [field, key, sign, name] :
         KindViewTable::of(m_session.recording().kindOf(m_lane.entity)).thresholds) {
        const TuningValue* value = field == m_lane.numbers.front().text ? m_session.header().tuningValue(key) : nullptr;
        const double level = value && !value->numbers.empty() ? sign * value->numbers.front() : NAN;
        if (std::isnan(level) || level < m_low || level > m_high)
            continue;
        const qreal y = std::round(yOf(level, area)) + 0.5;
        painter.setPen(QPen(theme.faint, 1, Qt::DashLine));
        painter.drawLine(QPointF(area.left(), y), QPointF(right, y));
        right -= 8 + writeOnPlot(painter, theme, {right, y}, Qt::AlignRight,
                                 qformat("{} {}{}", name, analysis::formatNumber(level), value->given ? "" : "*"),
                                 theme.muted);
    }
}

void Curves::paintFigures(QPainter& painter, const QRectF& area) const
{
    const Theme& theme = Theme::current();
    const TickRange range = *m_session.view().range;
    const QStringList lines = figures();
    const qreal left = m_scale.xOf(range.first);
    const qreal right = m_scale.xOf(range.last + 1);
    for (qsizetype index = 0; index < lines.size(); ++index) {
        // Write the text beside the range, on the side that has room.
        const qreal width = painter.fontMetrics().horizontalAdvance(lines[index]) + 14;
        const qreal x = right + width < area.right() ? right + 8 : left - width;
        writeOnPlot(painter, theme,
                    {std::max(area.left() + 60, std::min(x, area.right() - width)),
                     area.top() + 14 * static_cast<qreal>(index)},
                    Qt::AlignLeft, lines[index], lines.size() > 1 ? colourOfNumber(theme, index) : theme.text);
    }
}

void Curves::paintPeaks(QPainter& painter, const QRectF& area) const
{
    const Theme& theme = Theme::current();
    QRectF taken;
    for (const Peak& peak : peaks()) {
        const QRectF label = labelOf(peak, area, painter.fontMetrics());
        if (label.intersects(taken))
            continue;
        taken = label;
        writeOnPlot(painter, theme, {label.left(), label.center().y()}, Qt::AlignLeft, peak.text,
                    peak.ofOtherRun ? theme.muted : theme.text);
        painter.setPen(Qt::NoPen);
        painter.setBrush(m_curves.back().colour);
        painter.drawEllipse(QPointF(m_scale.middleOf(peak.tick), label.center().y()), 2.5, 2.5);
    }
}

} // namespace walkerscope::ui
