#include "inspector/views/timeline/Timeline.h"

#include "inspector/model/Hover.h"
#include "inspector/views/timeline/Curves.h"
#include "inspector/views/timeline/LanePainter.h"
#include "inspector/views/timeline/PlotEdits.h"
#include "inspector/views/timeline/RulerAndLabels.h"

#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>
#include <QScrollBar>

#include <ranges>

namespace walkerscope::ui {
namespace {

constexpr int scrollBarWidth = 12;
constexpr qreal reach = 8; ///< How far from a mark a click still means it.

} // namespace

Timeline::Timeline(Session& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_scrollBar(new QScrollBar(this))
{
    setObjectName("timeline");
    setAccessibleName("Timeline");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setAcceptDrops(true);
    setFocusPolicy(Qt::ClickFocus);
    setMinimumSize(labelWidth + 200, headHeight + 66);
    const auto repaintLanes = [this] {
        m_painted = {};
        update();
    };
    m_scrollBar->setSingleStep(22);
    connect(m_scrollBar, &QScrollBar::valueChanged, this, repaintLanes);
    connect(&session.expressions(), &Expressions::ready, this, repaintLanes);
    m_growthDelay.setSingleShot(true);
    m_growthDelay.setInterval(100);
    connect(&m_growthDelay, &QTimer::timeout, this, &Timeline::layOut);
    connect(&session, &Session::changed, this, &Timeline::react);
    connect(&session, &Session::instrumentWanted, this, [this](const std::string& instrument) {
        openOnly(instrument, m_toggled);
        // A game's own card has a lane for each row.
        for (const std::string& field :
             m_session.focusedFinding() ? m_session.focusedFinding()->fields : std::vector<std::string>())
            m_toggled.insert(keyOfSelected(fmt::format("{} {}", instrument, field)));
        layOut();
        const auto isOpened = [this](const Lane& lane) {
            return lane.entity == m_session.entity() && lane.plot < 0 &&
                   (lane.ofOneMachine || (lane.open && lane.kind != Lane::Entity));
        };
        // From the last row up, so that the first stays in view if not all fit.
        for (const Lane& lane : m_lanes | std::views::reverse) {
            if (isOpened(lane))
                scrollTo(lane);
        }
    });
}

TickRange Timeline::wholeRun() const
{
    TickRange ticks = m_session.recording().ticks();
    for (const TickRange gap : m_session.recording().gaps())
        ticks = ticks.united(gap);
    if (m_session.isGrowing() || ticks.empty()) {
        // In leaps, so that the lanes stand still for most of the time.
        Tick room = 15 * Tick{m_session.header().tickRate};
        while (room < ticks.length() + m_session.header().tickRate)
            room += room / 2;
        ticks.last = ticks.first + room - 1;
    }
    return ticks;
}

void Timeline::react(int aspects)
{
    if ((aspects & Session::NewRecording) != 0) {
        m_showsAll = true;
        m_plotCount = m_session.view().plots.size();
    }
    const bool awaitsField = std::ranges::any_of(m_lanes, [](const Lane& lane) { return !lane.mistake.isEmpty(); });
    if ((aspects & (Session::Selection | Session::Plots | Session::Marks | Session::Findings |
                    (awaitsField ? Session::Growth : 0))) != 0)
        layOut();
    if ((aspects & Session::Growth) != 0 && !m_growthDelay.isActive())
        m_growthDelay.start();
    TimeScale scale = m_scale;
    if ((aspects & Session::Playhead) != 0 && m_drag == Drag::None && (aspects & Session::Growth) == 0)
        scale.reveal(m_session.playhead());
    setScale(scale);
    if ((aspects & Session::Playhead) != 0)
        update();
}

void Timeline::layOut()
{
    m_lanes = layOutLanes(m_session, m_toggled);
    const int room = height() - headHeight;
    if (m_onlyPlot) {
        std::erase_if(m_lanes, [this](const Lane& lane) { return lane.plot != m_onlyPlot || !lane.isCurves(); });
        for (Lane& lane : m_lanes)
            std::tie(lane.top, lane.height) = std::pair(0, room);
    }
    m_scrollBar->setGeometry(width() - scrollBarWidth, headHeight, scrollBarWidth, room);
    m_scrollBar->setPageStep(room);
    m_scrollBar->setMaximum(m_lanes.empty() ? 0 : std::max(0, m_lanes.back().top + m_lanes.back().height - room));
    m_scrollBar->setVisible(m_scrollBar->maximum() > 0);
    // A plot that was just added comes into view.
    if (const std::size_t count = m_session.view().plots.size(); std::exchange(m_plotCount, count) < count) {
        for (const Lane& lane : m_lanes) {
            if (lane.plot + lane.plotCount() == static_cast<int>(count))
                scrollTo(lane);
        }
    }
    m_painted = {};
    update();
}

void Timeline::scrollTo(const Lane& lane)
{
    m_scrollBar->setValue(std::clamp(m_scrollBar->value(),
                                     std::min(lane.top, lane.top + lane.height - m_scrollBar->pageStep()), lane.top));
}

void Timeline::setScale(TimeScale scale)
{
    scale.left = labelWidth;
    scale.width = std::max(1, width() - labelWidth - scrollBarWidth);
    const TickRange whole = wholeRun();
    if (m_showsAll)
        scale.span = static_cast<double>(whole.length());
    scale.keepWithin(whole);
    m_showsAll = scale.span >= static_cast<double>(whole.length());
    if (std::exchange(m_scale, scale) != scale) {
        m_painted = {};
        update();
    }
}

void Timeline::zoom(double factor)
{
    TimeScale scale = m_scale;
    scale.reveal(m_session.playhead());
    scale.zoom(factor, scale.middleOf(m_session.playhead()));
    m_showsAll = false;
    setScale(scale);
}

void Timeline::showTicks(TickRange ticks)
{
    m_showsAll = false;
    setScale({static_cast<double>(ticks.first), static_cast<double>(ticks.length())});
}

void Timeline::showAll()
{
    m_showsAll = true;
    setScale(m_scale);
}

void Timeline::showOnlyPlot(int place)
{
    m_onlyPlot = place;
    layOut();
}

const Lane* Timeline::plotEdgeAt(QPointF point) const
{
    const Lane* lane = point.x() < labelWidth && !m_onlyPlot ? laneAt(point - QPointF(0, 3)) : nullptr;
    return lane && lane->isCurves() && point.y() > rectOf(*lane).bottom() - 4 ? lane : nullptr;
}

QRect Timeline::rectOf(const Lane& lane) const
{
    return {0, headHeight + lane.top - m_scrollBar->value(), width(), lane.height};
}

const Lane* Timeline::laneAt(QPointF point) const
{
    const auto lane = std::ranges::find_if(m_lanes, [&](const Lane& at) { return QRectF(rectOf(at)).contains(point); });
    return point.y() < headHeight || lane == m_lanes.end() ? nullptr : &*lane;
}

void Timeline::paintEvent(QPaintEvent*)
{
    const Theme& theme = m_session.theme();
    const QRect laneArea(0, headHeight, width(), height() - headHeight);
    const TickRange whole = wholeRun();
    const TimeScale overview{static_cast<double>(whole.first), static_cast<double>(whole.length()), m_scale.left,
                             m_scale.width};
    if (m_painted.isNull() || m_painted.devicePixelRatio() != devicePixelRatio()) {
        m_painted = QPixmap(size() * devicePixelRatio());
        m_painted.setDevicePixelRatio(devicePixelRatio());
        m_painted.fill(theme.window);
        QPainter painter(&m_painted);
        painter.setRenderHint(QPainter::Antialiasing);
        const QRectF plotArea(m_scale.left, 0, m_scale.width, height());
        painter.setClipRect(plotArea);
        paintOverview(painter, m_session, m_scale, overview);
        paintRuler(painter, m_session, m_scale, height());
        for (const Lane& lane : m_lanes) {
            if (const QRect row = rectOf(lane); row.intersects(laneArea)) {
                painter.setClipRect(laneArea);
                paintLaneLabel(painter, m_session, lane, row);
                painter.setClipRect(plotArea.intersected(laneArea).intersected(row));
                LanePainter(painter, m_session, m_scale)
                    .paint(lane, {m_scale.left, static_cast<qreal>(row.top()), m_scale.width,
                                  static_cast<qreal>(row.height())});
            }
        }
        painter.setClipping(false);
        painter.fillRect(labelWidth - 1, 0, 1, height(), theme.line);
    }

    QPainter painter(this);
    painter.drawPixmap(0, 0, m_painted);
    if (m_session.machine() < 0)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRectF(overview.middleOf(m_session.playhead()) - 1, 1, 2, overviewHeight - 1), theme.text);
    paintPlayhead(painter, m_session, m_scale, height());
    painter.setClipRect(laneArea);
    for (const Lane& lane : m_lanes) {
        if (rectOf(lane).intersects(laneArea))
            paintReadout(painter, m_session, lane, rectOf(lane));
    }
    if (const Lane* onto = m_drag == Drag::PlotLabel && m_pointer ? laneAt(*m_pointer) : nullptr;
        onto && onto->isCurves() && onto->plot != m_pressedLane.plot)
        painter.fillRect(rectOf(*onto), withAlpha(theme.accent, 0.15F));
    painter.setClipping(false);
    if (const Lane* lane =
            m_pointer && m_pointer->x() >= labelWidth && m_drag == Drag::None ? laneAt(*m_pointer) : nullptr) {
        const qreal x = m_pointer->x();
        QStringList lines = describeLane(m_session, *lane, m_session.recording().ticks().clamp(m_scale.tickAt(x)),
                                         {m_scale.tickAt(x - reach), m_scale.tickAt(x + reach)});
        if (lane->isCurves())
            lines += Curves(m_session, *lane, m_scale).figures();
        painter.fillRect(QRectF(std::floor(x), headHeight, 1, height()), theme.faint);
        paintHover(painter, theme, *m_pointer, lines, QRectF(rect()).adjusted(1, 1, -scrollBarWidth, -1));
        setAccessibleDescription(lines.join('\n'));
    }
}

bool Timeline::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const QPoint point = static_cast<QHelpEvent*>(event)->pos();
        const Lane* lane = point.x() < labelWidth ? laneAt(point) : nullptr;
        setToolTip(lane && lane->isCurves() ? plainToolTip(lane->name +
                                                           (lane->field && !lane->field->description.empty()
                                                                ? qs(": " + lane->field->description)
                                                                : "") +
                                                           "\nDrag it onto another plot for one axis, or its lower "
                                                           "edge to resize it. A double click fills the window.")
                   : lane && lane->field ? plainToolTip(qformat("{}: {}", lane->field->name, lane->field->description))
                   : point.y() < headHeight ? "Drag to scrub, Shift+drag for a range, Ctrl+wheel to zoom"
                                            : "");
    }
    return QWidget::event(event);
}

