#include "inspector/analysis/questions/Traffic.h"

#include "inspector/analysis/text/NumberText.h"
#include "protocol/model/CommonEvents.h"
#include "recordings/store/Queries.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace walkerscope::analysis {

namespace {

std::optional<Tick> tickValueOf(const Event& event, std::string_view name)
{
    const auto tick = event.values.integer(name);
    return tick && allTicks.contains(*tick) ? tick : std::nullopt;
}

void addLosses(const Recording& recording, MachineId client, MachineId server, TickRange ticks,
               std::vector<Transfer>& transfers)
{
    for (const Channel& channel : channels::all) {
        const MachineId from = channel.isToServer ? client : server;
        const MachineId to = channel.isToServer ? server : client;
        std::optional<std::int64_t> before;
        const TickRange range{ticks.first - recording.header().tickRate, ticks.last};
        for (const auto& [held, summary] : readStretches(recording, {client, noEntity, channel.lost}, range, 1)) {
            const auto count = summary.isConstant() ? std::optional(fromBits<std::int64_t>(summary.min)) : std::nullopt;
            if (before && count && *before >= 0 && *count > *before && ticks.contains(held.first))
                transfers.push_back({from, to, held.first, held.first, {}, &channel, *count - *before});
            before = count;
        }
    }
}

} // namespace

bool isTrafficCounter(std::string_view field)
{
    return field.starts_with("link.") && std::ranges::any_of(channels::all, [field](const Channel& channel) {
               return namesField(channel.name, field.substr(5));
           });
}

std::optional<std::int64_t> riseOf(const Recording& recording, MachineId client, FieldId counter, TickRange ticks)
{
    const auto at = [&](Tick tick) {
        const auto value =
            recording.valueAt({client, noEntity, counter}, std::max(tick, recording.machines()[client].ticks().first));
        return value ? fromBits<std::int64_t>(bitsOf(*value)) : -1;
    };
    const std::int64_t before = at(ticks.first - 1);
    const std::int64_t after = at(ticks.last);
    return before >= 0 && after >= before ? std::optional(after - before) : std::nullopt;
}

std::vector<Transfer> transfersIn(const Recording& recording, const std::vector<MachineId>& machines, TickRange ticks,
                                  std::size_t most)
{
    // A packet that is sent in these ticks may arrive much later.
    const TickRange arrivals{ticks.first, ticks.last + 5 * Tick{recording.header().tickRate}};
    const auto server = recording.server();
    std::vector<Transfer> transfers;
    std::map<std::tuple<MachineId, MachineId, Tick, Tick>, std::size_t> indices;
    for (const MachineId to : machines) {
        forEachEvent(recording, to, arrivals, Direction::Forward, [&](const Event& event) {
            std::optional<Tick> sent = tickValueOf(event, "sentTick");
            const bool hasRemoteCause = event.cause && event.cause.machine != event.id.machine;
            std::optional<MachineId> from;
            if (hasRemoteCause)
                from = recording.findMachine(event.cause.machine);
            else if (sent && !event.cause)
                from = server;
            if (!from || from == to || std::ranges::count(machines, *from) == 0)
                return true;
            if (const auto cause = sent ? std::nullopt : recording.event(event.cause))
                sent = cause->tick;
            const Tick arrived = tickValueOf(event, "receivedTick").value_or(event.tick);
            if (!sent || std::min(*sent, arrived) > ticks.last)
                return true;
            const auto [entry, isNew] = indices.try_emplace({*from, to, *sent, arrived}, transfers.size());
            if (isNew)
                transfers.push_back({*from, to, *sent, arrived});
            transfers[entry->second].events.push_back(event);
            return transfers.size() < most;
        });
        if (server && to != server && std::ranges::count(machines, *server) > 0)
            addLosses(recording, to, *server, ticks, transfers);
    }
    std::ranges::stable_sort(transfers, {}, &Transfer::sent);
    return transfers;
}

std::string reasonForDelay(const Recording& recording, const Event& cause, const Event& effect)
{
    const auto to = recording.findMachine(effect.id.machine);
    if (!to || cause.id.machine == effect.id.machine)
        return {};
    std::vector<std::string> reasons;
    // A value is sent in every snapshot, so each snapshot lost before the one that delivered it adds to its delay.
    const auto sent = tickValueOf(effect, "sentTick");
    const std::int64_t lost = effect.values.integer("lost").value_or(
        effect.kind == commonEvents.callback && sent > cause.tick && !effect.values.flag("newCopy")
            ? riseOf(recording, *to, channels::snapshots.lost, {cause.tick, *sent - 1}).value_or(0)
            : 0);
    if (lost > 0)
        reasons.push_back(lost == 1 ? "lost once" : fmt::format("lost {} times", lost));
    if (const auto waited = tickValueOf(effect, "waitedTicks"))
        reasons.push_back(
            fmt::format("waited {} behind an earlier one", delay(*waited, recording.header().tickRate).substr(1)));
    if (effect.values.flag("newCopy"))
        reasons.emplace_back("the client joined or came into range only then");
    return fmt::format("{}", fmt::join(reasons, ", "));
}

} // namespace walkerscope::analysis
