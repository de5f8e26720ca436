#pragma once

#include <cstdint>
#include <string>

namespace walkerscope {

/// Identifies an event across all machines.
struct EventId {
    std::string machine;       ///< Where it happened.
    std::uint64_t counter = 0; ///< Counts that machine's events from 1; 0 for no event.

    explicit operator bool() const { return counter != 0; }
    /// Formats the id, for example "c2:812".
    std::string text() const { return machine + ':' + std::to_string(counter); }
    bool operator==(const EventId&) const = default;
};

} // namespace walkerscope
