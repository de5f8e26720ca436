#pragma once

#include "recordings/logs/EngineLine.h"
#include "recordings/logs/LineReader.h"
#include "recordings/logs/LogRecord.h"
#include "recordings/logs/Redactor.h"

#include <deque>
#include <functional>

namespace walkerscope::logs {

struct LogSource {
    std::string machine; ///< Overrides the records' own; may be empty.
    std::string name;    ///< For messages: the path.
    std::string label;   ///< For the recording: nothing of the path that could name a person.
    std::shared_ptr<const Storage> storage;
};

struct Notice {
    std::string text; ///< Empty where an earlier notice has said it.
    bool recordLost = false;
};
using Notify = std::function<void(Notice)>;

/// A record against which the engine's own lines are placed.
struct Anchor {
    std::string machine;
    std::int64_t time = 0;
    std::optional<ClockTime> clock;
};

/// What is known of a log when it has no further whole line.
enum class LogEnd { Growing, Resting, Finished };

/// Turns one log's lines into records. Its memory does not depend on the log's length.
class LogFile {
public:
    /// `first` is the log's first record, as an earlier look found it. Without it, this is such a look: the
    /// engine's lines are passed over, and records may lack a machine.
    LogFile(LogSource source, std::optional<Anchor> first, Redactor& redactor, Notify notify = {});

    /// None if there is no more for now.
    std::optional<LogRecord> next(LogEnd end);

    const LogSource& source() const { return m_source; }
    /// The latest record.
    const Anchor& anchor() const { return m_anchor; }
    /// The machine that the log itself last named, whatever overrides it.
    const std::string& namedMachine() const { return m_namedMachine; }
    std::uint64_t bytesRead() const { return m_lines.bytesRead(); }

private:
    struct Unplaced {
        LogRecord record;
        std::optional<ClockTime> clock;
        std::string stack;
    };

    void readLine(const Line& line);
    void readRecord(const Line& line);
    void readEngineLine(const Line& line);
    void placeComplaints(const Anchor& following);
    void notify(const Line& line, const std::string& text, bool recordLost) const;

    LogSource m_source;
    LineReader m_lines;
    Redactor& m_redactor;
    Notify m_notify;
    bool m_readsEngine;
    Anchor m_anchor;
    std::string m_namedMachine;
    std::vector<Unplaced> m_complaints; ///< They wait for the next record, which may be nearer than the last.
    bool m_inStack = false;
    std::deque<LogRecord> m_ready;
};

} // namespace walkerscope::logs
