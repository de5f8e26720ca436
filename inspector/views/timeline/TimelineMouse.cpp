// The timeline's mouse handling. Its keys and menus are in TimelineCommands.cpp.

#include "inspector/views/controls/ContextMenu.h"
#include "inspector/views/timeline/PlotEdits.h"
#include "inspector/views/timeline/RulerAndLabels.h"
#include "inspector/views/timeline/Timeline.h"

#include <QMimeData>
#include <QMouseEvent>
#include <QScrollBar>

namespace walkerscope::ui {

const Lane* Timeline::plotEdgeAt(QPointF point) const
{
    const Lane* lane =
        point.x() < labelWidth && !m_onlyPlot && m_content != Content::Plots ? laneAt(point - QPointF(0, 3)) : nullptr;
    return lane && lane->isCurves() && point.y() > rectOf(*lane).bottom() - 4 ? lane : nullptr;
}

void Timeline::pressLabel(const Lane& lane, QPointF point)
{
    if (lane.isWholePlot() && point.x() > labelWidth - 26) {
        removePlots(m_session, lane);
    } else if (lane.isCurves()) {
        m_drag = Drag::PlotLabel;
        m_pressedLane = lane;
    } else if (lane.ofOneMachine && lane.key.isEmpty()) {
        m_session.selectMachine(lane.machine);
    } else if (lane.kind == Lane::Entity && lane.entity != m_session.entity() && point.x() > 24) {
        m_session.select(lane.entity);
        m_scrollBar->setValue(0);
    } else {
        toggleLane(lane);
    }
}

void Timeline::toggleLane(const Lane& lane)
{
    if (lane.key.isEmpty())
        return;
    if (m_toggled.erase(lane.key) == 0)
        m_toggled.insert(lane.key);
    layOut();
}

Clicked Timeline::markAt(qreal x) const
{
    const auto isNear = [&](Tick tick) { return std::abs(m_scale.middleOf(tick) - x) <= reach; };
    for (const auto* findings : {&m_session.verdict().findings, &m_session.verdict().notes}) {
        if (const auto finding = std::ranges::find_if(*findings, isNear, &analysis::Finding::tick);
            finding != findings->end())
            return {.finding = *finding};
    }
    const auto& bookmarks = m_session.view().bookmarks;
    if (const auto bookmark = std::ranges::find_if(bookmarks, isNear, &Bookmark::tick); bookmark != bookmarks.end())
        return {.bookmark = bookmark->tick};
    const auto& difference = m_session.otherRun().firstDifference;
    return difference && isNear(difference->tick) ? Clicked{.tick = difference->tick} : Clicked();
}

bool Timeline::pressMark(QPointF point)
{
    const Clicked mark = markAt(point.x());
    if (mark.finding)
        m_session.focusOn(*mark.finding);
    else if (const auto tick = mark.bookmark ? mark.bookmark : mark.tick)
        m_session.seek(*tick);
    else
        return false;
    return true;
}

void Timeline::mousePressEvent(QMouseEvent* event)
{
    m_pressedAt = event->position();
    const Lane* lane = laneAt(m_pressedAt);
    if (lane)
        m_currentLane = static_cast<int>(lane - m_lanes.data());
    if (event->button() == Qt::MiddleButton) {
        m_drag = Drag::Pan;
    } else if (event->button() != Qt::LeftButton || m_session.machine() < 0) {
        return;
    } else if (rulerUnitRect.contains(event->pos())) {
        toggleRulerTicks(m_session);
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
        // Back returns from the press, and passes over the drag that follows.
        m_session.seek(m_scale.tickAt(std::min(m_pressedAt.x(), m_scale.left + m_scale.width)));
    }
    dragTo(m_pressedAt);
    update();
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
    case Drag::Scrub: m_session.scrubTo(tick); break;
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
    if (m_drag == Drag::PlotEdge || plotEdgeAt(*m_pointer))
        setCursor(Qt::SplitVCursor);
    else
        setCursor(m_drag == Drag::PlotLabel ? Qt::ClosedHandCursor : Qt::ArrowCursor);
    dragTo(event->position());
    if (m_drag != Drag::Scrub)
        update();
}

void Timeline::mouseReleaseEvent(QMouseEvent* event)
{
    const Lane* onto = std::exchange(m_drag, Drag::None) == Drag::PlotLabel ? laneAt(event->position()) : nullptr;
    if (onto && onto->isCurves() &&
        m_pressedLane.plot + m_pressedLane.plotCount() <= std::ssize(m_session.view().plots))
        shareAxis(m_session, plotsOf(m_session, m_pressedLane), Lane(*onto));
    // Hide the hover box, since the readouts at the playhead now show the same values.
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
