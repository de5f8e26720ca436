#include "inspector/views/panels/NetworkPanel.h"

#include "inspector/analysis/text/EventText.h"
#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/MachineFolding.h"
#include "inspector/model/style/Axis.h"
#include "inspector/model/style/Hover.h"
#include "inspector/views/controls/ContextMenu.h"
#include "inspector/views/controls/PanelControls.h"

#include <QMouseEvent>
#include <QPainter>
#include <QRegularExpression>
#include <QVector2D>

#include <cmath>

namespace walkerscope::ui {

namespace {

constexpr qreal chartTop = 24;
constexpr qreal timesWidth = 54;
constexpr std::size_t mostTransfers = 3000;

qreal distanceTo(const QLineF& line, QPointF point)
{
    const QPointF along = line.p2() - line.p1();
    const qreal share = std::clamp(
        QPointF::dotProduct(point - line.p1(), along) / std::max(QPointF::dotProduct(along, along), 1.0), 0.0, 1.0);
    return QLineF(line.pointAt(share), point).length();
}

} // namespace

NetworkPanel::NetworkPanel(Session& session) : m_session(session)
{
    setObjectName("networkChart");
    setAccessibleName("Network");
    setMouseTracking(true);
    setMinimumHeight(120);
    setFocusPolicy(Qt::StrongFocus);
    addCommand(*this, "nextPacket", "Next packet", [this] { goToPacket(Direction::Forward); });
    addCommand(*this, "previousPacket", "Previous packet", [this] { goToPacket(Direction::Backward); });
    addCommand(*this, "networkZoomIn", "Zoom the network in", [this] { zoom(0.5); });
    addCommand(*this, "networkZoomOut", "Zoom the network out", [this] { zoom(2); });
    session.onChange(Session::NewRecording | Session::Growth | Session::Selection, this, [this] { m_readTicks = {}; });
    session.onChange(Session::Playhead | Session::Growth | Session::Selection | Session::Focus, this,
                     [this] { update(); });
}

std::vector<MachineId> NetworkPanel::machines() const
{
    const auto room = static_cast<std::size_t>(std::max(3.0, (width() - timesWidth) / 80));
    std::vector<MachineId> shown = m_session.recording().machineOrder();
    const auto server = m_session.recording().server();
    const std::set<MachineId> differing =
        shown.size() > fewMachines ? differingMachines(m_session) : std::set<MachineId>();
    std::ranges::stable_partition(shown, [&](MachineId machine) { return differing.contains(machine); });
    std::ranges::stable_partition(
        shown, [&](MachineId machine) { return machine == server || machine == m_session.machine(); });
    shown.resize(std::min(shown.size(), room));
    // Sort by name, so that selecting another machine does not change the order when all of them fit.
    std::ranges::sort(shown, {},
                      [&](MachineId machine) { return std::pair(machine != server, m_session.nameOf(machine)); });
    if (server && shown.size() > 2)
        std::swap(shown[0], shown[1]);
    return shown;
}

qreal NetworkPanel::xOf(const std::vector<MachineId>& machines, MachineId machine) const
{
    const auto index = static_cast<qreal>(std::ranges::find(machines, machine) - machines.begin());
    return std::round(timesWidth + 8 +
                      (width() - timesWidth - 30) * index /
                          std::max<qreal>(1, static_cast<qreal>(machines.size()) - 1)) +
           0.5;
}

qreal NetworkPanel::yOf(Tick tick) const
{
    const double seconds = static_cast<double>(tick - m_session.playhead()) / m_session.header().tickRate;
    return chartTop + (height() - chartTop) * (0.6 + seconds / m_secondsInView);
}

Tick NetworkPanel::tickAt(qreal y) const
{
    return m_session.playhead() +
           std::llround(((y - chartTop) / (height() - chartTop) - 0.6) * m_secondsInView * m_session.header().tickRate);
}

std::vector<NetworkPanel::Arrow> NetworkPanel::arrows()
{
    const std::vector<MachineId> shown = machines();
    const TickRange ticks{tickAt(chartTop), tickAt(height())};
    if (m_readTicks.empty() || m_readTicks.intersected(ticks) != ticks) {
        m_readTicks = {ticks.first - ticks.length() / 4, ticks.last + ticks.length() / 2};
        m_transfers = analysis::transfersIn(m_session.recording(), shown, m_readTicks, mostTransfers);
    }
    std::vector<Arrow> arrows;
    for (const analysis::Transfer& transfer : m_transfers) {
        if (!ticks.overlaps({std::min(transfer.sent, transfer.arrived), std::max(transfer.sent, transfer.arrived)}) ||
            std::ranges::count(shown, transfer.from) + std::ranges::count(shown, transfer.to) < 2)
            continue;
        Arrow& arrow = arrows.emplace_back(Arrow{
            transfer, {xOf(shown, transfer.from), yOf(transfer.sent), xOf(shown, transfer.to), yOf(transfer.arrived)}});
        if (const analysis::Channel* channel = transfer.lostOn) {
            // A lost packet's line stops early. A reliable packet's line is longer, so that the two do not overlap.
            const bool isReliable = channel->name == analysis::channels::messages.name ||
                                    channel->name == analysis::channels::requests.name;
            arrow.line.setP2(arrow.line.pointAt(isReliable ? 0.4 : 0.2));
            arrow.title = qs(analysis::counted(transfer.lostCount, channel->packet) + " lost");
        } else {
            std::vector<Event>& events = arrow.transfer.events;
            if (const auto own = std::ranges::find(events, m_session.entity(), &Event::entity); own != events.end())
                std::iter_swap(events.begin(), own);
            arrow.title = qs(analysis::describe(events.front(), m_session.header()).title)
                              .remove(QRegularExpression("^Received (an? |the )?"));
        }
    }
    return arrows;
}

std::optional<NetworkPanel::Arrow> NetworkPanel::arrowAt(QPointF point)
{
    const std::vector<Arrow> all = arrows();
    const auto nearest =
        std::ranges::min_element(all, {}, [point](const Arrow& arrow) { return distanceTo(arrow.line, point); });
    return nearest != all.end() && distanceTo(nearest->line, point) <= 7 ? std::optional(*nearest) : std::nullopt;
}

QStringList NetworkPanel::describe(const Arrow& arrow) const
{
    const analysis::Transfer& transfer = arrow.transfer;
    QStringList lines{m_session.nameOf(transfer.from) + " → " + m_session.nameOf(transfer.to) + " at " +
                      m_session.timeOf(transfer.sent)};
    if (transfer.lostOn)
        return lines << arrow.title;
    lines[0] += ", " + qs(analysis::delay(transfer.arrived - transfer.sent, m_session.header().tickRate));
    if (const auto cause = m_session.recording().event(transfer.events.front().cause))
        lines << qs(analysis::reasonForDelay(m_session.recording(), *cause, transfer.events.front()));
    lines.removeAll(QString());
    for (const Event& event : std::span(transfer.events).first(std::min<std::size_t>(transfer.events.size(), 8)))
        lines << qs(m_session.recording().entityName(event.entity) + ' ' +
                    analysis::describe(event, m_session.header()).title)
                     .trimmed();
    return lines;
}

void NetworkPanel::paintTimes(QPainter& painter) const
{
    const Theme& theme = Theme::current();
    const int rate = m_session.header().tickRate;
    const auto secondsAt = [&](qreal y) { return static_cast<double>(tickAt(y)) / rate; };
    const Axis axis = Axis::over(secondsAt(chartTop), secondsAt(height()), std::max(3.0, height() / 50.0));
    for (const double seconds : axis.ticks) {
        const Tick tick = std::llround(seconds * rate);
        if (tick < 0)
            continue;
        painter.fillRect(QRectF(timesWidth, std::round(yOf(tick)), width(), 1), withAlpha(theme.line, 0.5F));
        painter.setPen(theme.faint);
        painter.drawText(QRectF(0, yOf(tick) - 8, timesWidth - 3, 16), Qt::AlignRight | Qt::AlignVCenter,
                         m_session.timeOf(tick, std::min(axis.decimals, 2)));
    }
    painter.fillRect(QRectF(timesWidth, std::round(yOf(m_session.playhead())), width(), 1.5), theme.accent);
}

void NetworkPanel::paintArrows(QPainter& painter, const std::vector<Arrow>& arrows) const
{
    const Theme& theme = Theme::current();
    std::vector<const Arrow*> titled;
    for (const Arrow& arrow : arrows) {
        const QLineF& line = arrow.line;
        if (arrow.transfer.lostOn) {
            painter.setPen(QPen(withAlpha(theme.warning, 0.35F), 1));
            painter.drawLine(line);
            painter.setPen(QPen(theme.warning, 1.2));
            for (const qreal slope : {-2.5, 2.5})
                painter.drawLine(QLineF(-2.5, -slope, 2.5, slope).translated(line.p2()));
            continue;
        }
        const QColor colour = isFocused(arrow) ? theme.accent : m_session.colours().ofMachine(arrow.transfer.from);
        const QPointF back = (QVector2D(line.p1() - line.p2()).normalized() * 8).toPointF();
        const QPointF side(back.y() * 0.35, -back.x() * 0.35);
        painter.setPen(QPen(colour, isFocused(arrow) ? 2.2 : 1.1));
        painter.drawLine(line);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawPolygon(QPolygonF({line.p2(), line.p2() + back + side, line.p2() + back - side}));
        titled.push_back(&arrow);
    }
    // Where titles would overlap, keep the focused event's title first, then the selected entity's titles.
    std::ranges::stable_sort(titled, {}, [&](const Arrow* arrow) {
        return std::pair(!isFocused(*arrow), arrow->transfer.events.front().entity != m_session.entity());
    });
    QRegion taken;
    for (const Arrow* arrow : titled) {
        const std::size_t more = arrow->transfer.events.size() - 1;
        const QString text =
            painter.fontMetrics().elidedText(arrow->title + (more > 0 ? qformat(" +{}", more) : ""), Qt::ElideMiddle,
                                             static_cast<int>(std::abs(arrow->line.dx())) - 8);
        QRect box(0, 0, painter.fontMetrics().horizontalAdvance(text) + 5, 13);
        box.moveCenter(QPoint(qRound(arrow->line.center().x()),
                              qRound(std::clamp(arrow->line.center().y() - 9, chartTop + 8, height() - 8.0))));
        if (taken.intersects(box))
            continue;
        taken += box;
        painter.fillRect(box, withAlpha(theme.window, 0.8F));
        painter.setPen(isFocused(*arrow) ? theme.accent : theme.text);
        painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, text);
    }
}

