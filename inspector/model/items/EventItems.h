#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/items/RowList.h"
#include "inspector/model/jobs/Worker.h"

#include <QTimer>

namespace walkerscope::ui {

/// Returns the list row for an event, in its machine's colour.
Row rowOf(const Session& session, const Event& event);

struct EventFilter {
    QString text;
    std::string kind; ///< Empty for all event kinds.
    /// Empty for all entities.
    std::string entity;
    /// Empty for all machines.
    std::string machine;

    bool operator==(const EventFilter&) const = default;
};

/// The table of events that pass a filter. For a long recording it holds only the events nearest the playhead, and
/// reloads as the playhead moves.
class EventItems : public QAbstractTableModel {
public:
    enum Column { TimeColumn, MachineColumn, TitleColumn, EntityColumn, DetailColumn, ColumnCount };

    static constexpr std::size_t mostEachWay = 1500;

    explicit EventItems(Session& session);

    void setFilter(const EventFilter& filter);
    /// Sets whether the list is visible. A hidden list reads no events.
    void setWatched(bool watched);
    Worker& worker() { return m_worker; }
    /// Whether the recording has more matching events than are listed.
    bool isPartial() const { return m_covered != allTicks; }
    /// Returns the last row at or before the playhead; -1 for none.
    int rowAtPlayhead() const;
    /// Returns the focused event's row; -1 if it is not listed.
    int focusedRow() const;
    const Event& eventAt(int row) const { return m_events[row]; }
    bool isFiltered() const { return m_filter != EventFilter(); }
    /// Reads the events again if the playhead has left the listed ticks.
    void followPlayhead();

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    /// The first column's accessible text is that of the whole row.
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void react(int aspects);
    void read();
    void readSoon();
    void setEvents(std::vector<Event> events);
    QString textAt(int row, int column) const;

    Session& m_session;
    EventFilter m_filter;
    bool m_watched = false;
    bool m_outdated = true;
    std::vector<Event> m_events;
    TickRange m_covered = allTicks;
    QTimer m_delay;
    Worker m_worker{m_session.activity()};
};

} // namespace walkerscope::ui
