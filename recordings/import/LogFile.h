#pragma once

#include "protocol/codec/log/LogRecord.h"
#include "protocol/model/Declarations.h"
#include "recordings/import/LogSource.h"
#include "recordings/import/ParsedLines.h"
#include "recordings/import/Queue.h"
#include "recordings/import/engine/EngineLines.h"

#include <functional>

namespace walkerscope::logs {

struct Notice {
    enum class Cost { Nothing, Value, Record };
    enum class Tone { Trouble, Remark };

    std::string text; ///< Empty if an earlier notice has already reported it.
    Cost cost = Cost::Nothing;
    Tone tone = Tone::Trouble;
};
using Notify = std::function<void(Notice)>;

/// Milliseconds to add to each machine's times.
using Offsets = std::map<std::string, std::int64_t>;

/// Reads MACHINE=MS. Throws Error.
Offsets readOffsets(const std::vector<std::string>& typed);

/// The state of a log that has no further complete line.
enum class LogEnd {
    Growing,
    Resting, ///< Nothing was written for a moment.
    Silent,  ///< Nothing was written for several seconds.
    Finished,
};

/// Turns one log's lines into records. Its memory does not depend on the log's length.
class LogFile {
public:
    struct Setup {
        Redactor& redactor;
        std::shared_ptr<RecordParser> parser; ///< Its keys must outlive the records.
        Offsets offsets;
        std::string firstMachine; ///< The machine of the records before the first one that names a machine.
        Notify notify;
        /// Why records are invalid, by line. It is null in the first pass, which skips the engine's lines.
        const std::map<std::int64_t, std::string>* faults = nullptr;
        const Declarations* declarations = nullptr;
        ParsedLines* parsed = nullptr; ///< The first pass adds to it, and the second takes from it.
    };

    LogFile(LogSource source, Setup setup);
    LogFile(const LogFile&) = delete;
    LogFile& operator=(const LogFile&) = delete;

    /// Returns the next record up to `lastLine`, or null if there is none yet.
    RecordPtr next(LogEnd end, std::int64_t lastLine = INT64_MAX);

    const LogSource& source() const { return m_source; }
    /// Returns the machine that the log itself last named, even if the source overrides it.
    const std::string& namedMachine() const { return m_namedMachine; }
    Engine engine() const { return m_engineFinder.engine(); }
    std::int64_t linesRead() const { return m_lines.linesRead(); }
    std::uint64_t bytesRead() const { return m_lines.bytesRead(); }

private:
    /// A record against which the engine's own lines are placed.
    struct Anchor {
        std::string machine;
        std::int64_t time = 0;
        std::optional<ClockTime> clock;
        std::int64_t line = 0; ///< 0 before the first record.
    };

    void readLine(const Line& line);
    /// `cut` is the end of an unfinished line, which was not parsed. Throws Error.
    void acceptRecord(const Line& line, RecordPtr parsed, std::string_view cut = {});
    void loseRecord(const Line& line, const std::string& why);
    void readEngineLine(const Line& line);
    void nameNumbers(LogRecord& record);
    Anchor nearestTo(const LogRecord& record, const Anchor& following) const;
    void placeEngineLines(const Anchor& following);
    void placeReady(const Anchor& following);
    void notify(const Line& line, const std::string& text, Notice::Cost cost) const;

    LogSource m_source;
    Setup m_setup;
    LineReader m_lines;
    Anchor m_anchor;
    std::string m_namedMachine;
    EngineFinder m_engineFinder;
    /// What it has ready waits for the next record, which may be nearer than the last.
    EngineLines m_engineLines{m_setup.redactor, m_engineFinder, m_setup.faults ? m_source.crashLog : CrashLog()};
    bool m_hasDroppedPrints = false;
    KeyCache<const std::vector<std::string>*> m_namesOfValues;
    Queue<RecordPtr> m_ready;
};

/// Reads the start of a log, which may be growing, until a record shows which machine wrote it.
class FirstLook {
public:
    FirstLook(LogSource source, Redactor& redactor);

    /// Reads further. Returns true once there is a record of a known machine.
    bool ready(LogEnd end);
    bool lacksMachine() const { return m_hasRecord && m_machine.empty(); }
    /// Returns the cause and place of the first record that could not be read; empty for none.
    const std::string& firstFault() const { return m_firstFault; }
    /// Returns the message for a log that lacks its machine.
    std::string askForMachine() const;
    const std::string& machine() const { return m_machine; }
    const LogFile& file() const { return m_file; }

private:
    std::string m_firstFault;
    LogFile m_file;
    bool m_hasRecord = false;
    std::string m_machine;
};

} // namespace walkerscope::logs