void NetworkPanel::paintEvent(QPaintEvent*)
{
    const Theme& theme = Theme::current();
    const std::vector<MachineId> shown = machines();
    const std::vector<Arrow> all = arrows();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(Theme::font(Theme::Font::SmallStrong));
    for (const MachineId machine : shown) {
        const qreal x = xOf(shown, machine);
        const QString name = painter.fontMetrics().elidedText(m_session.nameOf(machine), Qt::ElideRight, 76);
        const qreal half = painter.fontMetrics().horizontalAdvance(name) / 2.0;
        painter.setPen(m_session.colours().ofMachine(machine));
        painter.drawText(QPointF(std::min(x - half, width() - 2 * half - 3), chartTop - 8), name);
        painter.fillRect(QRectF(x - 1, chartTop, 2, height()), withAlpha(m_session.colours().ofMachine(machine), 0.4F));
    }
    painter.setFont(Theme::font(Theme::Font::Small));
    painter.setClipRect(QRectF(0, chartTop, width(), height()));
    if (!shown.empty())
        paintTimes(painter);
    paintArrows(painter, all);
    if (all.empty() || m_transfers.size() >= mostTransfers) {
        painter.setPen(theme.faint);
        painter.drawText(QRectF(rect()).adjusted(timesWidth + 16, chartTop + 8, -28, 0),
                         Qt::AlignHCenter | Qt::TextWordWrap,
                         all.empty() ? "No event here was caused by another machine, and no packet loss is recorded."
                                     : "Too many packets to draw; zoom in with Ctrl+wheel.");
    }
    painter.setClipping(false);
    if (showsFocus(*this))
        paintFocusRing(painter, rect());
    if (const auto arrow = m_pointer ? arrowAt(*m_pointer) : std::nullopt) {
        paintHover(painter, theme, *m_pointer, describe(*arrow), rect());
        setAccessibleDescription(describe(*arrow).join('\n'));
    }
}

