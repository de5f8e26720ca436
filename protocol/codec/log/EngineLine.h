#pragma once

// Parses the prefix that the engine puts before each message: "10:02:12.007  SCRIPT    (E): ".

#include <cstdint>
#include <optional>
#include <string_view>

namespace walkerscope::logs {

/// Milliseconds since midnight.
using ClockTime = std::int64_t;
inline constexpr std::int64_t millisecondsInDay = 24 * 3600 * 1000;

/// Returns the last time of day in the text, because a launcher may put its own time before the engine's.
std::optional<ClockTime> lastClockIn(std::string_view text);

/// Returns the signed difference between two times of day, taking the shorter way around midnight.
std::int64_t millisecondsBetween(ClockTime from, ClockTime to);

/// An error or warning from the engine.
struct EngineMessage {
    bool isError = false;
    bool isCrash = false;
    std::optional<ClockTime> clock;
    std::string_view channel;
    std::string_view message;
};

/// Returns the line's message, or nullopt unless the engine marked it as an error or warning.
std::optional<EngineMessage> engineMessageIn(std::string_view line);

/// Returns the text that a script printed in this line, or nullopt for any other line.
std::optional<std::string_view> printIn(std::string_view line);

/// Returns true if the line has the engine's prefix. The stack trace lines after an error do not.
bool hasEnginePrefix(std::string_view line);

} // namespace walkerscope::logs
