#include "recordings/import/merge/Merger.h"

#include "protocol/base/TimeText.h"
#include "protocol/model/LogKeys.h"
#include "recordings/import/Prefetch.h"

#include <fmt/format.h>

#include <utility>

namespace walkerscope::logs {
namespace {

/// Milliseconds after a machine's last record in which an engine line, such as a crash, still shows its values.
constexpr std::int64_t engineLineGrace = 1000;
/// The grace period for a growing log, in milliseconds. It is longer because more records may still come.
constexpr std::int64_t liveEngineLineGrace = 3000;

/// Makes the record's times count from the mission's origin.
void countFrom(std::int64_t origin, LogRecord& record)
{
    record.time -= origin;
    const Tick ticks = origin * logTickRate / 1000;
    for (StateValue& value : record.state) {
        if (value.field() && value.field()->info.id == fields::net::snapshotTick.id && !value.unreadable)
            value.bits = toBits(std::clamp(fromBits<std::int64_t>(value.bits), -maxTick, maxTick) - ticks);
    }
}

} // namespace

void Merger::open(std::size_t log, LogEnd end)
{
    m_logs[log] = {m_setup.survey.reader(log, m_setup.notify), end, log};
    m_queueIsStale = true;
}

void Merger::setEnd(std::size_t log, LogEnd end)
{
    m_logs.at(log).end = end;
    m_queueIsStale = true;
}

Merger::Log* Merger::takeEarliest()
{
    if (std::exchange(m_queueIsStale, false)) {
        m_queue = {};
        m_current = nullptr;
        for (auto& [number, log] : m_logs) {
            if (prepare(number, log))
                m_queue.push(&log);
        }
    }
    if (m_queue.empty() || (m_current && !ComesLater()(m_current, m_queue.top())))
        return m_current;
    Log* earliest = m_queue.top();
    m_queue.pop();
    if (m_current)
        m_queue.push(m_current);
    if (!m_queue.empty()) {
        prefetch(m_queue.top()->next.get(), sizeof(LogRecord));
        prefetch(m_queue.top()->file.get(), sizeof(LogFile));
    }
    return earliest;
}

bool Merger::staysInPlace(const Log& log) const
{
    const LogRecord& record = *log.next;
    const LogSegment* last = log.lastPlace.first;
    return !m_setup.growing && last && record.origin == LogRecord::Origin::Script &&
           last->lines.contains(record.line) && last->times.contains(record.time) &&
           sameText(last->machine, record.machine);
}

bool Merger::prepare(std::size_t number, Log& log)
{
    const Survey& survey = m_setup.survey;
    for (;; log.next.reset()) {
        if (!log.next) {
            log.mission.reset();
            // A finished log is read to its very end, where its crash.log may have more.
            log.next = log.file->next(log.end, m_setup.growing ? survey.lastDecidedLine(number) : INT64_MAX);
            if (!log.next)
                return false;
        }
        const LogRecord& record = *log.next;
        if (log.mission && *log.mission >= (m_setup.growing ? m_present : 0))
            return true;
        if (record.origin == LogRecord::Origin::Unreadable) {
            for (const std::string& machine : survey.machinesIn(number))
                ++log.lost[machine];
            continue;
        }
        const bool fromEngine = record.origin != LogRecord::Origin::Script;
        const bool stays = staysInPlace(log);
        log.segment = stays ? log.lastPlace.first
                            : survey.segmentAt(number, record.machine, fromEngine ? record.nearestRecord : record.line,
                                               record.time);
        if (!log.segment || (!fromEngine && survey.isRepeat(number, record.line)))
            continue;
        if (log.segment->alignment.state == Alignment::State::Pending)
            return false;
        log.time = log.segment->alignment.apply(record.time);
        log.mission = stays && m_missions.count() == 1
                          ? 0
                          : m_missions.missionOf(*log.segment, log.segment->span().clamp(log.time));
        if (log.mission && *log.mission >= (m_setup.growing ? m_present : 0))
            return true;
        if (log.mission) {
            leaveOut(number, log, "belong to a mission that has ended");
        } else if (m_setup.growing && !m_missions.isOver(*log.segment)) {
            return false;
        } else {
            leaveOut(number, log,
                     m_missions.candidatesFor(*log.segment).empty()
                         ? "match none of the server's missions"
                         : "fit several of the server's missions, or none of them well");
        }
    }
}

void Merger::leaveOut(std::size_t number, const Log& log, const char* why)
{
    const LogSegment& segment = *log.segment;
    if (log.next->origin != LogRecord::Origin::Script)
        return;
    if (!m_reported.insert(&segment).second) {
        m_setup.notify({"", Notice::Cost::Record});
        return;
    }
    m_setup.notify({fmt::format("{}:{}: the records of {} from here to line {} ({} to {}) {}, and are left out",
                                m_setup.survey.source(number).name, log.next->line, segment.machine, segment.lines.last,
                                formatTime(tickOfTime(log.next->time), logTickRate),
                                formatTime(tickOfTime(segment.times.last), logTickRate), why),
                    Notice::Cost::Record});
    for (const std::size_t mission : m_missions.candidatesFor(segment)) {
        const TimeRange times = segment.span().intersected(m_missions.timesOf(mission));
        if (!m_setup.growing && !times.empty() && !m_missions.isRunning(segment.machine, mission, times.first, 0))
            m_setup.takeGap(mission, segment.machine,
                            {{m_missions.tickOf(mission, times.first), m_missions.tickOf(mission, times.last)}});
    }
}

bool Merger::step()
{
    Log* behind = takeEarliest();
    if (!behind)
        return false;
    Log& log = *behind;
    if (*log.mission > m_present) {
        for (auto& [mission, earlier] : m_missionLogs)
            earlier.finish();
        if (m_setup.growing)
            m_missionLogs.clear();
        m_present = *log.mission;
        m_released = 0;
        m_queueIsStale = true;
    }
    // No finished log has a much earlier record, so release even a quiet machine's frames while their causes are known.
    const Tick now = m_missions.tickOf(*log.mission, log.time);
    if (!m_setup.growing && log.next->origin == LogRecord::Origin::Script && now > m_released + holdBack) {
        missionLog(*log.mission).release(m_released - holdBack);
        m_released = now;
    }
    admit(log.number, log);
    m_current = prepare(log.number, log) ? &log : nullptr;
    return true;
}

void Merger::admit(std::size_t number, Log& log)
{
    Entry entry{std::move(log.next), 0, &m_setup.survey.source(number)};
    const std::string& machine = entry.record->machine;
    entry.engine = m_setup.survey.engineOf(number);
    entry.isUnaligned = log.segment->alignment.state == Alignment::State::Unsettled;
    entry.record->time = log.time;
    if (entry.record->origin != LogRecord::Origin::Script) {
        placeEngineLine(log, entry);
    } else {
        entry.segment = log.segment;
        entry.lostBefore = log.lost.empty() ? 0 : std::exchange(log.lost[machine], 0);
        // What was lost may have been the end of the mission before.
        if (const std::pair place(log.segment, *log.mission); std::exchange(log.lastPlace, place) != place) {
            const auto before = log.lastIn.try_emplace(machine, *log.mission).first;
            const auto earlier = m_missionLogs.find(std::exchange(before->second, *log.mission));
            if (entry.lostBefore > 0 && earlier != m_missionLogs.end() && earlier->first != *log.mission)
                earlier->second.loseEnd(machine);
        }
    }
    if (const std::int64_t origin = m_missions.originOf(*log.mission); origin != 0)
        countFrom(origin, *entry.record);
    entry.record->time = std::max<std::int64_t>(entry.record->time, 0);
    entry.tick = tickOfTime(entry.record->time);
    missionLog(*log.mission).add(std::move(entry));
}

void Merger::placeEngineLine(const Log& log, Entry& entry)
{
    LogRecord& record = *entry.record;
    const LogSegment& segment = *log.segment;
    const TimeRange own = segment.span();
    if (segment.lines.contains(record.line)) {
        record.time = own.clamp(record.time);
        entry.isAmongRecords = record.origin == LogRecord::Origin::Routine;
        return;
    }
    // A time of day cannot tell twelve hours before from twelve hours after, but the line's position can.
    TimeRange times = m_missions.timesOf(*log.mission);
    if (record.line < segment.lines.first) {
        const bool wrapped = record.time > own.first + millisecondsInDay / 4;
        record.time = wrapped || record.nearestRecord == 0 ? times.first : std::min(record.time, own.first);
    } else {
        const bool wrapped = record.time < own.last - millisecondsInDay / 4;
        record.time = wrapped ? times.last : std::max(record.time, own.last);
    }
    if (m_setup.growing)
        times.last += liveEngineLineGrace;
    if (const std::int64_t moved = times.clamp(record.time) - record.time;
        moved * logTickRate / 1000 != 0 && !record.kind.empty())
        record.values.add(logKeys::moved, moved * logTickRate / 1000);
    record.time = times.clamp(record.time);
    entry.afterLast = !m_setup.growing && !m_missions.isRunning(record.machine, *log.mission, record.time, 0);
    entry.idle = !m_missions.isRunning(record.machine, *log.mission, record.time,
                                       m_setup.growing ? liveEngineLineGrace : engineLineGrace);
}

MissionLog& Merger::missionLog(std::size_t mission)
{
    return m_missionLogs.try_emplace(mission, m_setup, mission).first->second;
}

void Merger::flush(std::size_t log)
{
    for (auto& [mission, missionLog] : m_missionLogs) {
        for (const std::string& machine : m_setup.survey.machinesIn(log))
            missionLog.release(maxTick, machine);
    }
}

void Merger::loseEnds(Log& log)
{
    for (const auto& [machine, mission] : log.lastIn) {
        if (std::exchange(log.lost[machine], 0) > 0 && m_missionLogs.contains(mission))
            m_missionLogs.at(mission).loseEnd(machine);
    }
}

void Merger::drop(std::size_t log)
{
    flush(log);
    loseEnds(m_logs.at(log));
    m_logs.erase(log);
    m_queueIsStale = true;
}

void Merger::finish()
{
    for (auto& [mission, missionLog] : m_missionLogs)
        missionLog.finish();
    for (auto& [number, log] : m_logs)
        loseEnds(log);
}

std::uint64_t Merger::bytesRead() const
{
    std::uint64_t bytes = 0;
    for (const auto& [number, log] : m_logs)
        bytes += log.file->bytesRead();
    return bytes;
}

} // namespace walkerscope::logs