void Timeline::resizeEvent(QResizeEvent*)
{
    layOut();
    setScale(m_scale);
}

void Timeline::pressLabel(const Lane& lane, QPointF point)
{
    if (lane.kind == Lane::Plot && !lane.ofOneMachine && point.x() > labelWidth - 26) {
        removePlots(m_session, lane);
    } else if (lane.isCurves()) {
        m_drag = Drag::PlotLabel;
        m_pressedLane = lane;
    } else if (lane.ofOneMachine) {
        m_session.selectMachine(lane.machine);
    } else if (lane.kind == Lane::Entity && lane.entity != m_session.entity() && point.x() > 24) {
        m_session.select(lane.entity);
        m_scrollBar->setValue(0);
    } else if (!lane.key.isEmpty()) {
        if (m_toggled.erase(lane.key) == 0)
            m_toggled.insert(lane.key);
        layOut();
    }
}

bool Timeline::pressMark(QPointF point)
{
    const auto isNear = [&](Tick tick) { return std::abs(m_scale.middleOf(tick) - point.x()) <= reach; };
    const auto& findings = m_session.verdict().findings;
    const auto& notes = m_session.verdict().notes;
    const auto& bookmarks = m_session.view().bookmarks;
    const auto& difference = m_session.otherRun().firstDifference;
    if (const auto finding = std::ranges::find_if(findings, isNear, &analysis::Finding::tick);
        finding != findings.end())
        m_session.focusOn(*finding);
    else if (const auto note = std::ranges::find_if(notes, isNear, &analysis::Finding::tick); note != notes.end())
        m_session.focusOn(*note);
    else if (const auto bookmark = std::ranges::find_if(bookmarks, isNear, &Bookmark::tick);
             bookmark != bookmarks.end())
        m_session.seek(bookmark->tick);
    else if (difference && isNear(difference->tick))
        m_session.seek(difference->tick);
    else
        return false;
    return true;
}

