#pragma once

// What a recording that was made from logs says about those logs. The importer writes it, and the checks read it.

#include "protocol/base/Text.h"
#include "protocol/model/CommonEvents.h"

#include <array>

namespace walkerscope::logKeys {

// Values of each event. An entity has the first two as watches, for its latest record.
inline constexpr const char* file = "log.file";
inline constexpr const char* line = "log.line";
inline constexpr const char* text = "log.text";
/// A value of an event that is not at the tick of its time, since that was out of order: by how many ticks.
inline constexpr const char* moved = "log.moved";
/// A watch that names, with spaces between, the values of a frame that no record vouches for at its tick: samples
/// from an earlier one, and values that may be cut short. It is there, if only empty, wherever a value is sampled.
inline constexpr const char* held = "log.held";
inline constexpr std::string_view allHeld = "*";
/// A watch that names, with spaces between, the values that ended their lines. Only those can have been cut short.
inline constexpr const char* lineEnds = "log.lineEnds";

/// They tell where a record stood, and are no state of the game.
inline constexpr std::array<std::string_view, 6> all{file, line, text, moved, held, lineEnds};

/// Whether a watch is only for the checks, and so is shown only when it is asked for by name.
constexpr bool isBookkeeping(std::string_view name)
{
    return name == held || name == lineEnds;
}

/// The message of an engine's error that tells of an exception in a script.
inline constexpr std::string_view exception = "Virtual Machine Exception";

/// For an engine's error.
inline bool tellsOfCrash(std::string_view channel, std::string_view message)
{
    const std::string lower = asciiLower(message);
    return channel != "SCRIPT" && (lower.starts_with("crashed") || lower.starts_with("application crashed"));
}

} // namespace walkerscope::logKeys
