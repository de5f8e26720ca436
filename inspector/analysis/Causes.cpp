#include "inspector/analysis/Causes.h"

#include "protocol/model/Error.h"
#include "protocol/model/KindDescription.h"
#include "protocol/model/Text.h"
#include "recordings/store/Queries.h"

#include <set>
#include <utility>

namespace walkerscope::analysis {

CauseChain causesOf(const Recording& recording, const Event& event)
{
    CauseChain chain{{event}};
    // A game's log may hold a ring of causes.
    std::set<std::string> seen{event.id.text()};
    for (EventId cause = event.cause; cause && seen.insert(cause.text()).second;) {
        auto found = recording.event(cause);
        if (!found) {
            chain.lostCause = cause;
            break;
        }
        cause = found->cause;
        chain.events.push_back(std::move(*found));
    }
    std::ranges::reverse(chain.events);
    return chain;
}

std::vector<Event> effectsOf(const Recording& recording, const Event& event, std::size_t limit)
{
    const Header& header = recording.header();
    double longestTimer = 10;
    for (const auto& [name, kind] : KindDescriptions::all())
        longestTimer = std::max(longestTimer, kind.longestTimer ? kind.longestTimer(header) : 0);
    const Tick patience = std::llround(std::min(longestTimer + 3, 120.0) * header.tickRate);

    std::vector<Event> effects;
    std::set<std::string> known{event.id.text()};
    // A game's clocks differ a little, so an effect may seem to come first.
    TickRange ticks{event.tick - header.tickRate, event.tick + header.tickRate};
    for (Tick latest = event.tick; ticks.first <= latest + patience && effects.size() < limit;
         ticks = {ticks.last + 1, ticks.last + 2 * Tick{header.tickRate}}) {
        const std::vector<Event> candidates = readEvents(recording, ticks);
        for (std::size_t before = 0; std::exchange(before, known.size()) != known.size();) {
            for (const Event& candidate : candidates) {
                if (effects.size() < limit && candidate.cause && known.contains(candidate.cause.text()) &&
                    known.insert(candidate.id.text()).second) {
                    effects.push_back(candidate);
                    latest = std::max(latest, candidate.tick);
                }
            }
        }
    }
    std::ranges::stable_sort(effects, {}, &Event::tick);
    return effects;
}

EventId parseEventId(std::string_view text)
{
    text = trimmed(text);
    const std::size_t colon = text.rfind(':');
    const auto counter =
        colon == std::string_view::npos ? std::nullopt : parseNumber<std::uint64_t>(text.substr(colon + 1));
    if (!counter || colon == 0)
        throw Error(inQuotes(text) + " is not an event's id, which is a machine and a number, like c2:812");
    return {std::string(text.substr(0, colon)), *counter};
}

} // namespace walkerscope::analysis
