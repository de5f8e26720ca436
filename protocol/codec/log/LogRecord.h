#pragma once

#include "protocol/codec/log/EngineLine.h"
#include "protocol/codec/log/Pairs.h"
#include "protocol/codec/log/Redactor.h"
#include "protocol/model/DebugShape.h"
#include "protocol/model/Frame.h"
#include "protocol/model/ServerName.h"

#include <memory>

namespace walkerscope::logs {

inline constexpr int logTickRate = 60;
/// In milliseconds, either way from 0: far past any clock, and safe to add up.
inline constexpr std::int64_t latestTime = std::int64_t{1} << 46;

/// Milliseconds of server time, with both ends included.
using TimeRange = TickRange;

constexpr Tick tickOfTime(std::int64_t milliseconds)
{
    return (milliseconds * logTickRate + 500) / 1000;
}

/// A field or a watch, as one record gives it.
struct StateValue {
    const Key* key = nullptr;
    std::string text{};
    Bits bits = 0; ///< Of a field that is no text.
    bool quoted = false;
    bool isPart = false;
    bool unreadable = false; ///< All it tells is that the value before it holds no longer.

    /// Null for a watch.
    const BuiltinField* field() const { return key->field; }
    bool isWatch() const { return !key->field && !unreadable; }
    Literal literal() const { return {key->name, text, quoted, isPart}; }
};

/// One "@WK1" or "@WK2" record, or a line of the engine's, which is an event like any other from here on.
struct LogRecord {
    std::int64_t time = 0; ///< Milliseconds.
    std::string machine;   ///< Empty where the record names none, like entity and kind.
    std::string entity;
    std::string entityKind;            ///< As it is written; empty where it names none.
    std::optional<std::string> parent; ///< Empty where it takes the parent away.
    std::unique_ptr<DebugShape> shape;
    bool onlyDraws = false; ///< So it tells nothing of the entity's values.
    std::optional<std::int64_t> sequence;
    std::vector<StateValue> state;

    std::string kind;
    std::uint64_t id = 0;
    EventId cause; ///< Without a machine where it is the record's own.
    Values values;

    std::vector<std::string> faults; ///< What is wrong with each part that was left out.
    const Key* lastKey = nullptr;    ///< Where the line ends in a bare value, which would not show a cut.
    bool cutShort = false;           ///< More values may have followed.

    std::int64_t line = 0;
    std::optional<ClockTime> clock;
    std::string text; ///< The whole line, redacted.

    enum class Origin {
        Script,
        Engine,
        Print,      ///< A script's line that is no record.
        Unreadable, ///< It stands for a record that is lost, and has only its line.
    };
    Origin origin = Origin::Script;
    std::int64_t nearestRecord = 0; ///< For the engine's: the line of the record that gave it its time.
};

/// Where the first record at or after `from` starts, at its marker; npos if the line has none.
std::size_t findRecord(std::string_view line, std::size_t from = 0);

/// For a line that was cut off: its length without the last value, unless that is visibly whole.
std::size_t trustedLength(std::string_view line, std::size_t start);

/// Its records point to its keys, so it must outlive them.
class RecordParser {
public:
    /// Reads the record that starts there, and redacts it. Throws Error with the cause if its pairs cannot be told
    /// apart, or if it is not clear when and where it belongs. A bad value costs only itself.
    std::unique_ptr<LogRecord> parse(std::string_view line, std::size_t start, Redactor& redactor);

private:
    /// Returns whether that changed any.
    bool redactPairs(Redactor& redactor);
    void addValue(LogRecord& record, const Pair& pair);
    void addVector(LogRecord& record, const Pair& pair);

    Keys m_keys;
    std::vector<Pair> m_pairs;
    std::deque<std::string> m_redacted; ///< What the pairs view in place of the line.
};

/// "Server" is the server too.
std::string machineName(std::string_view typed);

} // namespace walkerscope::logs
