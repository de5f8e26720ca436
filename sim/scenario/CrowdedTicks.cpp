#include "protocol/base/Text.h"
#include "protocol/codec/toml/TomlScan.h"
#include "sim/scenario/ScenarioTables.h"

#include <fmt/format.h>

#include <unordered_map>

namespace walkerscope::sim {
namespace {

/// Parses a time in seconds at the start of the text, and returns its tick; nullopt if there is no valid time.
std::optional<Tick> leadingTick(std::string_view text)
{
    std::string digits(trimmed(text.substr(0, text.find_first_not_of(" \t0123456789._eE+-"))));
    std::erase_if(digits, [](char character) { return character == '_' || character == '+'; });
    const auto seconds = parseNumber<double>(digits);
    return seconds && *seconds >= 0 && *seconds <= limits::seconds ? std::optional(ticksOf(*seconds)) : std::nullopt;
}

} // namespace

void refuseCrowdedTicks(std::string_view text, const std::string& source)
{
    std::unordered_map<Tick, std::size_t> counts;
    std::size_t keyStart = 0;
    for (std::size_t at = nextBareCharacter(text, 0); at < text.size(); at = nextBareCharacter(text, at + 1)) {
        if (text[at] != '\n' && text[at] != '{' && text[at] != ',' && text[at] != '=')
            continue;
        const std::string_view key = text.substr(keyStart, at - keyStart);
        keyStart = at + 1;
        // Only actions have this key.
        if (text[at] != '=' || !isKey(key, "at"))
            continue;
        if (const auto tick = leadingTick(text.substr(at + 1)); tick && ++counts[*tick] > limits::actionsInTick)
            failAt(text, at, source,
                   fmt::format("too many actions in tick {}: the limit is {} actions in one tick", *tick,
                               limits::actionsInTick));
    }
}

} // namespace walkerscope::sim
