#pragma once

// What the engine puts before each message: "10:02:12.007  SCRIPT    (E): ".

#include <cstdint>
#include <optional>
#include <string_view>

namespace walkerscope::logs {

/// Milliseconds since midnight.
using ClockTime = std::int64_t;
inline constexpr std::int64_t millisecondsInDay = 24 * 3600 * 1000;

/// The last time of day in the text, since a launcher may put its own before the engine's.
std::optional<ClockTime> lastClockIn(std::string_view text);

/// From one time of day to another, the shorter way round midnight.
std::int64_t millisecondsBetween(ClockTime from, ClockTime to);

/// An error or a warning.
struct EngineMessage {
    bool isError = false;
    bool isCrash = false;
    std::optional<ClockTime> clock;
    std::string_view channel;
    std::string_view message;
};

/// None unless the engine marked the line as an error or a warning.
std::optional<EngineMessage> engineMessageIn(std::string_view line);

/// What a script has printed in the line; none for any other line.
std::optional<std::string_view> printIn(std::string_view line);

/// False for the lines of a stack, which follow an error bare.
bool hasEnginePrefix(std::string_view line);

} // namespace walkerscope::logs
