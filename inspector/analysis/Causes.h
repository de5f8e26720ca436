#pragma once

#include "recordings/store/Recording.h"

namespace walkerscope::analysis {

struct CauseChain {
    std::vector<Event> events; ///< First cause first.
    EventId lostCause;         ///< The first event's own cause, if the recording does not have it.
};

/// Follows the causes of an event across machines.
CauseChain causesOf(const Recording& recording, const Event& event);
/// The events that name this one as their cause, then those that name them, and so on; by tick.
/// It looks as far ahead as the longest timer of the rules, and stops at `limit` events.
std::vector<Event> effectsOf(const Recording& recording, const Event& event, std::size_t limit = 200);
/// Reads "c2:812". Throws Error.
EventId parseEventId(std::string_view text);

} // namespace walkerscope::analysis
