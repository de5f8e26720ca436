#pragma once

#include "sim/enforce/run/Object.h"
#include "sim/engine/Time.h"
#include "sim/scripted/world/Activity.h"

#include <cmath>

namespace walkerscope::sim::scripted {

class Machine;

/// One machine's timers.
class CallQueue {
public:
    struct Timer {
        enforce::ScriptValue function; ///< A FunctionRef.
        enforce::Arguments arguments;
        double due = 0; ///< Milliseconds since the start of the run.
        std::int32_t delay = 0;
        bool repeats = false;
        Activity activity{};
        Tick setAt = 0;
    };

    explicit CallQueue(Machine& machine) : m_machine(machine) {}

    /// Returns the timers in the order in which they were set.
    const std::map<std::uint64_t, Timer>& timers() const { return m_timers; }
    /// No timer is due before this time.
    double nextDue() const { return m_nextDue; }
    /// Adds a timer. Throws Fault if too many timers are waiting.
    void callLater(const enforce::ScriptValue& function, std::int32_t delay, bool repeats,
                   enforce::Arguments arguments);
    void remove(const enforce::ScriptValue& function);
    void runDueTimers();

private:
    void fire(std::map<std::uint64_t, Timer>::iterator entry);

    Machine& m_machine;
    std::map<std::uint64_t, Timer> m_timers;
    std::uint64_t m_serial = 0;
    double m_nextDue = HUGE_VAL;
};

inline double millisecondsOf(Tick ticks)
{
    return static_cast<double>(ticks) * 1000 / tickRate;
}

} // namespace walkerscope::sim::scripted
