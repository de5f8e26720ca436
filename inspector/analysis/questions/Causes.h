#pragma once

#include "inspector/analysis/checks/Finding.h"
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
/// When a value last changed.
struct LastChange {
    MachineId machine = 0;
    std::string field;
    Tick tick = 0;
    std::optional<Value> from; ///< None if it was unknown before.
    Value to;

    /// "heat became 84, from 83.5"
    std::string text() const;
};

/// What lies behind a finding that no recent event tells of.
struct Background {
    std::vector<LastChange> changes; ///< Of its fields, on its machine and the server; by tick.
    std::vector<Event> before;       ///< Its entity's last few on those machines, by tick.
};

/// Empty if the finding's own event explains it.
Background backgroundOf(const Recording& recording, const Finding& finding);

/// Reads "c2:812". Throws Error.
EventId parseEventId(std::string_view text);

} // namespace walkerscope::analysis
