#include "protocol/codec/log/EngineLine.h"

#include "protocol/base/Text.h"
#include "protocol/model/LogKeys.h"

namespace walkerscope::logs {
namespace {

constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ_";
constexpr std::string_view blanks = " \t";

std::optional<ClockTime> clockAtStart(std::string_view text)
{
    if (text.size() < 8 || text[2] != ':' || text[5] != ':')
        return std::nullopt;
    ClockTime time = 0;
    for (const std::size_t offset : {0, 3, 6}) {
        const auto part = parseNumber<unsigned>(text.substr(offset, 2));
        if (!part || *part > (offset == 0 ? 23 : 60))
            return std::nullopt;
        time = time * 60 + *part;
    }
    std::string_view fraction = text.size() > 8 && (text[8] == '.' || text[8] == ',') ? text.substr(9) : "";
    for (int digit = 0; digit < 3; ++digit) {
        const bool isDigit = !fraction.empty() && fraction[0] >= '0' && fraction[0] <= '9';
        time = time * 10 + (isDigit ? fraction[0] - '0' : 0);
        fraction.remove_prefix(isDigit ? 1 : 0);
    }
    return time;
}

/// Returns the upper-case word at the end of the text, ignoring blanks; empty if there is none.
std::string_view channelAtEnd(std::string_view text)
{
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    const std::string_view word = text.substr(text.find_last_not_of(capitals) + 1);
    return word.size() >= 2 ? word : std::string_view();
}

} // namespace

std::optional<ClockTime> lastClockIn(std::string_view text)
{
    for (std::size_t colon = text.size(); colon-- > 2;) {
        if (const auto clock = text[colon] == ':' ? clockAtStart(text.substr(colon - 2)) : std::nullopt)
            return clock;
    }
    return std::nullopt;
}

std::int64_t millisecondsBetween(ClockTime from, ClockTime to)
{
    constexpr std::int64_t day = millisecondsInDay;
    return (to - from + day + day / 2) % day - day / 2;
}

std::optional<EngineMessage> engineMessageIn(std::string_view line)
{
    for (std::size_t end = line.find("):", 2); end != std::string_view::npos; end = line.find("):", end + 1)) {
        const std::string_view mark = line.substr(end - 2, 4);
        if (mark != "(E):" && mark != "(F):" && mark != "(W):")
            continue;
        const std::string_view before = line.substr(0, end - 2);
        EngineMessage found{mark != "(W):", false, lastClockIn(before), channelAtEnd(before),
                            trimmed(line.substr(end + 2))};
        if (found.channel.empty())
            continue;
        if (found.message.starts_with(found.channel)) {
            const std::string_view rest = trimmed(found.message.substr(found.channel.size()));
            if (rest.starts_with(mark) || rest.starts_with(':'))
                found.message = trimmed(rest.substr(rest.find(':') + 1));
        }
        found.isCrash = found.isError && logKeys::reportsCrash(found.channel, found.message);
        return found;
    }
    return std::nullopt;
}

std::optional<std::string_view> printIn(std::string_view line)
{
    for (std::size_t colon = line.find(':'); colon != std::string_view::npos; colon = line.find(':', colon + 1)) {
        if (const std::string_view channel = channelAtEnd(line.substr(0, colon)); !channel.empty())
            return channel == "SCRIPT" ? std::optional(trimmed(line.substr(colon + 1))) : std::nullopt;
    }
    return std::nullopt;
}

bool hasEnginePrefix(std::string_view line)
{
    for (std::size_t colon = line.find(':'); colon != std::string_view::npos; colon = line.find(':', colon + 1)) {
        const bool endsWord = colon + 1 == line.size() || line[colon + 1] == ' ';
        if (endsWord && !channelAtEnd(line.substr(0, colon)).empty())
            return true;
    }
    return clockAtStart(trimmed(line)).has_value();
}

} // namespace walkerscope::logs
