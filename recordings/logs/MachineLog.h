#pragma once

#include "recordings/logs/LogRecord.h"

namespace walkerscope::logs {

/// A record that has been given its place in the run.
struct Entry {
    LogRecord record;
    WalkerId walker = noWalker;
    std::optional<Event> event;
    std::size_t source = 0;
    std::string label;       ///< Of its file.
    bool afterLoss = false;  ///< Something is missing before it.
    bool afterStart = false; ///< The game was started again before it, and has no walkers yet.
};

struct LoggedFrame {
    Frame frame;
    TickRange gapBefore;
    std::size_t source = 0;
};

/// Turns one machine's records into frames: one for each tick that has a record, with all values that hold by then.
class MachineLog {
public:
    MachineLog(const std::string& name, const WatchTypes& types);

    /// Its tick must be after lastTick().
    void add(Tick tick, Entry entry);
    std::size_t waiting() const { return m_waiting.size(); }
    /// Of the earliest waiting entry, which must exist.
    Tick nextTick() const { return m_waiting.begin()->first; }
    /// Of the last frame taken; -1 for none.
    Tick lastTick() const { return m_lastTick; }

    LoggedFrame takeFrame();
    /// For a new recording: any tick may come next, and the values hold.
    void forgetTicks();

private:
    struct Held {
        Walker walker; ///< Its state lacks the watches.
        std::map<std::string, Value> watches;
        bool present = true;

        State state() const;
    };

    void apply(Entry& entry, Frame& frame);
    void hold(Held& held, const Entry& entry);

    std::string m_name;
    const WatchTypes& m_types;
    std::multimap<Tick, Entry> m_waiting;
    std::map<WalkerId, Held> m_held; ///< The machine's own values are under noWalker.
    Tick m_lastTick = -1;
    bool m_gapDue = false;
};

} // namespace walkerscope::logs
