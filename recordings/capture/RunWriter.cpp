#include "recordings/capture/RunWriter.h"

#include "protocol/model/CommonEvents.h"
#include "protocol/model/Tolerances.h"
#include "recordings/format/Records.h"

#include <fmt/format.h>

#include <utility>

namespace walkerscope::capturing {
namespace {

using namespace std::chrono_literals;

/// How long a frame waits for more frames from a client that one of its causes names.
constexpr auto longestWait = 2s;

} // namespace

RunWriter::RunWriter(std::unique_ptr<Sink> sink, const Header& header, std::size_t origins,
                     std::optional<Tick> tickLimit, Notify notify)
    : m_writer(std::move(sink), header), m_tickLimit(tickLimit), m_notify(std::move(notify)),
      m_numbers(header.tickRate / 2), m_entityIds(allowedLagOf(header)), m_origins(origins), m_queues(origins)
{
}

void RunWriter::take(std::size_t origin, Part part)
{
    Queue& queue = m_queues[origin];
    if (const auto* launch = std::get_if<Launch>(&part))
        queue.launch = launch->number;
    auto* frame = std::get_if<Frame>(&part);
    if (frame && (m_machines.size() < limits::machines || m_machines.contains(frame->machine)))
        m_numbers.renumber(*frame, queue.launch);
    if (queue.parts.empty() && (!frame || canWrite(*frame, queue.launch))) {
        write(origin, std::move(part));
        return;
    }
    const std::size_t bytes = frame ? footprint(*frame) : sizeof(Waiting);
    queue.bytes += bytes;
    queue.parts.push_back({std::move(part), queue.launch, Clock::now(), bytes});
    writeFrom(origin, Clock::time_point::min());
}

void RunWriter::noteIncomplete(const std::string& message)
{
    m_notify(message);
    m_incomplete.push_back(message);
}

bool RunWriter::canWrite(const Frame& frame, int launch) const
{
    return m_numbers.canResolveCauses(frame, launch) && m_entityIds.canResolve(frame);
}

bool RunWriter::writeFrom(std::size_t origin, Clock::time_point dueBefore)
{
    Queue& queue = m_queues[origin];
    const std::size_t before = queue.parts.size();
    for (; !queue.parts.empty(); queue.parts.pop_front()) {
        auto& [part, launch, since, bytes] = queue.parts.front();
        const auto* frame = std::get_if<Frame>(&part);
        if (frame && since >= dueBefore && queue.bytes <= mostHeldBytes && !canWrite(*frame, launch))
            break;
        queue.bytes -= bytes;
        write(origin, std::move(part));
    }
    return queue.parts.size() < before;
}

bool RunWriter::writeWaiting(bool overdueToo)
{
    bool any = false;
    for (std::size_t origin = 0; origin < m_queues.size(); ++origin)
        any = writeFrom(origin, overdueToo ? Clock::now() - longestWait : Clock::time_point::min()) || any;
    return any;
}

void RunWriter::write(std::size_t origin, Part part)
try {
    if (auto* frame = std::get_if<Frame>(&part)) {
        write(origin, std::move(*frame));
    } else if (const auto* stated = std::get_if<StatedGap>(&part)) {
        addGap(stated->machine, stated->role, stated->gap);
    } else if (const auto* launch = std::get_if<Launch>(&part)) {
        recordLossAtEnd(m_origins[origin]);
        m_origins[origin] = {.nextTick = launch->firstTick};
    } else {
        m_origins[origin].lossPending = true;
    }
} catch (const BadFrame& bad) {
    m_origins[origin].lossPending = true;
    m_writer.countRejected();
    m_notify(fmt::format("rejected a message: {}", bad.what()));
}

void RunWriter::write(std::size_t number, Frame frame)
{
    Origin& origin = m_origins[number];
    m_firstTick = m_firstTick.value_or(frame.tick);
    if (m_tickLimit && frame.tick - *m_firstTick >= *m_tickLimit) {
        if (std::exchange(origin.lossPending, false))
            recordLoss(origin, *m_firstTick + *m_tickLimit);
        origin.pastLimit = true;
        return;
    }
    // After a late join or a lost frame, nothing is known of a machine until its next full frame.
    if (!m_writer.canFollow(frame)) {
        origin.lossPending = true;
        return;
    }
    dropFaultyShapes(frame);
    const std::string name = frame.machine;
    const Seen seen{frame.role, frame.tick};
    const bool hasEvents = !frame.events.empty();
    m_numbers.resolveCauses(frame);
    checkFrame(frame);
    m_entityIds.resolve(frame);
    // Far above the ids that a game gives.
    constexpr std::uint64_t ownEventIds = 4'000'000'000;
    for (std::string& message : std::exchange(m_incomplete, {}))
        frame.events.push_back({{name, ownEventIds + ++m_incompleteCount},
                                frame.tick,
                                std::string(commonEvents.runIncomplete.name),
                                noEntity,
                                {},
                                Values().add(commonEvents.runIncomplete["message"], std::move(message))});
    recordGapsBefore(origin, frame);
    const bool added = m_writer.add(std::move(frame));

    Machine& machine = m_machines[name];
    if (added) {
        machine.origin = number;
    } else if (machine.origin != number) {
        if (!std::exchange(machine.hasReportedDuplicate, true))
            m_notify(fmt::format("two sources send the same ticks of {}; give each machine a name of its own", name));
    } else if (hasEvents || seen.lastTick < machine.lastTick) {
        // The machine's clock stepped back, so the stored frames do not show all that happened in these ticks.
        addGap(name, seen.role, {{seen.lastTick, machine.lastTick}});
    }
    machine.lastTick = std::max(machine.lastTick, seen.lastTick);
    machine.coveredUntil = std::max(machine.coveredUntil, seen.lastTick);
    origin.nextTick = std::max(origin.nextTick, seen.lastTick + 1);
    Seen& known = origin.machines.try_emplace(name, seen).first->second;
    known = {seen.role, std::max(known.lastTick, seen.lastTick)};
}

void RunWriter::dropFaultyShapes(Frame& frame)
{
    std::erase_if(frame.shapes, [&](const DebugShape& shape) {
        const std::string fault = shape.fault();
        if (fault.empty())
            return false;
        m_writer.countRejected();
        if (!std::exchange(m_hasReportedShape, true))
            m_notify(fmt::format("a shape of {} in tick {} is left out: {}", frame.machine, frame.tick, fault));
        return true;
    });
}

void RunWriter::addGap(const std::string& machine, Role role, const Gap& gap)
{
    if (gap.ticks.empty())
        return;
    m_writer.addGap(machine, role, gap);
    Tick& coveredUntil = m_machines[machine].coveredUntil;
    coveredUntil = std::max(coveredUntil, gap.ticks.last);
}

void RunWriter::recordLoss(Origin& origin, Tick tick)
{
    // While a subscriber chases the backlog's tail, one loss follows another before every machine has been seen.
    const bool continued = !origin.lastLoss.empty() && origin.nextTick <= origin.lastLoss.last + 2;
    origin.lastLoss = {continued ? origin.lastLoss.first : origin.nextTick, tick};
    for (auto& [name, seen] : origin.machines) {
        seen.wasSending = seen.lastTick + 2 >= origin.nextTick || (seen.wasSending && continued);
        seen.lossSince = true;
        // Add the gap at once for a machine that was sending, since it may have left and never send again.
        if (seen.wasSending)
            addGap(name, seen.role, {{seen.lastTick + 1, tick - 1}});
    }
}

void RunWriter::recordGapsBefore(Origin& origin, const Frame& frame)
{
    if (std::exchange(origin.lossPending, false))
        recordLoss(origin, frame.tick);
    if (const auto seen = origin.machines.find(frame.machine); seen != origin.machines.end()) {
        if (seen->second.lossSince)
            addGap(frame.machine, frame.role, {{seen->second.lastTick + 1, frame.tick - 1}});
        return;
    }
    // A machine that is first seen right after a loss may have started anywhere in that loss.
    const bool afterLoss = !origin.lastLoss.empty() && frame.tick <= origin.lastLoss.last + 1;
    Tick began = afterLoss ? origin.lastLoss.first : frame.tick;
    if (const auto earlier = m_machines.find(frame.machine); earlier != m_machines.end()) {
        const Tick stopped = earlier->second.coveredUntil + 1;
        began = std::max(began, stopped);
        if (earlier->second.lastTick >= 0)
            addGap(frame.machine, frame.role, {{stopped, began - 1}, Gap::Reason::Stopped});
    }
    addGap(frame.machine, frame.role, {{began, frame.tick - 1}});
}

void RunWriter::recordLossAtEnd(Origin& origin)
{
    if (origin.lossPending) {
        // What was lost is the rest of the last tick or, if that is whole, the start of the next.
        const bool lastIsWhole = std::ranges::none_of(
            origin.machines, [&](const auto& entry) { return entry.second.lastTick + 2 == origin.nextTick; });
        recordLoss(origin, origin.nextTick + (lastIsWhole ? 1 : 0));
    }
    for (const auto& [name, seen] : origin.machines) {
        if (seen.wasSending)
            addGap(name, seen.role, {{seen.lastTick + 1, std::min(origin.lastLoss.last, origin.nextTick - 1)}});
    }
}

void RunWriter::finish()
{
    for (std::size_t origin = 0; origin < m_origins.size(); ++origin) {
        writeFrom(origin, Clock::time_point::max());
        recordLossAtEnd(m_origins[origin]);
    }
    m_writer.finish();
}

} // namespace walkerscope::capturing
