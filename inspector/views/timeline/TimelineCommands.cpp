// The timeline's keys and context menus.

#include "inspector/views/controls/ContextMenu.h"
#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/timeline/PlotEdits.h"
#include "inspector/views/timeline/RulerAndLabels.h"
#include "inspector/views/timeline/Timeline.h"

#include <QKeyEvent>

namespace walkerscope::ui {
namespace {

/// Returns the lane's name, and its values at the tick.
QString laneWithValues(const Session& session, const Lane& lane, Tick tick)
{
    return lane.name + " at " + describeLane(session, lane, tick, {tick, tick}).join('\n');
}

void addRulerEntries(QMenu& menu, Timeline& timeline, Session& session)
{
    const auto range = session.view().range;
    menu.addSeparator();
    menu.addAction(session.view().showsTicks ? "Show time" : "Show ticks", &timeline,
                   [&session] { toggleRulerTicks(session); });
    menu.addAction("Show the whole run", &timeline, &Timeline::showAll);
    if (!range)
        return;
    menu.addAction("Zoom to the range", &timeline, [&timeline, range] { timeline.showTicks(*range); });
    menu.addAction("Clear the range", &timeline, [&session] { emit session.commandWanted("clearRange"); });
}

} // namespace

void Timeline::keyPressEvent(QKeyEvent* event)
{
    if (!currentLane())
        return QWidget::keyPressEvent(event);
    const Lane lane = *currentLane();
    const int last = static_cast<int>(m_lanes.size()) - 1;
    const int key = event->key();
    if (event->matches(QKeySequence::Copy)) {
        copyToClipboard(laneWithValues(m_session, lane, m_session.playhead()));
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        m_currentLane = std::clamp(std::min(m_currentLane, last) + (key == Qt::Key_Down ? 1 : -1), 0, last);
        window()->setAttribute(Qt::WA_KeyboardFocusChange);
        scrollTo(*currentLane());
        setAccessibleDescription(currentLane()->name);
        update();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        if (lane.ofOneMachine && lane.key.isEmpty())
            m_session.selectMachine(lane.machine);
        else
            toggleLane(lane);
    } else if (event->matches(QKeySequence::Delete) && lane.isWholePlot()) {
        removePlots(m_session, lane);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void Timeline::contextMenuEvent(QContextMenuEvent* event)
{
    if (m_session.machine() < 0)
        return;
    const bool byMouse = event->reason() == QContextMenuEvent::Mouse;
    const Lane* lane = byMouse ? laneAt(event->pos()) : currentLane();
    const bool isOnTicks = byMouse && event->x() >= labelWidth;
    const Tick tick =
        isOnTicks ? m_session.recording().ticks().clamp(m_scale.tickAt(event->x())) : m_session.playhead();
    Clicked clicked = lane && lane->kind == Lane::Findings && isOnTicks ? markAt(event->x()) : Clicked();
    if (isOnTicks && !clicked.finding && !clicked.bookmark)
        clicked.tick = tick;

    auto* menu = new ContextMenu(m_session, this);
    if (lane) {
        clicked.entity = lane->entity;
        clicked.machine = lane->ofOneMachine ? lane->machine : -1;
        if (lane->kind == Lane::Plot)
            fillPlotMenu(*menu, m_session, *lane, m_scale);
        else if (lane->field && !isOnTicks)
            clicked.field = lane->field->id;
        if (!lane->key.isEmpty())
            menu->addAction(lane->open || lane->unfolded ? "Close the lane" : "Open the lane", this,
                            [this, own = *lane] { toggleLane(own); });
        if (lane->kind != Lane::Findings && !clicked.field)
            menu->addCopy("Copy the values", laneWithValues(m_session, *lane, tick));
        menu->addSeparator();
    }
    menu->addEntriesFor(clicked);
    if (!lane || (lane->kind == Lane::Findings && !clicked.finding && !clicked.bookmark))
        addRulerEntries(*menu, *this, m_session);
    menu->openAt(byMouse || !lane ? event->globalPos() : mapToGlobal(rectOf(*lane).bottomLeft() + QPoint(24, 0)));
}

} // namespace walkerscope::ui
