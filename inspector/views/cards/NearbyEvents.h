#pragma once

#include "inspector/views/cards/Canvas.h"
#include "inspector/views/cards/InstrumentData.h"

namespace walkerscope::ui {

/// The few events of an entity that are nearest to the playhead. They are read again only when it passes one.
class NearbyEvents {
public:
    NearbyEvents(std::vector<EventKind> onServer, std::vector<EventKind> onEveryMachine = {})
        : m_onServer(std::move(onServer)), m_onEveryMachine(std::move(onEveryMachine))
    {
    }

    /// Returns, in order, up to `before` events until the playhead and up to `after` later ones.
    const std::vector<Event>& read(const InstrumentData& data, std::size_t before, std::size_t after);
    void forget() { m_holds = {}; }
    /// Draws the events as a list, in which a click goes to an event. `partOf` names what an event lights up.
    void drawList(Canvas& canvas, QRectF area, const InstrumentData& data,
                  const std::function<Highlight(const Event&)>& partOf);

private:
    std::vector<Event> nearest(const InstrumentData& data, std::size_t count, Direction direction) const;

    std::vector<EventKind> m_onServer;
    std::vector<EventKind> m_onEveryMachine;
    std::vector<Event> m_events;
    std::pair<std::size_t, std::size_t> m_counts;
    TickRange m_holds; ///< The playheads for which m_events is right.
};

/// Returns up to `most` of the entity's events of one kind, from the start of the range.
std::vector<Event> eventsIn(const InstrumentData& data, MachineId machine, const EventKind& kind, TickRange ticks,
                            std::size_t most);

} // namespace walkerscope::ui
