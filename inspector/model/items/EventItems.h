#pragma once

#include "inspector/model/Session.h"
#include "inspector/model/Worker.h"
#include "inspector/model/items/RowList.h"

#include <QTimer>

namespace walkerscope::ui {

/// An event as a row, with its machine's colour.
Row rowOf(const Session& session, const Event& event);

struct EventFilter {
    QString text;
    std::string kind; ///< Empty for all, like the next two.
    std::string entity;
    std::string machine;

    bool operator==(const EventFilter&) const = default;
};

/// The events that pass a filter. Of a long recording it holds those nearest the playhead, and moves on with it.
class EventItems : public RowList {
public:
    static constexpr std::size_t mostEachWay = 1500;

    explicit EventItems(Session& session);

    void setFilter(const EventFilter& filter);
    /// It reads nothing while nobody looks.
    void setWatched(bool watched);
    Worker& worker() { return m_worker; }
    /// Whether the recording has more such events than are listed.
    bool isPartial() const { return m_covered != allTicks; }
    /// The last row at or before the playhead; -1 for none.
    int rowAtPlayhead() const;
    void choose(int row) override;

private:
    void react(int aspects);
    void read();
    void refresh();

    Session& m_session;
    EventFilter m_filter;
    bool m_watched = false;
    bool m_outdated = true;
    std::vector<Event> m_events;
    std::vector<Row> m_told; ///< Like the events, with none of them current.
    TickRange m_covered = allTicks;
    QTimer m_delay;
    Worker m_worker;
};

} // namespace walkerscope::ui
