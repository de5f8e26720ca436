#pragma once

#include "protocol/codec/log/LogRecord.h"

#include <map>
#include <set>

namespace walkerscope::logs {

/// A time that falls by more than this many milliseconds has started again.
inline constexpr std::int64_t restartFall = 5000;

/// What is needed of a record to tell which mission it is from.
struct RecordStamp {
    std::int64_t line = 0;
    std::int64_t time = 0;
    std::optional<ClockTime> clock;
    std::optional<std::int64_t> sequence;
    std::uint64_t id = 0;
    std::uint64_t textHash = 0; ///< Of the record without its prefix.
    /// For each exact value that is replicated, a hash of its entity and name, and one of the value.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> valueHashes;
};

/// Makes the stamps of one log's records.
class RecordStamper {
public:
    /// The names of the watches that are replicated exactly. They must outlive it.
    explicit RecordStamper(const std::vector<std::string>& replicated) : m_replicated(replicated) {}

    RecordStamp stampOf(const LogRecord& record);

private:
    const std::vector<std::string>& m_replicated;
    KeyCache<bool> m_isShared;
};

/// A bounded sample of which values a log had when.
class ValueSample {
public:
    /// Of the values that two logs both have at about the same time.
    struct Comparison {
        std::size_t equal = 0;
        std::size_t different = 0;
    };

    /// A server's values hold until they change, and for the seconds in which a client may yet show them.
    void add(const RecordStamp& stamp, bool isServer);
    Comparison compareWith(const ValueSample& other) const;

private:
    void insert(std::uint64_t name, std::uint64_t value, std::int64_t step);

    std::map<std::uint64_t, std::uint64_t> m_held; ///< A server's last values, by name.
    std::int64_t m_step = 0;                       ///< Up to which they have been entered.
    /// The least hashes of a name and a time, so that two logs keep the same ones. Each has a bit for each value.
    std::map<std::uint64_t, std::uint64_t> m_values;
};

/// One machine's records in one log, from where its time and its counts start to where they start again.
struct LogSegment {
    std::string machine;
    std::size_t source = 0;
    TickRange lines;
    TimeRange times;
    std::uint64_t records = 0;
    TickRange sequences; ///< Empty if it has none, like the next.
    TickRange ids;
    /// Now and then, a record's time and its line's time of day.
    std::vector<std::pair<std::int64_t, ClockTime>> clocks;
    ValueSample values;

    void add(const RecordStamp& stamp);
    /// The time of day at which its time was 0, as seen from near `time`. It is the same throughout a mission.
    std::optional<ClockTime> zeroClock(std::int64_t time) const;
};

} // namespace walkerscope::logs
