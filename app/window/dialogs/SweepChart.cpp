#include "app/window/dialogs/SweepChart.h"

#include "inspector/model/style/Axis.h"
#include "inspector/model/style/Hover.h"
#include "inspector/model/style/Legend.h"
#include "inspector/views/timeline/Curves.h"
#include "protocol/base/Text.h"

#include <QMouseEvent>
#include <QPainter>

#include <numeric>

namespace walkerscope::ui {

SweepChart::SweepChart(const Session& session, std::function<void(std::size_t)> open)
    : m_session(session), m_open(std::move(open))
{
    setObjectName("sweepChart");
    setMinimumSize(560, 280);
    setMouseTracking(true);
}

void SweepChart::show(SweepPlan plan, std::vector<SweepRun> runs)
{
    m_plan = std::move(plan);
    m_runs = std::move(runs);
    m_opened.reset();
    m_xs.clear();
    for (const std::string& value : m_plan.axes.front().values)
        m_xs.push_back(parseNumber<double>(value).value_or(NAN));
    m_hasNumbers = std::ranges::all_of(m_xs, [](double x) { return std::isfinite(x); });
    if (!m_hasNumbers)
        std::iota(m_xs.begin(), m_xs.end(), 0);
    std::vector<double> ys;
    for (const SweepRun& run : m_runs) {
        if (const auto& value = run.measures.front().value)
            ys.push_back(analysis::numberOf(*value));
    }
    ys.resize(std::max<std::size_t>(ys.size(), 1));
    m_bounds = {QPointF(std::ranges::min(m_xs), std::ranges::min(ys)),
                QPointF(std::ranges::max(m_xs), std::ranges::max(ys))};
    update();
}

QPointF SweepChart::toPixel(double x, double y) const
{
    const auto share = [](double part, double whole) { return whole > 0 ? 0.04 + 0.92 * part / whole : 0.5; };
    return {frame().left() + frame().width() * share(x - m_bounds.left(), m_bounds.width()),
            frame().bottom() - frame().height() * share(y - m_bounds.top(), m_bounds.height())};
}

std::optional<QPointF> SweepChart::pointOf(std::size_t run) const
{
    const auto value = run < m_runs.size() ? m_runs[run].measures.front().value : std::nullopt;
    return value ? std::optional(toPixel(m_xs[run / lineCount()], analysis::numberOf(*value))) : std::nullopt;
}

QStringList SweepChart::describe(std::size_t run) const
{
    const auto& [value, unit, hasNonFinite] = m_runs[run].measures.front();
    return {
        qs(m_plan.labelOf(run)), qformat("{} {}", value ? analysis::formatNumber(*value) : "unknown", unit).trimmed(),
        qs(analysis::counted(static_cast<std::int64_t>(m_runs[run].findings), "finding")) + "; click to open this run"};
}

std::optional<std::size_t> SweepChart::runAt(QPointF point) const
{
    constexpr qreal pickRadius = 14; // Pixels.
    const auto distanceOf = [&](const SweepRun& run) {
        return QLineF(pointOf(run.number).value_or(QPointF(-99, -99)), point).length();
    };
    const auto nearest = std::ranges::min_element(m_runs, {}, distanceOf);
    return nearest != m_runs.end() && distanceOf(*nearest) < pickRadius ? std::optional(nearest->number) : std::nullopt;
}

void SweepChart::paintAxes(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    const QRectF area = frame();
    painter.setPen(theme.muted);
    const Axis up = Axis::over(m_bounds.top(), m_bounds.bottom(), area.height() / 40);
    for (const double tick : up.ticks) {
        const qreal y = std::round(toPixel(0, tick).y());
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), theme.line);
        painter.drawText(QRectF(0, y - 8, area.left() - 6, 16), Qt::AlignRight | Qt::AlignVCenter,
                         qs(up.textOf(tick, m_runs.front().measures.front().unit)));
    }
    constexpr std::size_t mostLabelsThatFit = 12;
    const bool labelsEach = !m_hasNumbers || m_xs.size() <= mostLabelsThatFit;
    const Axis along = labelsEach ? Axis{m_xs} : Axis::over(m_bounds.left(), m_bounds.right(), area.width() / 70);
    for (std::size_t i = 0; i < along.ticks.size(); ++i) {
        const qreal x = std::round(toPixel(along.ticks[i], 0).x());
        painter.fillRect(QRectF(x, area.bottom(), 1, 4), theme.muted);
        painter.drawText(QRectF(x - 50, area.bottom() + 5, 100, 14), Qt::AlignCenter,
                         qs(labelsEach ? m_plan.axes.front().values[i] : along.textOf(along.ticks[i], "")));
    }
    painter.drawText(QRectF(area.left(), area.bottom() + 22, area.width(), 16), Qt::AlignCenter,
                     qs(m_plan.axes.front().key));
    painter.drawText(QRectF(8, 4, width(), 16), Qt::AlignVCenter, qs(m_plan.measures.front().name));
}

void SweepChart::paintEvent(QPaintEvent*)
{
    const Theme& theme = Theme::current();
    QPainter painter(this);
    painter.fillRect(rect(), theme.sunken);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(Theme::font(Theme::Font::Small));
    painter.setPen(theme.faint);
    if (std::ranges::none_of(m_runs, [](const SweepRun& run) { return run.measures.front().value.has_value(); })) {
        painter.drawText(rect(), Qt::AlignCenter,
                         m_runs.empty() ? "Each run will be a point here. Click one to open it."
                                        : "The measure is unknown in every run.");
        return;
    }
    paintAxes(painter);
    std::vector<LegendEntry> legend;
    for (std::size_t line = lineCount(); line-- > 0;) {
        const QColor colour = colourOfNumber(theme, line);
        std::optional<QPointF> before;
        for (std::size_t run = line; run < m_runs.size(); run += lineCount()) {
            const auto point = pointOf(run);
            painter.setPen(QPen(colour, 1.5));
            if (const auto from = std::exchange(before, point); from && point && m_hasNumbers)
                painter.drawLine(*from, *point);
            if (!point)
                continue;
            painter.setPen(m_runs[run].findings > 0 ? QPen(theme.error, 2) : QPen(Qt::NoPen));
            painter.setBrush(run == m_opened ? theme.text : colour);
            painter.drawEllipse(*point, 4.5, 4.5);
            painter.setPen(theme.text);
            if (constexpr std::size_t few = 16; m_runs.size() <= few)
                painter.drawText(
                    QRectF(point->x() - 44, point->y() - 21, 80, 14), Qt::AlignCenter,
                    qs(analysis::formatNumber(analysis::numberOf(m_runs[run].measures.front().value.value_or(0.0)))));
        }
        if (m_plan.axes.size() > 1)
            legend.insert(legend.begin(),
                          {qs((line == 0 ? m_plan.axes[1].key + ": " : "") + m_plan.axes[1].values[line]), colour});
    }
    paintLegend(painter, QRectF(width() / 3.0, 4, 2 * width() / 3.0 - 8, 16), legend,
                [&](const QRectF& area, const QString& name) {
                    painter.setPen(theme.muted);
                    painter.drawText(area, Qt::AlignVCenter, name);
                });
    if (const auto run = m_pointer ? runAt(*m_pointer) : std::nullopt)
        paintHover(painter, theme, *m_pointer, describe(*run), rect());
}

void SweepChart::mousePressEvent(QMouseEvent* event)
{
    if (const auto run = runAt(event->position())) {
        m_opened = run;
        m_open(*run);
        update();
    }
}

void SweepChart::mouseMoveEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    setCursor(runAt(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
}

} // namespace walkerscope::ui
