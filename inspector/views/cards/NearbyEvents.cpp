#include "inspector/views/cards/NearbyEvents.h"

#include "inspector/analysis/text/EventText.h"
#include "inspector/views/cards/Blocks.h"
#include "recordings/store/Queries.h"

namespace walkerscope::ui {
namespace {

/// One line of the list: an event, and those of its kind that follow it on that machine in the same tick.
struct ListedEvent {
    const Event* event;
    int count = 1;
    QStringList lines{};
    QString detail{};

    qreal height() const { return Canvas::lineHeight * static_cast<qreal>(lines.size()) + 3; }
};

std::vector<ListedEvent> groupEvents(const std::vector<Event>& events, const InstrumentData& data)
{
    std::vector<ListedEvent> rows;
    for (const Event& event : events) {
        const Event* last = rows.empty() ? nullptr : rows.back().event;
        if (last && last->tick == event.tick && last->kind == event.kind && last->id.machine == event.id.machine &&
            !data.isFaulty(event) && !data.isFaulty(*last))
            ++rows.back().count;
        else
            rows.push_back({&event});
    }
    return rows;
}

/// Returns the rows that fit: the fault or else the latest, with more before it than after it.
std::span<const ListedEvent> rowsInView(const std::vector<ListedEvent>& rows, const InstrumentData& data, qreal height)
{
    auto first = std::ranges::find_if(
        rows, [&](const ListedEvent& row) { return data.isFaulty(*row.event) && row.event->tick == data.playhead(); });
    if (first == rows.end()) {
        first = std::ranges::find_if(rows, [&](const ListedEvent& row) { return row.event->tick > data.playhead(); });
        first -= first == rows.begin() ? 0 : 1;
    }
    auto end = first;
    qreal used = 0;
    const auto takeLater = [&](std::ptrdiff_t most) {
        for (; most > 0 && end != rows.end() && used + end->height() <= height; --most)
            used += (end++)->height();
    };
    const auto takeEarlier = [&](qreal room) {
        while (first != rows.begin() && used + (first - 1)->height() <= room)
            used += (--first)->height();
    };
    takeLater(1);
    takeEarlier(height * 0.75);
    takeLater(std::ssize(rows));
    takeEarlier(height);
    return {first, end};
}

} // namespace

std::vector<Event> eventsIn(const InstrumentData& data, MachineId machine, const EventKind& kind, TickRange ticks,
                            std::size_t most)
{
    std::vector<Event> events;
    forEachEventOfKind(data.recording(), machine, data.entity(), kind, ticks, Direction::Forward,
                       [&](const Event& event) {
                           events.push_back(event);
                           return events.size() < most;
                       });
    return events;
}

std::vector<Event> NearbyEvents::nearest(const InstrumentData& data, std::size_t count, Direction direction) const
{
    const bool isBackward = direction == Direction::Backward;
    const auto orderOf = [&data](const Event& event) {
        return std::tuple(event.tick, data.recording().findMachine(event.id.machine), event.id.counter);
    };
    TickRange ticks = isBackward ? TickRange{0, data.playhead()} : TickRange{data.playhead() + 1, allTicks.last};
    std::vector<Event> events;
    const auto take = [&](MachineId machine, const EventKind& kind) {
        std::size_t wanted = count;
        forEachEventOfKind(data.recording(), machine, data.entity(), kind, ticks, direction, [&](const Event& event) {
            events.push_back(event);
            return --wanted > 0;
        });
        std::ranges::sort(events, {}, orderOf);
        if (events.size() < count)
            return;
        // Nothing further away than the events that are kept needs to be read.
        if (isBackward) {
            events.erase(events.begin(), events.end() - static_cast<std::ptrdiff_t>(count));
            ticks.first = events.front().tick;
        } else {
            events.resize(count);
            ticks.last = events.back().tick;
        }
    };
    for (const EventKind& kind : m_onServer)
        take(data.authority(), kind);
    for (const MachineId machine : data.machines()) {
        for (const EventKind& kind : m_onEveryMachine)
            take(machine, kind);
    }
    return events;
}

const std::vector<Event>& NearbyEvents::read(const InstrumentData& data, std::size_t before, std::size_t after)
{
    const std::pair counts(std::max<std::size_t>(before, 1), std::max<std::size_t>(after, 1));
    if (m_holds.contains(data.playhead()) && m_counts == counts)
        return m_events;
    m_counts = counts;
    m_events = nearest(data, counts.first, Direction::Backward);
    const std::vector<Event> later = nearest(data, counts.second, Direction::Forward);
    m_holds = {m_events.empty() ? 0 : m_events.back().tick, later.empty() ? allTicks.last : later.front().tick - 1};
    m_events.insert(m_events.end(), later.begin(), later.end());
    return m_events;
}

void NearbyEvents::drawList(Canvas& canvas, QRectF area, const InstrumentData& data,
                            const std::function<Highlight(const Event&)>& partOf)
{
    const Theme& theme = canvas.theme();
    const Session& session = data.session();
    const auto lineCount = static_cast<std::size_t>(std::max(0.0, area.height() / Canvas::lineHeight));
    // Events of one tick share a line, so a few more are read than there are lines.
    std::vector<ListedEvent> rows = groupEvents(read(data, lineCount + 6, lineCount), data);
    if (rows.empty()) {
        canvas.paragraph(area, qformat("None was recorded. They come from events such as {}.", m_onServer.front().name),
                         {theme.faint});
        return;
    }

    const qreal timeWidth = canvas.widthOf(session.timeOf(rows.back().event->tick), Theme::Font::SmallFigures) + 8;
    const bool hasNames = area.width() >= 330;
    const qreal machineWidth = hasNames ? widthOfMachines(canvas, session, data.machines()) : 0;
    const qreal textWidth = area.width() - timeWidth - machineWidth;
    for (ListedEvent& row : rows) {
        const analysis::EventText text = analysis::describe(*row.event, data.header());
        const QString machine = hasNames ? QString() : qs(row.event->id.machine) + ": ";
        const QString others = row.count > 1 ? qformat(", and {} more", row.count - 1) : QString();
        row.lines = canvas.wrapped(machine + qs(text.title) + others, textWidth);
        row.detail = row.count > 1 ? QString() : qs(text.detail);
    }
    for (const ListedEvent& row : rowsInView(rows, data, area.height())) {
        const Event& event = *row.event;
        QRectF own = takeTop(area, row.height());
        canvas.hotspot({own, row.detail, partOf(event), always(event.tick)});
        if (data.isFaulty(event))
            canvas.markFault(own.adjusted(-4, 0, 3, -1));
        takeTop(own, 1);
        QColor colour = event.tick > data.playhead() ? theme.faint : theme.text;
        if (data.isFaulty(event) || analysis::isSetback(event))
            colour = theme.warning;
        QRectF lead = takeLeft(own, timeWidth + machineWidth);
        lead.setHeight(Canvas::lineHeight);
        canvas.text(takeLeft(lead, timeWidth), session.timeOf(event.tick), {theme.muted, Theme::Font::SmallFigures});
        if (const auto machine = data.recording().findMachine(event.id.machine); machine && hasNames)
            drawMachine(canvas, lead, session, *machine, theme.muted);
        QRectF rest;
        for (const QString& line : row.lines) {
            rest = takeTop(own);
            takeLeft(rest, canvas.text(rest, line, {colour}) + 10);
        }
        canvas.label(rest, row.detail, {theme.faint});
    }
}

} // namespace walkerscope::ui
