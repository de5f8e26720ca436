#include "inspector/model/items/EventItems.h"

#include "inspector/analysis/text/EventText.h"
#include "protocol/model/LogKeys.h"
#include "recordings/store/Queries.h"

namespace walkerscope::ui {
namespace {

bool passes(const Event& event, const EventFilter& filter, const Recording& recording)
{
    if ((filter.kind.empty() ? analysis::isHiddenByDefault(event.kind) : event.kind != filter.kind) ||
        (!filter.entity.empty() && recording.entityName(event.entity) != filter.entity))
        return false;
    if (filter.text.isEmpty())
        return true;
    const analysis::EventText text = analysis::describe(event, recording.header());
    const QString all = qformat("{} {} {} {} {}", event.id.text(), event.kind, recording.entityName(event.entity),
                                text.title, text.detail);
    return std::ranges::all_of(filter.text.split(' ', Qt::SkipEmptyParts),
                               [&](const QString& word) { return all.contains(word, Qt::CaseInsensitive); });
}

/// Returns the matching events nearest to the tick, and the range of ticks in which none was left out.
std::pair<std::vector<Event>, TickRange> readAround(const Recording& recording, const EventFilter& filter, Tick tick,
                                                    const Progress& progress)
{
    std::vector<Event> events;
    TickRange covered = allTicks;
    for (const Direction direction : {Direction::Backward, Direction::Forward}) {
        const bool forward = direction == Direction::Forward;
        std::vector<Event> side;
        for (const MachineId machine : recording.machineOrder()) {
            if (!filter.machine.empty() && recording.machines()[machine].name != filter.machine)
                continue;
            std::size_t count = 0;
            forEachEvent(recording, machine,
                         forward ? TickRange{tick + 1, covered.last} : TickRange{covered.first, tick}, direction,
                         [&](const Event& event) {
                             progress.report(event.tick, recording.ticks());
                             if (!passes(event, filter, recording))
                                 return true;
                             ++count;
                             // List either all events of a tick or none of them.
                             if (count > EventItems::mostEachWay / recording.machines().size() && count > 1 &&
                                 event.tick != side.back().tick) {
                                 if (forward)
                                     covered.last = event.tick - 1;
                                 else
                                     covered.first = event.tick + 1;
                                 return false;
                             }
                             side.push_back(event);
                             return true;
                         });
        }
        std::ranges::copy_if(side, std::back_inserter(events),
                             [&](const Event& event) { return covered.contains(event.tick); });
    }
    std::map<std::string, std::size_t> machineIndices;
    for (const MachineId machine : recording.machineOrder())
        machineIndices.emplace(recording.machines()[machine].name, machineIndices.size());
    const auto order = [&](const Event& event) {
        return std::tuple(event.tick, machineIndices[event.id.machine], event.id.counter);
    };
    std::ranges::sort(events, {}, order);
    return {std::move(events), covered};
}

} // namespace

Row rowOf(const Session& session, const Event& event)
{
    const analysis::EventText text = analysis::describe(event, session.header());
    const auto machine = session.recording().findMachine(event.id.machine);
    QStringList parts{qs(event.id.machine), qs(session.recording().entityName(event.entity)), qs(text.detail)};
    if (event.values.find(logKeys::line))
        parts.append(qformat("{}, line {}", event.values.text(logKeys::file), event.values.text(logKeys::line)));
    parts.removeAll(QString());
    return {qs(text.title),
            session.timeOf(event.tick),
            parts.join(" · "),
            Row::Dot,
            machine ? session.colours().ofMachine(*machine) : Theme::current().faint,
            analysis::isSetback(event) ? Row::Trouble : Row::Plain};
}

EventItems::EventItems(Session& session) : m_session(session)
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(400);
    connect(&m_delay, &QTimer::timeout, this, [this] { m_worker.isBusy() ? m_delay.start() : read(); });
    connect(&session, &Session::changed, this, &EventItems::react);
}

void EventItems::react(int aspects)
{
    if ((aspects & (Session::NewRecording | Session::Looks)) != 0) {
        m_events.clear();
        m_eventRows.clear();
        m_worker.cancel();
        read();
    } else if (((aspects & Session::Growth) != 0 && m_covered.last == maxTick) ||
               !m_covered.contains(m_session.playhead())) {
        m_outdated = true;
        if (m_watched && !m_delay.isActive())
            m_delay.start();
    }
    if ((aspects & Session::Focus) != 0)
        refresh();
}

void EventItems::setFilter(const EventFilter& filter)
{
    if (std::exchange(m_filter, filter) != filter)
        read();
}

void EventItems::setWatched(bool watched)
{
    m_watched = watched;
    if (m_outdated)
        read();
}

void EventItems::read()
{
    m_outdated = !m_watched;
    if (m_outdated)
        return;
    const std::shared_ptr<const Recording> recording = m_session.recording().twin();
    m_worker.start(
        "Listing events", [this, recording, filter = m_filter, tick = m_session.playhead()](const Progress& progress) {
            return [this, found = readAround(*recording, filter, tick, progress)] {
                // In a growing run, only the new events need to be formatted.
                m_eventRows.resize(std::ranges::mismatch(m_events, found.first, {}, &Event::id, &Event::id).in1 -
                                   m_events.begin());
                std::tie(m_events, m_covered) = found;
                while (m_eventRows.size() < m_events.size())
                    m_eventRows.push_back(rowOf(m_session, m_events[m_eventRows.size()]));
                refresh();
            };
        });
}

void EventItems::refresh()
{
    std::vector<Row> rows = m_eventRows;
    if (const auto& focus = m_session.focusedEvent()) {
        if (const auto event = std::ranges::find(m_events, focus->id, &Event::id); event != m_events.end())
            rows[event - m_events.begin()].current = true;
    }
    setRows(std::move(rows));
}

int EventItems::rowAtPlayhead() const
{
    return static_cast<int>(std::ranges::upper_bound(m_events, m_session.playhead(), {}, &Event::tick) -
                            m_events.begin()) -
           1;
}

void EventItems::choose(int row)
{
    m_session.focusOn(m_events[row]);
}

} // namespace walkerscope::ui
