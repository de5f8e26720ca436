#include "sim/walker/Context.h"

#include "protocol/model/Limits.h"

#include <fmt/format.h>

namespace walkerscope::sim {

EventId Context::note(const EventKind& kind, EventId cause, Values values) const
{
    // Checked here and not only in the writer: a few thousand beams among many walkers would exhaust memory first.
    if (m_log->events.size() >= walkerscope::limits::listLength)
        throw BadFrame(fmt::format("in tick {}, the events of {} are over the limit of {}", now(), machine(),
                                   walkerscope::limits::listLength));
    EventId id{machine(), ++m_log->counter};
    m_log->events.push_back({id, now(), std::string(kind.name), m_walker, std::move(cause), std::move(values)});
    return id;
}

} // namespace walkerscope::sim