void NetworkPanel::mousePressEvent(QMouseEvent* event)
{
    const std::vector<MachineId> shown = machines();
    if (event->button() != Qt::LeftButton || shown.empty())
        return;
    m_pointer.reset();
    const auto arrow = arrowAt(event->position());
    if (event->position().y() < chartTop)
        m_session.selectMachine(machineNear(event->position().x()));
    else if (arrow && !arrow->transfer.lostOn)
        m_session.focusOn(arrow->transfer.events.front());
    else
        m_session.seek(arrow ? arrow->transfer.sent : tickAt(event->position().y()));
}

void NetworkPanel::mouseMoveEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    update();
}

void NetworkPanel::leaveEvent(QEvent*)
{
    m_pointer.reset();
    update();
}

void NetworkPanel::wheelEvent(QWheelEvent* event)
{
    const double turns = event->angleDelta().y() / 120.0;
    if (event->modifiers().testFlag(Qt::ControlModifier))
        zoom(std::pow(0.75, turns));
    else
        m_session.scrubTo(m_session.playhead() -
                          std::llround(turns * m_secondsInView / 8 * m_session.header().tickRate));
}

void NetworkPanel::zoom(double factor)
{
    m_secondsInView = std::clamp(m_secondsInView * factor, 0.2, 30.0);
    m_readTicks = {};
    update();
}

