#pragma once

#include "protocol/model/Frame.h"

#include <map>

namespace walkerscope::capturing {

/// Keeps a recording's event ids unique, though each launch of a machine counts from 1: a later launch goes on where
/// the one before stopped. Causes are changed to match.
class EventNumbers {
public:
    /// `skew` is how far two machines may disagree about the tick.
    explicit EventNumbers(Tick skew) : m_skew(skew) {}

    /// Changes the frame's own ids, and the causes among them. `launch` is new for each launch of a publisher.
    void renumber(Frame& frame, int launch);
    /// Returns false while a cause names a client that has not yet sent frames up to that tick, and so may have
    /// restarted.
    bool canResolveCauses(const Frame& frame, int launch) const;
    /// Changes the causes that name other machines.
    void resolveCauses(Frame& frame);

private:
    struct Count {
        Tick from = 0;
        std::uint64_t offset = 0;
        std::uint64_t highest = 0; ///< The highest id, in the machine's own numbering.
    };

    struct Machine {
        Role role = Role::Client;
        int launch = 0;
        Tick lastTick = 0;
        std::vector<Count> counts;
    };

    void restartCount(Machine& machine, Tick tick) const;

    Tick m_skew;
    std::map<std::string, Machine> m_machines;
};

} // namespace walkerscope::capturing
