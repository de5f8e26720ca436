#pragma once

#include "recordings/logs/Causes.h"
#include "recordings/logs/MachineLog.h"
#include "recordings/logs/Survey.h"

namespace walkerscope::logs {

/// Milliseconds to add to each machine's times.
using Offsets = std::map<std::string, std::int64_t>;

/// Reads MACHINE=MS. Throws Error.
Offsets readOffsets(const std::vector<std::string>& typed);

/// The tick of a machine's time in milliseconds; -1 before time 0.
Tick tickOf(const Offsets& offsets, const std::string& machine, std::int64_t time);

/// Reads several logs in step, and hands on their machines' frames. It keeps only the last few seconds.
class Merger {
public:
    struct Setup {
        Offsets offsets;
        Survey survey; ///< Empty for logs that are still being written.
        Tick holdBack; ///< A frame waits this long for records that are out of order.
        Notify notify;
        std::function<void(LoggedFrame)> takeFrame;
        /// Called when a machine's time starts over. Without it, such records are left out.
        std::function<void()> beginRun;
    };

    explicit Merger(Setup setup) : m_setup(std::move(setup)) {}

    /// Reads this file from now on, in place of any earlier one of that number.
    void open(std::size_t source, std::unique_ptr<LogFile> file);
    /// Takes one record from the log that is furthest behind. False if none has any.
    bool step(LogEnd end);
    /// Hands on all that waits for a next record, in the logs that have stood at their end since the last call.
    void settleQuietLogs();
    /// Takes all that is left of a log whose game has stopped, and drops it.
    void close(std::size_t source);
    /// Stops reading a log, and forgets its machines.
    void drop(std::size_t source);
    /// Hands on the frames that are being held back.
    void flush();
    /// Flushes, and then takes any tick again.
    void beginRun();
    std::uint64_t bytesRead() const;

private:
    /// Follows a rising time, and is not misled by one stray value.
    struct Pace {
        Tick latest = -1;
        Tick settled = -1;

        void advance(Tick tick);
    };

    struct Source {
        std::unique_ptr<LogFile> file;
        Pace pace;
        bool drained = false; ///< In this round of step().
        bool atEnd = false;
        bool quiet = false; ///< No record since settleQuietLogs().
    };

    struct Machine {
        MachineLog log;
        std::uint64_t lastCounter;
        Pace pace;
        std::optional<std::size_t> source;
        std::optional<std::int64_t> sequence;
        std::string lastText;
        std::set<std::string> watches;
        int recordsTooLate = 0; ///< In a row.
    };

    Machine& machineOf(const std::string& name);
    WalkerId walkerOf(const std::string& name);
    void admit(std::size_t source, LogRecord record);
    void place(std::size_t source, LogRecord record);
    bool followTime(Machine& machine, Tick tick, Entry& entry);
    bool followSequence(Machine& machine, Tick tick, Entry& entry);
    void enqueue(Machine& machine, Tick tick, Entry entry);
    void releaseMachinesOf(std::size_t source, Tick until);
    void release(Machine& machine, Tick until);

    Setup m_setup;
    std::map<std::size_t, Source> m_sources;
    std::map<std::string, Machine> m_machines;
    std::map<std::string, WalkerId> m_walkers;
    Causes m_causes;
};

} // namespace walkerscope::logs
