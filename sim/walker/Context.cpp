#include "sim/walker/Context.h"

#include "protocol/model/Limits.h"

#include <fmt/format.h>

namespace walkerscope::sim {

EventId Context::note(std::string kind, EventId cause, Values values) const
{
    // Not left to the writer, since a few thousand beams among many walkers would fill the memory before that.
    if (m_journal->events.size() >= walkerscope::limits::listLength)
        throw BadFrame(fmt::format("in tick {}, the events of {} are over the limit of {}", now(), machine(),
                                   walkerscope::limits::listLength));
    EventId id{machine(), ++m_journal->counter};
    m_journal->events.push_back({id, now(), std::move(kind), m_walker, std::move(cause), std::move(values)});
    return id;
}

} // namespace walkerscope::sim
