#include "sim/scenario/Prescan.h"

#include "protocol/model/Error.h"
#include "protocol/model/Text.h"
#include "sim/scenario/Table.h"
#include "sim/walker/scenario/Scenario.h"

#include <fmt/format.h>

#include <unordered_map>

namespace walkerscope::sim {
namespace {

/// The place of the last character of the string that opens at `start`.
std::size_t endOfString(std::string_view text, std::size_t start)
{
    const char quote = text[start];
    const std::string delimiter(text.substr(start, 3) == std::string(3, quote) ? 3 : 1, quote);
    std::size_t at = start + delimiter.size();
    while (at < text.size() && !text.substr(at).starts_with(delimiter))
        at += text[at] == '\\' && quote == '"' ? 2 : 1;
    // A multi-line string may end in quotes of its own.
    return delimiter.size() == 1 ? at : std::min(text.find_first_not_of(quote, at), text.size()) - 1;
}

/// Calls `visit` with the place of each character outside strings and comments.
template <typename Visit>
void forEachBareCharacter(std::string_view text, Visit visit)
{
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"' || text[at] == '\'')
            at = endOfString(text, at);
        else if (text[at] == '#')
            at = std::min(text.find('\n', at), text.size()) - 1;
        else
            visit(at);
    }
}

[[noreturn]] void failAt(std::string_view text, std::size_t at, const std::string& source, const std::string& cause)
{
    const auto line = static_cast<toml::source_index>(std::ranges::count(text.substr(0, at), '\n') + 1);
    throw Error(located({{line}, {}, std::make_shared<const std::string>(source)}, cause));
}

/// The tick of the time in seconds that the text starts with, if it is one.
std::optional<Tick> leadingTick(std::string_view text)
{
    std::string digits(trimmed(text.substr(0, text.find_first_not_of(" \t0123456789._eE+-"))));
    std::erase_if(digits, [](char letter) { return letter == '_' || letter == '+'; });
    const auto seconds = parseNumber<double>(digits);
    return seconds && *seconds >= 0 && *seconds <= limits::seconds ? std::optional(ticksOf(*seconds)) : std::nullopt;
}

} // namespace

void refuseDeepKeys(std::string_view text, const std::string& source)
{
    constexpr int mostParts = 32;
    int parts = 1;
    forEachBareCharacter(text, [&](std::size_t at) {
        if (text[at] == '\n' || text[at] == '=' || text[at] == ',')
            parts = 1;
        else if (text[at] == '.' && ++parts > mostParts)
            failAt(text, at, source, fmt::format("a dotted key is limited to {} parts", mostParts));
    });
}

void refuseCrowdedTicks(std::string_view text, const std::string& source)
{
    std::unordered_map<Tick, std::size_t> counts;
    std::size_t keyStart = 0;
    forEachBareCharacter(text, [&](std::size_t at) {
        if (text[at] != '\n' && text[at] != '{' && text[at] != ',' && text[at] != '=')
            return;
        const std::string_view key = trimmed(text.substr(keyStart, at - keyStart));
        keyStart = at + 1;
        // Only actions have this key.
        if (text[at] != '=' || (key != "at" && key != "'at'" && key != "\"at\""))
            return;
        if (const auto tick = leadingTick(text.substr(at + 1)); tick && ++counts[*tick] > limits::actionsInTick)
            failAt(text, at, source,
                   fmt::format("this action is one too many for tick {}: the limit is {} actions in one tick", *tick,
                               limits::actionsInTick));
    });
}

} // namespace walkerscope::sim
