#pragma once

#include "protocol/model/CommonEvents.h"
#include "protocol/model/EventKind.h"
#include "sim/scripted/world/Copy.h"

namespace walkerscope::sim::scripted {

class Machine;

/// The events of one machine's present tick. While a script runs, exceeding the event limit throws Fault.
class EventLog {
public:
    explicit EventLog(Machine& machine) : m_machine(machine) {}

    /// The event's cause is that of the machine's activity. If `site` is given, the event has its file and line.
    EventId note(const EventKind& kind, EntityId entity, Values values, enforce::Site site = {});
    EventId noteAfter(EventId cause, const EventKind& kind, EntityId entity, Values values, enforce::Site site = {});
    /// Like note(), but skips an event that a frame event or repeating timer raises at one site in every tick.
    EventId noteRoutine(const EventKind& kind, EntityId entity, const std::function<Values()>& values,
                        enforce::Site site);
    /// Like noteRoutine(), with a streak that the caller keeps.
    EventId noteInStreak(Streak& streak, const EventKind& kind, EntityId entity, const std::function<Values()>& values,
                         enforce::Site site);
    /// Notes a run.incomplete event, once for each message.
    void noteIncomplete(const std::string& message);

    /// How many events the machine has had in the whole run.
    std::uint64_t count() const { return m_counter; }
    /// Returns the event, or null unless it belongs to this machine and tick.
    Event* find(const EventId& id);
    std::vector<Event> takeEvents() { return std::exchange(m_events, {}); }

private:
    Machine& m_machine;
    std::uint64_t m_counter = 0;
    std::vector<Event> m_events;
    std::set<std::string> m_incomplete;
    std::map<std::pair<const enforce::Script*, std::uint32_t>, Streak> m_streaks;
};

/// A text in an event is truncated to this length.
inline constexpr std::size_t longestEventText = 2000;

/// Formats values as a comma-separated list.
std::string listed(std::span<const enforce::ScriptValue> values);

} // namespace walkerscope::sim::scripted
