#pragma once

#include "protocol/model/Frame.h"

#include <deque>
#include <map>
#include <span>

namespace walkerscope::logs {

/// Links events to the server's by the rules of their entity's kind, in logs that do not state causes.
class CauseInference {
public:
    /// Remembers the latest few of the server's events that can be a cause.
    void noteServerEvent(const Event& event);
    /// Gives an event without a cause the one that fits, if any, and marks it as inferred.
    void infer(Event& event) const;

private:
    /// Recent server events, by entity and kind.
    std::map<std::pair<EntityId, std::string>, std::deque<Event>> m_recent;
};

} // namespace walkerscope::logs