MachineId NetworkPanel::machineNear(qreal x) const
{
    const std::vector<MachineId> shown = machines();
    return shown.empty()
               ? -1
               : std::ranges::min(shown, {}, [&](MachineId machine) { return std::abs(xOf(shown, machine) - x); });
}

bool NetworkPanel::isFocused(const Arrow& arrow) const
{
    const auto& focus = m_session.focusedEvent();
    return focus && std::ranges::count(arrow.transfer.events, focus->id, &Event::id) > 0;
}

void NetworkPanel::goToPacket(Direction direction)
{
    const bool forward = direction == Direction::Forward;
    std::vector<Arrow> all = arrows();
    std::erase_if(all, [](const Arrow& arrow) { return arrow.transfer.events.empty(); });
    const auto arrivalOf = [](const Arrow& arrow) { return arrow.transfer.events.front().tick; };
    std::ranges::stable_sort(all, {}, arrivalOf);
    if (!forward)
        std::ranges::reverse(all);
    const Tick now = m_session.playhead();
    auto next =
        std::ranges::find_if(all, [&](const Arrow& arrow) { return isFocused(arrow) && arrivalOf(arrow) == now; });
    if (next != all.end())
        ++next;
    else
        next = std::ranges::find_if(
            all, [&](const Arrow& arrow) { return forward ? arrivalOf(arrow) >= now : arrivalOf(arrow) <= now; });
    if (next != all.end())
        m_session.focusOn(next->transfer.events.front());
    else
        m_session.scrubTo(tickAt(forward ? height() : chartTop));
}

void NetworkPanel::copyPackets()
{
    const std::vector<Arrow> all = arrows();
    const bool hasFocused = std::ranges::any_of(all, [this](const Arrow& arrow) { return isFocused(arrow); });
    QStringList lines;
    for (const Arrow& arrow : all) {
        if (!hasFocused || isFocused(arrow))
            lines.append(describe(arrow).join(" · "));
    }
    copyToClipboard(lines.join('\n'));
}

void NetworkPanel::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        copyPackets();
    else if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up)
        goToPacket(event->key() == Qt::Key_Down ? Direction::Forward : Direction::Backward);
    else
        QWidget::keyPressEvent(event);
}

void NetworkPanel::contextMenuEvent(QContextMenuEvent* event)
{
    if (m_session.machine() < 0)
        return;
    const QPointF point = event->pos();
    Clicked clicked{.machine = machineNear(point.x())};
    if (event->reason() != QContextMenuEvent::Mouse)
        clicked = {.event = m_session.focusedEvent(), .machine = m_session.machine()};
    else if (const auto arrow = arrowAt(point); arrow && !arrow->transfer.events.empty())
        clicked.event = arrow->transfer.events.front();
    else if (point.y() >= chartTop)
        clicked.tick = m_session.recording().ticks().clamp(tickAt(point.y()));
    openContextMenu(m_session, this, clicked, event->globalPos());
}

} // namespace walkerscope::ui
