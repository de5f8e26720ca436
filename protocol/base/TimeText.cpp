#include "protocol/base/TimeText.h"

#include "protocol/base/Error.h"
#include "protocol/base/Text.h"

#include <fmt/format.h>

#include <cmath>

namespace walkerscope {

std::string formatTime(Tick tick, int tickRate, int decimals)
{
    const Tick seconds = tick / tickRate;
    const Tick milliseconds = std::min<Tick>(999, (tick % tickRate * 1000 + tickRate / 2) / tickRate);
    std::string text = seconds >= 3600 ? fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
                                       : fmt::format("{}:{:02}", seconds / 60, seconds % 60);
    if (decimals > 0)
        text += fmt::format(".{:03}", milliseconds).substr(0, decimals + 1);
    return text;
}

Tick parseTick(std::string_view text, int tickRate)
{
    const auto refusal = [text] {
        return Error(fmt::format("{} is neither a tick (1293) nor a time (41:07.5 or 21.5s)", inQuotes(text)));
    };
    std::string_view rest = trimmed(text);
    if (const auto tick = parseNumber<Tick>(rest); tick && allTicks.contains(*tick))
        return *tick;
    if (rest.ends_with('s'))
        rest.remove_suffix(1);
    else if (rest.find(':') == std::string_view::npos)
        throw refusal();

    const auto parts = split(rest, ':');
    double seconds = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto part = parseNumber<double>(parts[i]);
        if (!part || !(*part >= 0) || (i > 0 && *part >= 60))
            throw refusal();
        seconds = seconds * 60 + *part;
    }
    if (parts.size() > 3 || seconds * tickRate > static_cast<double>(maxTick))
        throw refusal();
    return std::llround(seconds * tickRate);
}

} // namespace walkerscope
