#include "recordings/capture/MissionRouter.h"

#include "protocol/model/CommonEvents.h"
#include "recordings/format/Records.h"

#include <fmt/format.h>

#include <numeric>
#include <utility>

namespace walkerscope::capturing {

MissionRouter::MissionRouter(const Feed& feed, Opener opener, Notify notify)
    : m_feed(feed), m_opener(std::move(opener)), m_notify(std::move(notify))
{
    const std::vector<std::string> names = feed.names();
    m_sources.reserve(names.size());
    Source* logs = nullptr;
    for (std::size_t origin = 0; origin < names.size(); ++origin) {
        const bool isPublisher = feed.isPublisher(origin);
        Source* source = isPublisher ? nullptr : logs;
        if (!source)
            source = &m_sources.emplace_back(Source{.name = names[origin], .isPublisher = isPublisher});
        logs = isPublisher ? logs : source;
        source->origins.push_back(origin);
        m_sourceOf.push_back(source);
    }
}

std::vector<std::size_t> MissionRouter::order() const
{
    std::vector<std::size_t> origins(m_sourceOf.size());
    std::iota(origins.begin(), origins.end(), 0);
    std::ranges::stable_partition(origins, [this](std::size_t origin) { return m_sourceOf[origin] != m_server; });
    return origins;
}

bool MissionRouter::leavesOut(std::size_t origin) const
{
    const Membership membership = m_sourceOf[origin]->segment.membership();
    return membership == Membership::Over || membership == Membership::Doubted;
}

bool MissionRouter::isSilent(const Source& source) const
{
    const LinkState state = m_feed.states()[source.origins.front()];
    return state == LinkState::Stale || state == LinkState::Ended;
}

void MissionRouter::begin(std::size_t origin, Header header)
{
    Source& source = *m_sourceOf[origin];
    if (isRunning() && isClient(source))
        beginSegment(source, Membership::Likely);
    else if (!isRunning() || source.hasBegun)
        beginRun(source, header);
    compareWithRun(source, header);
    source.hasBegun = true;
    source.launchedAt = header.firstTick;
    source.sent.clear();
    source.header = std::move(header);
    // The scenario may be megabytes, and would not describe a later run that reuses this header.
    std::string().swap(source.header.scenario);
}

void MissionRouter::compareWithRun(const Source& source, const Header& header)
{
    Header complete = m_runHeader;
    complete.completeFrom(header);
    const auto replicatedCount = [](const Header& of) {
        return std::ssize(of.replicated) + std::ssize(of.declarations.fields) -
               std::ranges::count(of.declarations.fields, Replication::No, &FieldDeclaration::replicated);
    };
    if (header.tickRate != m_runHeader.tickRate) {
        m_run->noteIncomplete(fmt::format("{} has {} ticks a second but the recording has {}, so their times do not "
                                          "line up; give all machines the same tick rate",
                                          source.name, header.tickRate, m_runHeader.tickRate));
    } else if (replicatedCount(complete) > replicatedCount(m_runHeader) ||
               complete.expectations.size() > m_runHeader.expectations.size()) {
        m_run->noteIncomplete(fmt::format("{} connected after the recording began, and has replicated values or checks "
                                          "that the recording lacks; give all machines the same profile",
                                          source.name));
    }
}

void MissionRouter::beginRun(Source& starter, const Header& header)
{
    const Mission next{{header.firstTick, header.firstTick}, header.tickRate, header.startedAt};
    m_server = m_server == &starter ? m_server : nullptr;
    for (Source& source : m_sources) {
        if (!isClient(source)) {
            source.segment = ClientSegment();
        } else if (source.segment.belongsTo(next, m_mission, source.header.startedAt)) {
            source.segment.moveTo(next);
        } else {
            settle(source);
            source.segment.become(Membership::Over);
        }
    }
    endRun();
    m_run = m_opener(header);
    m_runHeader = header;
    std::string().swap(m_runHeader.scenario);
    m_finished = false;
    m_endBefore = std::exchange(m_mission, next).ticks.last;
    for (Source& source : m_sources) {
        source.hasBegun = source.isKnownToRun = false;
        source.hasLeftOut = source.hasLeftOut && source.segment.holds();
        source.written.clear();
    }
}

void MissionRouter::beginRunAt(Source& starter, Tick tick)
{
    Header header = starter.header;
    header.stampAsNewRun();
    header.firstTick = tick;
    beginRun(starter, header);
    starter.hasBegun = true;
    starter.launchedAt = tick;
    starter.sent.clear();
}

void MissionRouter::take(std::size_t origin, Part part)
{
    Source& source = *m_sourceOf[origin];
    const auto* frame = std::get_if<Frame>(&part);
    if (!isRunning() || (frame && !route(source, origin, *frame)))
        return;
    const bool fromServer = frame && &source == m_server && frame->role == Role::Server;
    if (fromServer && !std::exchange(m_mission.isHeard, true))
        m_mission.ticks = {frame->tick, frame->tick};
    else if (fromServer)
        m_mission.ticks.last = std::max(m_mission.ticks.last, frame->tick);

    if (source.segment.membership() == Membership::Joined) {
        pass(source, origin, std::move(part));
    } else if (source.segment.membership() == Membership::Over) {
        if (frame)
            reportLeftOut(source);
    } else if (!source.segment.hold({origin, std::move(part)}, m_mission)) {
        source.hasLeftOut = true;
        reportLeftOut(source);
    }
    for (Source& client : m_sources) {
        if (fromServer && client.segment.isInStepWith(m_mission))
            join(client);
    }
}

bool MissionRouter::route(Source& source, std::size_t origin, const Frame& frame)
{
    if (frame.role == Role::Server && !m_server) {
        m_server = &source;
    } else if (frame.role == Role::Server && isClient(source) && source.segment.ticks().empty() &&
               isSilent(*m_server)) {
        m_server = &source;
        beginRunAt(source, frame.tick);
    }

    const auto sent = source.sent.find(frame.machine);
    const Tick step = sent == source.sent.end() ? 0 : frame.tick - sent->second.lastTick;
    const bool leaps = source.isPublisher && (step < -m_mission.tickRate || step > m_mission.leap());
    if (isClient(source)) {
        const Membership membership = source.segment.membership();
        const bool wasElsewhere =
            membership == Membership::Over || (membership == Membership::Doubted && !source.segment.fell());
        const bool ahead = frame.tick > m_mission.ticks.last + m_mission.leap();
        if (leaps || (membership == Membership::Over && hasRejoined(frame, step)))
            beginSegment(source, wasElsewhere && ahead ? Membership::Doubted : Membership::Likely);
    } else if (leaps && step < -m_mission.leap()) {
        if (m_server && frame.role != Role::Server) {
            const Tick next = sent->second.lastTick + 1;
            pass(source, origin, StatedGap{frame.machine, frame.role, {{next, std::max(next, m_mission.ticks.last)}}});
            reportLeftOut(source);
            return false;
        }
        beginRunAt(source, frame.tick);
    }

    if (source.sent.size() < limits::machines || source.sent.contains(frame.machine)) {
        Tick& lastTick = source.sent.try_emplace(frame.machine, Sent{frame.role}).first->second.lastTick;
        lastTick = std::max(lastTick, frame.tick);
    }
    const auto written = source.written.find(frame.machine);
    source.segment.note(frame.tick, m_mission,
                        written == source.written.end() ? std::nullopt : std::optional(written->second.lastTick));
    return true;
}

/// If the server's tick kept rising through its restart, a client can follow it without a leap in its own tick.
bool MissionRouter::hasRejoined(const Frame& frame, Tick step) const
{
    const Tick start = m_mission.ticks.first;
    return start >= m_endBefore && frame.tick >= start &&
           ((frame.entities.empty() && !frame.since) ||
            std::ranges::count(frame.events, commonEvents.streamIn.name, &Event::kind) > 0 ||
            (step > m_mission.tickRate && frame.tick - step < start));
}

void MissionRouter::beginSegment(Source& source, Membership membership)
{
    settle(source);
    source.segment = ClientSegment(membership);
    source.sent.clear();
}

void MissionRouter::settle(Source& source)
{
    if (source.segment.membership() == Membership::Likely) {
        join(source);
    } else if (source.segment.membership() == Membership::Doubted) {
        if (!source.segment.become(Membership::Over).empty())
            reportLeftOut(source);
        source.hasLeftOut = true;
    }
}

void MissionRouter::join(Source& source)
{
    for (auto& [origin, part] : source.segment.become(Membership::Joined))
        pass(source, origin, std::move(part));
    source.hasReportedLeftOut = false;
}

void MissionRouter::pass(Source& source, std::size_t origin, Part part)
{
    if (!std::exchange(source.isKnownToRun, true) || source.launchedAt) {
        const auto* frame = std::get_if<Frame>(&part);
        const Tick first = frame && !source.hasLeftOut ? frame->tick : source.segment.ticks().first;
        const Launch launch{++m_launches, std::exchange(source.launchedAt, {}).value_or(first)};
        for (const std::size_t own : source.origins)
            m_run->take(own, launch);
    }
    if (std::exchange(source.hasLeftOut, false)) {
        for (const std::size_t own : source.origins)
            m_run->take(own, FramesLost{});
    }
    if (const auto* frame = std::get_if<Frame>(&part); frame && source.sent.contains(frame->machine)) {
        Tick& lastTick = source.written.try_emplace(frame->machine, Sent{frame->role}).first->second.lastTick;
        lastTick = std::max(lastTick, frame->tick);
        source.hasBegun = true;
    }
    m_run->take(origin, std::move(part));
}

void MissionRouter::reportLeftOut(Source& source)
{
    if (std::exchange(source.hasReportedLeftOut, true))
        return;
    const bool onlyOne = source.sent.size() == 1;
    m_notify(fmt::format("frames of {} are left out, since they do not belong to the server's current mission",
                         onlyOne ? source.sent.begin()->first : "a client of " + source.name));
}

bool MissionRouter::endRound()
{
    if (!isRunning())
        return false;
    bool joined = false;
    bool anyLikely = false;
    for (Source& source : m_sources) {
        source.segment.age();
        if (source.segment.isOverdue()) {
            join(source);
            joined = true;
        }
        anyLikely = anyLikely || (source.segment.membership() == Membership::Likely && !source.segment.ticks().empty());
    }
    return m_run->writeWaiting(!anyLikely) || joined;
}

void MissionRouter::finish()
{
    if (!isRunning())
        return;
    for (Source& source : m_sources)
        settle(source);
    endRun();
}

void MissionRouter::endRun()
{
    if (!isRunning())
        return;
    m_finished = true;
    for (Source& source : m_sources) {
        if (!source.hasLeftOut || source.segment.holds())
            continue;
        // The client did not stop, though nothing more of it is written.
        for (const auto& [machine, sent] : source.written.empty() ? source.sent : source.written) {
            const Tick from = source.written.empty() ? m_mission.ticks.first : sent.lastTick + 1;
            m_run->take(source.origins.front(),
                        StatedGap{machine, sent.role, {{from, std::max(from, m_mission.ticks.last)}}});
        }
    }
    m_run->finish();
}

} // namespace walkerscope::capturing
