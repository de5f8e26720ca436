#include "inspector/views/timeline/Timeline.h"

#include "inspector/model/style/Hover.h"
#include "inspector/views/controls/ContextMenu.h"
#include "inspector/views/controls/OnScreen.h"
#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/timeline/Curves.h"
#include "inspector/views/timeline/LanePainter.h"
#include "inspector/views/timeline/PlotEdits.h"
#include "inspector/views/timeline/RulerAndLabels.h"

#include <QMouseEvent>
#include <QScrollBar>

#include <ranges>

namespace walkerscope::ui {
namespace {

constexpr int scrollBarWidth = 12;

/// Returns the tool tip at a point. `lane` is the lane whose label is there, or null.
QString timelineToolTip(const Lane* lane, QPoint point)
{
    if (lane && lane->isCurves()) {
        QString text = lane->name;
        if (lane->field && !lane->field->description.empty())
            text += qs(": " + lane->field->description);
        return plainToolTip(text + "\nDrag it onto another plot to share an axis, or drag its lower edge to resize it. "
                                   "Double-click to fill the window.");
    }
    if (lane && lane->field)
        return plainToolTip(qformat("{}: {}", lane->field->name, lane->field->description));
    if (rulerUnitRect.contains(point))
        return "Click to switch between time and ticks";
    return point.y() < headHeight ? "Drag to scrub, Shift+drag for a range, Ctrl+wheel to zoom" : "";
}

/// Returns the part of the timeline that shows a playhead at the tick: the head, the readouts and the line.
QRegion playheadRegion(const TimeScale& scale, Tick tick, QSize size)
{
    const int x = scale.visible().contains(tick) ? qRound(scale.middleOf(tick)) : 0;
    return QRegion(0, 0, size.width(), headHeight) + QRect(0, 0, labelWidth, size.height()) +
           QRect(x - 3, 0, 6, size.height());
}

} // namespace

Timeline::Timeline(Session& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_scrollBar(new QScrollBar(this))
{
    setObjectName("timeline");
    setAccessibleName("Timeline");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    setAcceptDrops(true);
    setFocusPolicy(Qt::StrongFocus);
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
    connect(&session, &Session::instrumentWanted, this, &Timeline::openInstrument);
    onChangeWhileShown(session, Session::Playhead, *this, [this] {
        TimeScale scale = m_scale;
        const Tick before = std::exchange(m_revealedTick, m_session.playhead());
        if (m_drag == Drag::None && before != m_session.playhead())
            scale.reveal(m_session.playhead());
        setScale(scale);
        const bool hovers = m_pointer && m_drag == Drag::None;
        update(hovers
                   ? rect()
                   : playheadRegion(m_scale, before, size()) + playheadRegion(m_scale, m_session.playhead(), size()));
    });
    addCommand(*this, "rulerTicks", "Switch the ruler between time and ticks", [this] { toggleRulerTicks(m_session); });
}

void Timeline::setContent(Content content)
{
    m_content = content;
    setAccessibleName(content == Content::Plots ? "Plots" : "Timeline");
    // The palette has this command from the timeline with the lanes.
    for (QAction* command : actions())
        command->setVisible(content != Content::Plots);
    layOut();
}

void Timeline::openInstrument(const std::string& instrument)
{
    if (m_content == Content::Plots)
        return;
    openOnly(instrument, m_toggled);
    // An instrument that a game declares has a lane for each row.
    for (const std::string& field :
         m_session.focusedFinding() ? m_session.focusedFinding()->fields : std::vector<std::string>())
        m_toggled.insert(keyOfSelected(fmt::format("{} {}", instrument, field)));
    layOut();
    revealOpenLanes();
}

void Timeline::revealOpenLanes()
{
    const auto isOpened = [this](const Lane& lane) {
        return lane.entity == m_session.entity() && lane.plot < 0 &&
               (lane.ofOneMachine || (lane.open && lane.kind != Lane::Entity));
    };
    // From the last row up, so that the first stays in view if not all fit.
    for (const Lane& lane : m_lanes | std::views::reverse) {
        if (isOpened(lane))
            scrollTo(lane);
    }
    if (const auto faulty = std::ranges::find(m_lanes, true, &Lane::isFaulty); faulty != m_lanes.end())
        scrollTo(*faulty);
}

void Timeline::followFocus()
{
    const auto& finding = m_session.focusedFinding();
    m_faultTicks = finding ? TickRange{finding->tick, m_session.fault()->replayTicks().last} : TickRange();
    if (!finding)
        return;
    // A lane that was opened for another finding would be tinted as if it showed this one.
    closeInstrumentLanes(m_toggled);
    // The finding's entity is selected just after it is focused.
    QMetaObject::invokeMethod(this, &Timeline::revealOpenLanes, Qt::QueuedConnection);
}

TickRange Timeline::wholeRun() const
{
    TickRange ticks = m_session.recording().ticks();
    for (const TickRange gap : m_session.recording().gaps())
        ticks = ticks.united(gap);
    if (m_session.isGrowing() || ticks.empty()) {
        // Grow in large steps, so that the lanes stay still most of the time.
        Tick room = 15 * Tick{m_session.header().tickRate};
        while (room < ticks.length() + m_session.header().tickRate)
            room += room / 2;
        ticks.last = ticks.first + room - 1;
    }
    return ticks;
}

void Timeline::react(int aspects)
{
    if (aspects == Session::Playhead)
        return;
    if ((aspects & Session::Focus) != 0)
        followFocus();
    if ((aspects & Session::NewRecording) != 0) {
        m_showsAll = true;
        m_plotCount = m_session.view().plots.size();
    }
    const bool awaitsField = std::ranges::any_of(m_lanes, [](const Lane& lane) { return !lane.mistake.isEmpty(); });
    if ((aspects & (Session::Selection | Session::Plots | Session::Marks | Session::Findings | Session::Focus |
                    (awaitsField ? Session::Growth : 0))) != 0)
        layOut();
    if ((aspects & Session::Growth) != 0 && !m_growthDelay.isActive())
        m_growthDelay.start();
    setScale(m_scale);
}

void Timeline::layOut()
{
    m_lanes = layOutLanes(m_session, m_toggled);
    if (m_onlyPlot)
        std::erase_if(m_lanes, [this](const Lane& lane) { return lane.plot != m_onlyPlot || !lane.isCurves(); });
    if (m_onlyPlot || m_content == Content::Plots)
        keepOnlyPlots(m_lanes, height() - headHeight);
    else if (m_content == Content::Lanes)
        std::erase_if(m_lanes, [](const Lane& lane) { return lane.kind == Lane::Plot; });
    stackLanes(m_lanes);
    const int room = scrollArea().height();
    m_scrollBar->setGeometry(width() - scrollBarWidth, scrollArea().top(), scrollBarWidth, room);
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
    if (lane.kind == Lane::Findings)
        return;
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

void Timeline::showOnlyPlot(int index)
{
    m_onlyPlot = index;
    layOut();
}

QRect Timeline::scrollArea() const
{
    return rect().adjusted(0, headHeight - (m_lanes.empty() ? 0 : m_lanes.front().top), 0, 0);
}

QRect Timeline::rectOf(const Lane& lane) const
{
    return {0, scrollArea().top() + lane.top - (lane.kind == Lane::Findings ? 0 : m_scrollBar->value()), width(),
            lane.height};
}

QRect Timeline::visibleRectOf(const Lane& lane) const
{
    return lane.kind == Lane::Findings ? rectOf(lane) : rectOf(lane).intersected(scrollArea());
}

const Lane* Timeline::laneAt(QPointF point) const
{
    const QPoint pixel(qFloor(point.x()), qFloor(point.y()));
    const auto lane = std::ranges::find_if(m_lanes, [&](const Lane& at) { return visibleRectOf(at).contains(pixel); });
    return lane == m_lanes.end() ? nullptr : &*lane;
}

const Lane* Timeline::currentLane() const
{
    return m_lanes.empty() ? nullptr : &m_lanes[std::min<std::size_t>(m_currentLane, m_lanes.size() - 1)];
}

QString Timeline::hint() const
{
    if (m_content != Content::Plots || !m_lanes.empty())
        return {};
    return "No plots yet. Double-click a field in State, or drag it here. Ctrl+F plots any expression.";
}

void Timeline::paintLanes(const TimeScale& overview)
{
    const Theme& theme = Theme::current();
    m_painted = QPixmap(size() * devicePixelRatio());
    m_painted.setDevicePixelRatio(devicePixelRatio());
    m_painted.fill(theme.window);
    QPainter painter(&m_painted);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF plotArea(m_scale.left, 0, m_scale.width, height());
    painter.setClipRect(plotArea);
    paintOverview(painter, m_session, m_scale, overview);
    if (const TickRange ticks = m_faultTicks.intersected(m_scale.visible()); !ticks.empty())
        painter.fillRect(
            QRectF(QPointF(m_scale.xOf(ticks.first), headHeight), QPointF(m_scale.xOf(ticks.last + 1), height())),
            withAlpha(theme.error, 0.08F));
    paintRuler(painter, m_session, m_scale, m_lanes.empty() ? headHeight / 2 : height());
    for (const Lane& lane : m_lanes) {
        const QRect shown = visibleRectOf(lane);
        if (shown.isEmpty())
            continue;
        const QRectF row = rectOf(lane);
        painter.setClipRect(shown);
        if (lane.isFaulty)
            painter.fillRect(row, withAlpha(theme.warning, 0.18F));
        paintLaneLabel(painter, m_session, lane, rectOf(lane));
        painter.setClipRect(plotArea.intersected(shown));
        LanePainter(painter, m_session, m_scale).paint(lane, {m_scale.left, row.top(), m_scale.width, row.height()});
    }
    painter.setClipping(false);
    painter.fillRect(labelWidth - 1, 0, 1, m_lanes.empty() ? headHeight : height(), theme.line);
    painter.fillRect(0, scrollArea().top() - 1, width(), 1, theme.line);
    painter.setPen(theme.muted);
    painter.setFont(Theme::font(Theme::Font::Body));
    painter.drawText(scrollArea().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, hint());
}

void Timeline::paintEvent(QPaintEvent*)
{
    const TickRange whole = wholeRun();
    const TimeScale overview{static_cast<double>(whole.first), static_cast<double>(whole.length()), m_scale.left,
                             m_scale.width};
    if (m_painted.isNull() || m_painted.devicePixelRatio() != devicePixelRatio())
        paintLanes(overview);
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_painted);
    if (showsFocus(*this))
        paintFocusRing(painter, currentLane() && !visibleRectOf(*currentLane()).isEmpty()
                                    ? visibleRectOf(*currentLane())
                                    : rect());
    if (m_session.machine() < 0)
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRectF(overview.middleOf(m_session.playhead()) - 1, 1, 2, overviewHeight - 1),
                     Theme::current().text);
    paintPlayhead(painter, m_session, m_scale, m_lanes.empty() ? overviewHeight : height());
    paintOverLanes(painter);
}

void Timeline::paintOverLanes(QPainter& painter)
{
    const Theme& theme = Theme::current();
    painter.setClipRect(scrollArea());
    for (const Lane& lane : m_lanes) {
        if (rectOf(lane).intersects(scrollArea()))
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
        setToolTip(timelineToolTip(lane, point));
    }
    return QWidget::event(event);
}

void Timeline::resizeEvent(QResizeEvent*)
{
    layOut();
    setScale(m_scale);
}

} // namespace walkerscope::ui
