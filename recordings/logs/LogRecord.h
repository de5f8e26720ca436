#pragma once

#include "protocol/Frame.h"
#include "recordings/logs/Literal.h"

namespace walkerscope::logs {

inline constexpr std::string_view serverName = "server";
inline constexpr int logTickRate = 60;
/// In milliseconds, either way from 0: far past any clock, and safe to add up.
inline constexpr std::int64_t latestTime = std::int64_t{1} << 46;

constexpr Tick tickOfTime(std::int64_t milliseconds)
{
    return (milliseconds * logTickRate + 500) / 1000;
}

struct FieldValue {
    const BuiltinField* field;
    Bits bits = 0;
    std::string text;
};

/// One "@WK1" record, or an error or warning of the engine's, which is an event like any other from here on.
struct LogRecord {
    std::int64_t time = 0; ///< Milliseconds.
    std::string machine;   ///< Empty where the record names none, like walker and kind.
    std::string walker;
    std::optional<std::int64_t> sequence;
    std::vector<FieldValue> fields;
    std::vector<Literal> watches;

    std::string kind;
    std::uint64_t id = 0;
    EventId cause; ///< Without a machine where it is the record's own.
    Values values;

    std::int64_t line = 0;
    std::string text; ///< The whole line, redacted.
    bool fromEngine = false;
};

/// Where the record in a line starts, at its marker; npos if the line has none.
std::size_t findRecord(std::string_view line);

/// For a line that was cut off: its length without the last value, unless that is visibly whole.
std::size_t trustedLength(std::string_view line, std::size_t start);

/// Reads the record that starts there. Throws Error with the cause.
LogRecord parseRecord(std::string_view line, std::size_t start);

/// "Server" is the server too.
std::string machineName(std::string_view typed);

} // namespace walkerscope::logs
