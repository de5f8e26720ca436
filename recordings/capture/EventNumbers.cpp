#include "recordings/capture/EventNumbers.h"

namespace walkerscope::capturing {

void EventNumbers::restartCount(Machine& machine, Tick tick) const
{
    const Count& before = machine.counts.back();
    const Tick from = tick - std::clamp<Tick>((tick - machine.lastTick) / 2, 0, m_skew);
    machine.counts.push_back({from, before.offset + before.highest});
}

void EventNumbers::renumber(Frame& frame, int launch)
{
    const auto [entry, isNew] = m_machines.try_emplace(frame.machine);
    Machine& machine = entry->second;
    std::vector<Count>& counts = machine.counts;
    const std::uint64_t first = frame.events.empty() ? 0 : frame.events.front().id.counter;
    if (isNew)
        machine = {frame.role, launch, frame.tick, {Count()}};
    else if (launch > machine.launch || (first == 1 && counts.back().highest > 0 && frame.tick > machine.lastTick))
        restartCount(machine, frame.tick);
    // A publisher may begin a new run and go on counting.
    if (counts.size() > 1 && counts.back().highest == 0 && first > 1 && first == counts.end()[-2].highest + 1)
        counts.pop_back();
    machine.launch = std::max(machine.launch, launch);
    machine.lastTick = std::max(machine.lastTick, frame.tick);

    Count& count = counts.back();
    for (Event& event : frame.events) {
        count.highest = std::max(count.highest, event.id.counter);
        for (EventId* id : {&event.id, &event.cause})
            id->counter += *id && id->machine == frame.machine ? count.offset : 0;
    }
}

bool EventNumbers::canResolveCauses(const Frame& frame, int launch) const
{
    return std::ranges::all_of(frame.events, [&](const Event& event) {
        const auto named = event.cause ? m_machines.find(event.cause.machine) : m_machines.end();
        if (named == m_machines.end() || named->first == frame.machine)
            return true;
        const Machine& machine = named->second;
        const bool issued = event.cause.counter <= machine.counts.back().highest;
        return machine.role == Role::Server || machine.launch == launch ||
               machine.lastTick >= frame.tick + (issued ? 0 : m_skew);
    });
}

void EventNumbers::resolveCauses(Frame& frame)
{
    for (Event& event : frame.events) {
        const auto named = event.cause ? m_machines.find(event.cause.machine) : m_machines.end();
        if (named == m_machines.end() || named->first == frame.machine)
            continue;
        std::vector<Count>& counts = named->second.counts;
        std::uint64_t& counter = event.cause.counter;
        const auto issuer = std::find_if(counts.rbegin(), counts.rend(), [&](const Count& count) {
            return count.from <= frame.tick && counter <= count.highest;
        });
        if (issuer != counts.rend()) {
            counter += issuer->offset;
        } else if (counts.back().from <= frame.tick) {
            // The event is lost or still to come, and its id must not go to one of a later launch.
            counts.back().highest = counter;
            counter += counts.back().offset;
        } else {
            event.cause = {};
        }
    }
}

} // namespace walkerscope::capturing