void Timeline::mousePressEvent(QMouseEvent* event)
{
    m_pressedAt = event->position();
    const Lane* lane = laneAt(m_pressedAt);
    if (event->button() == Qt::MiddleButton) {
        m_drag = Drag::Pan;
    } else if (event->button() != Qt::LeftButton || m_session.machine() < 0) {
        return;
    } else if (const Lane* edge = plotEdgeAt(m_pressedAt)) {
        m_drag = Drag::PlotEdge;
        m_pressedLane = *edge;
    } else if (m_pressedAt.x() < labelWidth) {
        if (lane)
            pressLabel(Lane(*lane), m_pressedAt);
    } else if (m_pressedAt.y() < overviewHeight) {
        m_drag = Drag::Overview;
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        m_drag = Drag::Range;
    } else if (!lane || lane->kind != Lane::Findings || !pressMark(m_pressedAt)) {
        m_drag = Drag::Scrub;
    }
    dragTo(m_pressedAt);
}

void Timeline::dragTo(QPointF point)
{
    const TickRange all = m_session.recording().ticks();
    const Tick tick = all.clamp(m_scale.tickAt(std::clamp(point.x(), m_scale.left, m_scale.left + m_scale.width)));
    TimeScale scale = m_scale;
    switch (m_drag) {
    case Drag::None:
    case Drag::PlotLabel: break;
    case Drag::PlotEdge:
        resizePlot(m_session, m_pressedLane, m_pressedLane.height + qRound(point.y() - m_pressedAt.y()));
        break;
    case Drag::Scrub: m_session.seek(tick); break;
    case Drag::Range: {
        const Tick other = all.clamp(m_scale.tickAt(m_pressedAt.x()));
        m_session.edit(Session::Marks, [&](ViewState& view) {
            view.range =
                tick == other ? std::nullopt : std::optional(TickRange{std::min(tick, other), std::max(tick, other)});
        });
        break;
    }
    case Drag::Pan:
        scale.pan(std::exchange(m_pressedAt, point).x() - point.x());
        setScale(scale);
        break;
    case Drag::Overview: {
        const TickRange whole = wholeRun();
        scale.first = static_cast<double>(whole.first) +
                      static_cast<double>(whole.length()) * (point.x() - scale.left) / scale.width - scale.span / 2;
        setScale(scale);
        break;
    }
    }
}

