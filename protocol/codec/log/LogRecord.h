#pragma once

#include "protocol/codec/log/EngineLine.h"
#include "protocol/codec/log/Pairs.h"
#include "protocol/codec/log/Redactor.h"
#include "protocol/model/DebugShape.h"
#include "protocol/model/Frame.h"
#include "protocol/model/ServerName.h"

#include <forward_list>
#include <memory>

namespace walkerscope::logs {

inline constexpr int logTickRate = 60;
/// The largest time, in milliseconds either side of 0. It is far beyond any real clock, and safe to add up.
inline constexpr std::int64_t latestTime = std::int64_t{1} << 46;

/// A range of server time in milliseconds, with both ends included.
using TimeRange = TickRange;

constexpr Tick tickOfTime(std::int64_t milliseconds)
{
    return (milliseconds * logTickRate + 500) / 1000;
}

/// The value of a field or watch in one record.
struct StateValue {
    const Key* key = nullptr;
    std::string_view text{};          ///< A part of the record's `text`, or one of its `otherTexts`.
    Bits bits = 0;                    ///< The value, unless it is a text.
    FieldType type = FieldType::Text; ///< For a watch: what its text reads as.
    bool quoted = false;
    bool isPart = false;
    bool unreadable = false; ///< If true, it only marks the previous value as no longer valid.

    /// Returns the schema field, or null for a watch.
    const BuiltinField* field() const { return key->field; }
    bool isWatch() const { return !key->field && !unreadable; }
    Literal literal() const { return {key->name, text, quoted, isPart}; }
    Reading reading() const { return {type, bits}; }
};

/// One "@WK1" or "@WK2" record, or an engine line, which is treated as an ordinary event from here on.
struct LogRecord {
    std::int64_t time = 0; ///< Milliseconds.
    std::string machine;   ///< Empty if the record has none; the same goes for `entity` and `kind`.
    std::string entity;
    std::string entityKind;            ///< As written in the record; empty if not given.
    std::optional<std::string> parent; ///< An empty string removes the parent.
    std::unique_ptr<DebugShape> shape;
    bool onlyDraws = false; ///< True if the record has a shape but no entity values.
    std::optional<std::int64_t> sequence;
    std::vector<StateValue> state;

    std::string kind;
    std::uint64_t id = 0;
    EventId cause; ///< Its machine is empty if the cause is on the record's own machine.
    Values values;

    std::vector<std::string> faults; ///< What is wrong with each part that was left out.
    const Key* lastKey = nullptr;    ///< The last key, if its value is unquoted and so could be truncated unnoticed.
    bool cutShort = false;           ///< True if the line looks truncated, so values may be missing.

    std::int64_t line = 0;
    std::optional<ClockTime> clock;
    std::string text; ///< The whole line, redacted.
    std::forward_list<std::string> otherTexts;

    enum class Origin {
        Script,
        Engine,     ///< An error or a warning.
        Routine,    ///< A print, a join, a leave, or the engine's statistics, which have `values` and no `kind`.
        Unreadable, ///< A placeholder for a lost record. Only its line is set.
    };
    Origin origin = Origin::Script;
    std::int64_t nearestRecord = 0; ///< For an engine line: the line of the record that supplied its time.

    /// Stores a text for one of the record's values.
    std::string_view keep(std::string other) { return otherTexts.emplace_front(std::move(other)); }
    /// Makes it a new record that has this one's memory. It keeps its three names and its text, which are quicker to
    /// overwrite than to fill anew.
    void clear();
};

/// Gives a record back to its parser, which reuses it.
struct RecordRecycler {
    std::vector<std::unique_ptr<LogRecord>>* spares = nullptr;

    void operator()(LogRecord* record) const { spares->emplace_back(record); }
};
using RecordPtr = std::unique_ptr<LogRecord, RecordRecycler>;

/// Returns the offset of the first record marker at or after `from`, or npos if there is none.
std::size_t findRecord(std::string_view line, std::size_t from = 0);

/// Returns the usable length of a truncated line. This excludes the last value unless it is clearly complete.
std::size_t trustedLength(std::string_view line, std::size_t start);

/// Parses log records. They point to the parser's keys and go back to it, so the parser must outlive them.
class RecordParser {
public:
    /// The game's up axis decides how a place with two parts lies on the ground.
    explicit RecordParser(bool hasZUp = false) : m_upPart(hasZUp ? 2 : 1) {}

    /// Parses and redacts the record at `start`. Throws Error with the cause if it cannot be split into pairs, or if
    /// its time, machine or entity is unclear. For any other bad value, only that value is dropped.
    RecordPtr parse(std::string_view line, std::size_t start, Redactor& redactor);
    /// Returns a record whose `machine`, `entity`, `entityKind` and `text` the caller must set.
    RecordPtr newRecord();
    const Keys& keys() const { return m_keys; }

private:
    /// The text before a record. Records that are printed together have the same.
    struct Prefix {
        std::string text;
        std::optional<ClockTime> clock;
        bool mayHoldSecret = false;
    };

    /// Splits a record into m_pairs, and returns its marker.
    std::string_view split(std::string_view text, bool wrapped);
    void redact(LogRecord& record, std::size_t start, bool wrapped, Redactor& redactor);
    /// Returns true if any pair was changed.
    bool redactPairs(LogRecord& record, Redactor& redactor);
    void addValue(LogRecord& record, const Pair& pair);
    void addVector(LogRecord& record, const Pair& pair);

    std::size_t m_upPart;
    Keys m_keys;
    std::vector<Pair> m_pairs;
    Prefix m_prefix;
    std::vector<std::unique_ptr<LogRecord>> m_spares;
};

/// Normalises a machine name: "server" is matched case-insensitively.
std::string machineName(std::string_view typed);

} // namespace walkerscope::logs
