#include "recordings/logs/Merger.h"

#include "protocol/Text.h"
#include "recordings/format/Records.h"

#include <fmt/format.h>

#include <utility>

namespace walkerscope::logs {
namespace {

/// A record that comes after its frame has gone goes into the next one, unless it is this much too late.
constexpr Tick latestNudged = 2 * logTickRate;
/// So many in a row that are too late are another game, which must not join this one when its time has caught up.
constexpr int lateForRestart = 3;
constexpr std::size_t mostWaiting = 30'000;
constexpr std::size_t mostWatches = 1000;
/// Where a machine may give ids of its own, the events that have none are counted from here.
constexpr std::uint64_t spareCounters = 1'000'000'000;

} // namespace

Offsets readOffsets(const std::vector<std::string>& typed)
{
    Offsets offsets;
    for (const std::string_view text : typed) {
        const std::size_t equals = text.rfind('=');
        const auto amount = readReal(trimmed(text.substr(equals + 1)));
        if (equals == 0 || equals == std::string::npos || !amount || !(std::abs(*amount) <= latestTime))
            throw Error(fmt::format("--offset must be MACHINE=MS, like c2=-40, not {}", inQuotes(text)));
        const std::string machine = machineName(trimmed(text.substr(0, equals)));
        if (!offsets.emplace(machine, std::llround(*amount)).second)
            throw Error(fmt::format("--offset is given twice for {}", inQuotes(machine)));
    }
    return offsets;
}

Tick tickOf(const Offsets& offsets, const std::string& machine, std::int64_t time)
{
    const auto offset = offsets.find(machine);
    time += offset == offsets.end() ? 0 : offset->second;
    return time < 0 ? -1 : tickOfTime(time);
}

void Merger::Pace::advance(Tick tick)
{
    settled = latest < 0 ? tick : std::min(latest, tick);
    latest = tick;
}

void Merger::open(std::size_t source, std::unique_ptr<LogFile> file)
{
    const Tick first = tickOf(m_setup.offsets, file->anchor().machine, file->anchor().time);
    m_sources[source] = {std::move(file), {first, first}};
}

bool Merger::step(LogEnd end)
{
    for (;;) {
        const auto behind = std::ranges::min_element(
            m_sources, {}, [](const auto& at) { return std::pair(at.second.drained, at.second.pace.settled); });
        if (behind == m_sources.end() || behind->second.drained)
            break;
        auto& [number, source] = *behind;
        auto record = source.file->next(end);
        source.atEnd = !record;
        if (record) {
            source.quiet = false;
            if (!record->fromEngine)
                source.pace.advance(tickOf(m_setup.offsets, record->machine, record->time));
            admit(number, std::move(*record));
            return true;
        }
        // A finished log's last frames go once the other logs have caught up, while their causes are remembered.
        const Tick caughtUp = source.pace.latest + m_setup.holdBack;
        source.drained = end != LogEnd::Finished || source.pace.settled == caughtUp;
        if (end != LogEnd::Finished)
            continue;
        source.pace.settled = caughtUp;
        if (source.drained)
            releaseMachinesOf(number, source.pace.latest);
    }
    for (auto& [number, source] : m_sources)
        source.drained = false;
    return false;
}

void Merger::settleQuietLogs()
{
    for (auto& [number, source] : m_sources) {
        if (!std::exchange(source.quiet, true) || !source.atEnd)
            continue;
        while (auto record = source.file->next(LogEnd::Resting))
            admit(number, std::move(*record));
        releaseMachinesOf(number, maxTick);
    }
}

void Merger::close(std::size_t source)
{
    while (auto record = m_sources.at(source).file->next(LogEnd::Finished))
        admit(source, std::move(*record));
    drop(source);
}

void Merger::drop(std::size_t source)
{
    flush();
    m_sources.erase(source);
    std::erase_if(m_machines, [source](const auto& at) { return at.second.source == source; });
}

void Merger::flush()
{
    for (auto& [name, machine] : m_machines)
        release(machine, maxTick);
}

void Merger::beginRun()
{
    flush();
    for (auto& [name, machine] : m_machines)
        machine.log.forgetTicks();
    m_causes.clear();
    m_setup.beginRun();
}

std::uint64_t Merger::bytesRead() const
{
    std::uint64_t bytes = 0;
    for (const auto& [number, source] : m_sources)
        bytes += source.file->bytesRead();
    return bytes;
}

Merger::Machine& Merger::machineOf(const std::string& name)
{
    if (const auto known = m_machines.find(name); known != m_machines.end())
        return known->second;
    if (m_machines.size() >= limits::machines)
        throw Error(fmt::format("a recording is limited to {} machines", limits::machines));
    const std::uint64_t counter = m_setup.survey.machinesWithoutIds.contains(name) ? 0 : spareCounters;
    return m_machines.emplace(name, Machine{{name, m_setup.survey.watchTypes}, counter}).first->second;
}

WalkerId Merger::walkerOf(const std::string& name)
{
    if (name.empty())
        return noWalker;
    if (m_walkers.size() >= limits::walkersInFrame && !m_walkers.contains(name))
        throw Error(fmt::format("logs are limited to {} walkers", limits::walkersInFrame));
    return m_walkers.try_emplace(name, m_walkers.size() + 1).first->second;
}

void Merger::admit(std::size_t source, LogRecord record)
{
    const std::string name = record.machine;
    const std::int64_t line = record.line;
    try {
        place(source, std::move(record));
    } catch (const Error& error) {
        m_setup.notify({fmt::format("{}:{}: {}", m_sources.at(source).file->source().name, line, error.what()), true});
    }
    // Outside the try, since a failed write is no fault of the record's.
    const auto found = m_machines.find(name);
    if (found == m_machines.end())
        return;
    Machine& machine = found->second;
    release(machine, machine.pace.settled - m_setup.holdBack);
    while (machine.log.waiting() > mostWaiting)
        release(machine, machine.log.nextTick());
}

void Merger::place(std::size_t source, LogRecord record)
{
    Tick tick = tickOf(m_setup.offsets, record.machine, record.time);
    if (tick < 0 && !record.fromEngine)
        throw Error(fmt::format("t={} lies before time 0; --offset can move {}'s clock", record.time, record.machine));
    const WalkerId walker = walkerOf(record.walker);
    Machine& machine = machineOf(record.machine);
    for (const Literal& watch : record.watches) {
        if (machine.watches.size() >= mostWatches && !machine.watches.contains(watch.name))
            throw Error(fmt::format("{} is one too many: a machine is limited to {} watches", watch.name, mostWatches));
        machine.watches.insert(watch.name);
    }
    Entry entry{std::move(record), walker, {}, source, m_sources.at(source).file->source().label};
    if (entry.record.fromEngine) {
        enqueue(machine, tick, std::move(entry));
        return;
    }

    if (followTime(machine, tick, entry) && followSequence(machine, tick, entry))
        enqueue(machine, tick, std::move(entry));
}

/// False, or Error, for a record that has no place in this run.
bool Merger::followTime(Machine& machine, Tick tick, Entry& entry)
{
    entry.afterLoss = entry.afterStart = machine.source && machine.source != entry.source;
    if (machine.recordsTooLate >= lateForRestart && !entry.afterStart) {
        m_setup.notify({"", true});
        return false;
    }
    if (tick + latestNudged < machine.log.lastTick()) {
        if (!m_setup.beginRun) {
            const bool restarted = ++machine.recordsTooLate >= lateForRestart;
            throw Error(fmt::format("time goes back from {} to {}{}", formatTime(machine.pace.latest, logTickRate),
                                    formatTime(tick, logTickRate),
                                    restarted ? ", as if the game began again, so all later records of this machine "
                                                "are left out; split the log where it went back"
                                              : ""));
        }
        beginRun();
        entry.afterStart = true;
    }
    machine.recordsTooLate = 0;
    machine.source = entry.source;
    machine.pace.advance(tick);
    return true;
}

/// False for a line that only repeats the one before.
bool Merger::followSequence(Machine& machine, Tick tick, Entry& entry)
{
    const LogRecord& record = entry.record;
    if (entry.afterStart)
        machine.sequence.reset();
    if (!record.sequence)
        return true;
    const std::int64_t missing = *record.sequence - machine.sequence.value_or(*record.sequence - 1) - 1;
    const std::string_view text = std::string_view(record.text).substr(findRecord(record.text));
    if (missing == -1 && text == machine.lastText)
        return false;
    machine.sequence = record.sequence;
    machine.lastText = text;
    if (missing <= 0)
        return true;

    m_setup.notify({fmt::format("{}:{}: {} of {} missing before seq={}", m_sources.at(entry.source).file->source().name,
                                record.line, missing == 1 ? "1 record" : fmt::format("{} records", missing),
                                record.machine, *record.sequence)});
    LogRecord loss{.machine = record.machine, .kind = "log.missing", .line = record.line, .text = record.text};
    loss.values.add("records", missing);
    enqueue(machine, tick, {std::move(loss), noWalker, {}, entry.source, entry.label, true});
    return true;
}

void Merger::enqueue(Machine& machine, Tick tick, Entry entry)
{
    tick = std::max(tick, machine.log.lastTick() + 1);
    LogRecord& record = entry.record;
    if (!record.kind.empty()) {
        record.values.add("log.file", entry.label).add("log.line", record.line).add("log.text", record.text);
        entry.event = {{record.machine, record.id != 0 ? record.id : ++machine.lastCounter},
                       tick,
                       record.kind,
                       entry.walker,
                       record.cause ? record.cause : EventId{},
                       std::move(record.values)};
        if (record.machine == serverName)
            m_causes.noteServerEvent(*entry.event);
    }
    record.text = {};
    machine.log.add(tick, std::move(entry));
}

void Merger::releaseMachinesOf(std::size_t source, Tick until)
{
    for (auto& [name, machine] : m_machines) {
        if (machine.source == source)
            release(machine, until);
    }
}

void Merger::release(Machine& machine, Tick until)
{
    while (machine.log.waiting() > 0 && machine.log.nextTick() <= until) {
        LoggedFrame logged = machine.log.takeFrame();
        for (Event& event : logged.frame.events)
            m_causes.infer(event);
        m_setup.takeFrame(std::move(logged));
    }
}

} // namespace walkerscope::logs