void Timeline::mouseMoveEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    setCursor(m_drag == Drag::PlotEdge || plotEdgeAt(*m_pointer) ? Qt::SplitVCursor
              : m_drag == Drag::PlotLabel                        ? Qt::ClosedHandCursor
                                                                 : Qt::ArrowCursor);
    dragTo(event->position());
    update();
}

void Timeline::mouseReleaseEvent(QMouseEvent* event)
{
    const Lane* onto = std::exchange(m_drag, Drag::None) == Drag::PlotLabel ? laneAt(event->position()) : nullptr;
    if (onto && onto->isCurves() &&
        m_pressedLane.plot + m_pressedLane.plotCount() <= std::ssize(m_session.view().plots))
        shareAxis(m_session, plotsOf(m_session, m_pressedLane), Lane(*onto));
    // The values under the pointer are now those at the playhead.
    m_pointer.reset();
}

void Timeline::mouseDoubleClickEvent(QMouseEvent* event)
{
    const Lane* lane = laneAt(event->position());
    if (event->position().y() < overviewHeight)
        showAll();
    else if (lane && lane->isCurves() && event->position().x() < labelWidth - 26)
        emit m_session.enlargementWanted({}, lane->plot);
    else
        mousePressEvent(event);
}

void Timeline::contextMenuEvent(QContextMenuEvent* event)
{
    const Lane* lane = laneAt(event->pos());
    if (!lane || lane->kind != Lane::Plot)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillPlotMenu(*menu, m_session, *lane, m_scale);
    menu->popup(event->globalPos());
}

void Timeline::leaveEvent(QEvent*)
{
    m_pointer.reset();
    update();
}

void Timeline::wheelEvent(QWheelEvent* event)
{
    const QPointF turns = QPointF(event->angleDelta()) / 120;
    TimeScale scale = m_scale;
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        scale.zoom(std::pow(0.75, turns.y()), std::max(event->position().x(), scale.left));
        m_showsAll = false;
    } else if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(turns.x()) > std::abs(turns.y())) {
        scale.pan(-80 * (turns.x() + turns.y()));
    } else {
        m_scrollBar->setValue(m_scrollBar->value() - qRound(44 * turns.y()));
    }
    setScale(scale);
}

void Timeline::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->hasFormat(plotMimeType))
        event->acceptProposedAction();
}

void Timeline::dropEvent(QDropEvent* event)
{
    const std::string text = event->mimeData()->data(plotMimeType).toStdString();
    if (const std::size_t end = text.rfind('\n'); end != std::string::npos) {
        const Plot plot{text.substr(0, end), text.substr(end + 1)};
        if (const Lane* onto = laneAt(event->position()); onto && onto->isCurves())
            shareAxis(m_session, {plot}, Lane(*onto));
        else
            m_session.addPlot(plot);
        event->acceptProposedAction();
    }
}

} // namespace walkerscope::ui
