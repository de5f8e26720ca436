#pragma once

// A first pass over the logs, for what has to be known before a record can be given its place. It runs ahead of the
// second, whether the logs are finished or growing.

#include "protocol/model/Header.h"
#include "recordings/import/survey/Sampling.h"
#include "recordings/import/survey/SegmentFinder.h"
#include "recordings/store/Progress.h"

#include <list>

namespace walkerscope::logs {

class Survey {
public:
    Survey(Redactor& redactor, Offsets offsets, const Header& header, bool growing);
    ~Survey();

    /// Returns the log's number. A `successor` is the next launch of the game that wrote the log of that number.
    std::size_t open(const FirstLook& look, std::optional<std::size_t> successorOf = {});
    /// Reads up to so many records, and returns how many it has. Throws Error past a limit.
    std::size_t read(std::size_t log, LogEnd end, std::size_t most);
    /// Reads all logs to their ends, several at a time, with the same result as one after another. Throws Error.
    void readAll(int threads, const Progress& progress);
    /// For a log that is no longer what it was: reads no more of it.
    void abandon(std::size_t log);
    /// The second pass, which tells `notify` what is wrong with the lines.
    std::unique_ptr<LogFile> reader(std::size_t log, Notify notify) const;

    std::size_t logCount() const { return m_logs.size(); }
    const LogSource& source(std::size_t log) const;
    /// The logs of one game, launch after launch, have the number of their first.
    std::size_t seriesOf(std::size_t log) const;
    /// Up to here, all is decided.
    std::int64_t lastDecidedLine(std::size_t log) const;
    /// A line that only repeats an earlier one.
    bool isRepeat(std::size_t log, std::int64_t line) const;
    std::vector<std::string> machinesIn(std::size_t log) const;

    /// In the order they were found, which within a log is that of their lines.
    const std::list<LogSegment>& segments() const { return m_segments; }
    /// The machine's segment that has the line, or else the last one before it, or else its first; null for none.
    const LogSegment* segmentAt(std::size_t log, const std::string& machine, std::int64_t line) const;
    const Sampling& samplingOf(const std::string& machine) const { return m_samplings.at(machine); }
    const WatchTypes& watchTypes() const { return m_watchTypes; }
    /// The first kind that any record gives the entity; empty for none, and null if no record has that entity.
    const std::string* kindOf(const std::string& entity) const;
    /// Of all records.
    std::uint64_t fingerprint() const { return m_fingerprint; }
    /// A message for an --offset that names no machine of the logs so far; empty if there is none.
    std::string unusedOffset() const;
    const std::vector<std::string>& playerHashes() const { return m_redactor.playerHashes(); }

private:
    struct Log;

    /// Adds what the log has learnt to what is known of all.
    void takeFrom(Log& log);

    Redactor& m_redactor;
    Offsets m_offsets;
    std::vector<std::string> m_replicated;
    Declarations m_declarations;
    std::unordered_map<std::string, std::string> m_kinds;
    std::vector<std::unique_ptr<Log>> m_logs;
    std::list<LogSegment> m_segments;
    std::map<std::string, Sampling> m_samplings;
    WatchTypes m_watchTypes;
    std::uint64_t m_fingerprint = 0;
};

} // namespace walkerscope::logs
