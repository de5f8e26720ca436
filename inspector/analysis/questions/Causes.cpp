#include "inspector/analysis/questions/Causes.h"

#include "inspector/analysis/text/EventText.h"
#include "inspector/analysis/text/NumberText.h"
#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "protocol/model/KindDescription.h"
#include "recordings/store/Queries.h"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace walkerscope::analysis {

namespace {

std::optional<LastChange> lastChangeOf(const Recording& recording, const Series& series, Tick tick)
{
    const FieldInfo& field = recording.fields()[series.field];
    const auto valueAt = [&](Tick at) {
        const auto value = recording.valueAt(series, at);
        return value && field.type != FieldType::Enum ? withName(*value, field.enumerants) : value;
    };
    const auto now = valueAt(tick);
    // Search ever further back: a constant value is cheap to read, and a changing one soon shows a change.
    for (Tick reach = chunkRows; now; reach *= 8) {
        const std::vector<Stretch> stretches = readHeldStretches(recording, series, {tick - reach, tick}, 1);
        auto first = stretches.rbegin();
        if (first == stretches.rend())
            break;
        while (first + 1 != stretches.rend() && first[1].ticks.last + 1 == first->ticks.first &&
               first[1].summary.flags == first->summary.flags && first[1].summary.min == first->summary.min)
            ++first;
        const auto before = valueAt(first->ticks.first - 1);
        if (!before || !identical(*before, *now) || tick - reach < recording.ticks().first)
            return LastChange{series.machine, field.name, first->ticks.first, before, *now};
    }
    return std::nullopt;
}

} // namespace

std::string LastChange::text() const
{
    return from ? fmt::format("{} became {}, from {}", field, formatNumber(to), formatNumber(*from))
                : fmt::format("{} was first known, as {}", field, formatNumber(to));
}

Background backgroundOf(const Recording& recording, const Finding& finding)
{
    constexpr std::size_t eventsOfEach = 3;
    const Tick second = recording.header().tickRate;
    const auto machine = recording.findMachine(finding.machine);
    if (const auto event = recording.event(finding.event); !machine || (event && event->tick >= finding.tick - second))
        return {};
    const EntityInfo* info = recording.findEntity(finding.entity);
    const EntityId entity = info ? info->id : noEntity;
    Background background;
    for (const MachineId on : std::set{*machine, recording.server().value_or(*machine)}) {
        for (const FieldInfo& field : recording.fields().all()) {
            if (field.type == FieldType::EventCount || std::ranges::count(finding.fields, field.name) == 0)
                continue;
            if (auto change = lastChangeOf(
                    recording, {on, field.scope == FieldScope::Entity ? entity : noEntity, field.id}, finding.tick))
                background.changes.push_back(std::move(*change));
        }
        const std::size_t enough = background.before.size() + eventsOfEach;
        forEachEvent(recording, on, {finding.tick - 5 * second, finding.tick}, Direction::Backward,
                     [&](const Event& event) {
                         if (event.entity == entity && !isHiddenByDefault(event.kind))
                             background.before.push_back(event);
                         return background.before.size() < enough;
                     });
    }
    std::ranges::stable_sort(background.changes, {}, &LastChange::tick);
    std::ranges::sort(background.before, {},
                      [](const Event& event) { return std::pair(event.tick, event.id.counter); });
    return background;
}

CauseChain causesOf(const Recording& recording, const Event& event)
{
    CauseChain chain{{event}};
    // A game's log may contain a cycle of causes.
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
