#include "recordings/import/Survey.h"

#include "recordings/format/Records.h"

#include <fmt/format.h>

namespace walkerscope::logs {
namespace {

constexpr std::size_t mostSegments = 256; ///< Of one machine in one log.

} // namespace

struct Survey::Log {
    struct Machine {
        SegmentFinder finder;
        std::vector<const LogSegment*> segments;
    };

    LogFile file;
    std::string firstMachine;
    std::size_t series;
    bool abandoned = false;
    std::map<std::string, Machine> machines;
    std::map<std::int64_t, std::string> faults; ///< By line.
    std::set<std::int64_t> repeats;
};

Survey::Survey(Redactor& redactor, Offsets offsets, const Header& header, bool growing)
    : m_redactor(redactor), m_offsets(std::move(offsets)), m_replicated(header.replicated),
      m_declarations(header.declarations), m_watchTypes(growing)
{
    for (const FieldDeclaration& field : m_declarations.fields) {
        if (field.replicated != Replication::No && field.tolerance == 0)
            m_replicated.push_back(field.name);
    }
}

Survey::~Survey() = default;

std::size_t Survey::open(const FirstLook& look, std::optional<std::size_t> successorOf)
{
    m_logs.push_back(std::make_unique<Log>(
        Log{{look.file().source(), {m_redactor, m_offsets, look.machine(), {}, {}, &m_declarations}},
            look.machine(),
            successorOf ? seriesOf(*successorOf) : m_logs.size()}));
    return m_logs.size() - 1;
}

std::size_t Survey::read(std::size_t log, LogEnd end, std::size_t most)
{
    std::size_t count = 0;
    for (; count < most && !m_logs[log]->abandoned; ++count) {
        const auto record = m_logs[log]->file.next(end);
        if (!record)
            break;
        learn(log, *record);
    }
    if (count < most && (count == 0 || end == LogEnd::Finished)) {
        for (auto& [name, machine] : m_logs[log]->machines)
            machine.finder.settle(end);
    }
    return count;
}

void Survey::abandon(std::size_t log)
{
    m_logs[log]->abandoned = true;
    read(log, LogEnd::Finished, 1);
}

void Survey::learn(std::size_t number, const LogRecord& record)
{
    Log& log = *m_logs[number];
    const std::string& name = record.machine;
    if (m_samplings.size() >= limits::machines && !m_samplings.contains(name)) {
        log.faults[record.line] = fmt::format("a recording is limited to {} machines", limits::machines);
        return;
    }
    m_samplings[name].learn(record, number);
    if (std::string& kind = m_kinds[record.entity]; kind.empty())
        kind = record.entityKind;
    auto machine = log.machines.find(name);
    if (machine == log.machines.end()) {
        const auto beginSegment = [this, &log, name, number]() -> LogSegment& {
            std::vector<const LogSegment*>& segments = log.machines.at(name).segments;
            if (segments.size() >= mostSegments)
                throw Error(
                    fmt::format("{}:{}: {} starts again over {} times, which is the limit; do its t, seq and id "
                                "keep rising within a mission?",
                                log.file.source().name, log.file.linesRead(), name, mostSegments));
            segments.push_back(&m_segments.emplace_back(LogSegment{name, number}));
            return m_segments.back();
        };
        const SegmentFinder finder({beginSegment,
                                    [&log](std::int64_t line, std::string why) { log.faults[line] = std::move(why); },
                                    [&log](std::int64_t line) { log.repeats.insert(line); }});
        machine = log.machines.emplace(name, Log::Machine{finder}).first;
    }
    RecordStamp stamp = RecordStamp::of(record, m_replicated);
    m_fingerprint += stamp.textHash;
    machine->second.finder.add(std::move(stamp));
    for (const StateValue& value : record.state) {
        if (!value.field && !value.unreadable)
            m_watchTypes.learn(value.literal);
    }
}

std::unique_ptr<LogFile> Survey::reader(std::size_t log, Notify notify) const
{
    const auto faultOf = [&faults = m_logs[log]->faults](std::int64_t line) {
        const auto found = faults.find(line);
        return found == faults.end() ? nullptr : &found->second;
    };
    return std::make_unique<LogFile>(source(log), LogFile::Setup{m_redactor, m_offsets, m_logs[log]->firstMachine,
                                                                 std::move(notify), faultOf, &m_declarations});
}

const LogSource& Survey::source(std::size_t log) const
{
    return m_logs[log]->file.source();
}

const std::string* Survey::kindOf(const std::string& entity) const
{
    const auto found = m_kinds.find(entity);
    return found == m_kinds.end() ? nullptr : &found->second;
}

std::uint64_t Survey::bytesRead(std::size_t log) const
{
    return m_logs[log]->file.bytesRead();
}

std::size_t Survey::seriesOf(std::size_t log) const
{
    return m_logs[log]->series;
}

std::int64_t Survey::lastDecidedLine(std::size_t log) const
{
    std::int64_t last = m_logs[log]->file.linesRead();
    for (const auto& [name, machine] : m_logs[log]->machines)
        last = std::min(last, machine.finder.openLine().value_or(INT64_MAX) - 1);
    return last;
}

bool Survey::isRepeat(std::size_t log, std::int64_t line) const
{
    return m_logs[log]->repeats.contains(line);
}

std::vector<std::string> Survey::machinesIn(std::size_t log) const
{
    std::vector<std::string> names;
    for (const auto& [name, machine] : m_logs[log]->machines)
        names.push_back(name);
    return names;
}

const LogSegment* Survey::segmentAt(std::size_t log, const std::string& machine, std::int64_t line) const
{
    const auto found = m_logs[log]->machines.find(machine);
    if (found == m_logs[log]->machines.end() || found->second.segments.empty())
        return nullptr;
    const std::vector<const LogSegment*>& all = found->second.segments;
    const auto after = std::ranges::upper_bound(all, line, {}, [](const LogSegment* at) { return at->lines.first; });
    return after == all.begin() ? *after : after[-1];
}

} // namespace walkerscope::logs
