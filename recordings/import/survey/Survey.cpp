#include "recordings/import/survey/Survey.h"

#include "protocol/base/Text.h"
#include "recordings/format/Records.h"
#include "recordings/store/Parallel.h"

#include <fmt/format.h>

#include <condition_variable>
#include <mutex>
#include <numeric>

namespace walkerscope::logs {
namespace {

constexpr std::size_t mostSegments = 256; ///< The limit for one machine in one log.

} // namespace

/// The first pass over one log. It touches no state that other logs share, except through `numbering`.
struct Survey::Log {
    struct Machine {
        SegmentFinder finder;
        SamplingLearner sampling{};
        std::vector<const LogSegment*> segments{};
    };

    Log(Survey& survey, const FirstLook& look, std::size_t series)
        : number(survey.m_logs.size()), series(series), firstMachine(look.machine()),
          redactor([this, &survey](const std::string& kind, const std::string& secret) {
              return numbering ? numbering(kind, secret) : survey.m_redactor.numberOf(kind, secret);
          }),
          parser(std::make_shared<RecordParser>(survey.m_axes.hasZUp())),
          parsed(survey.m_spill ? std::make_unique<ParsedLines>(*survey.m_spill) : nullptr),
          file(look.file().source(),
               {redactor, parser, survey.m_offsets, firstMachine, {}, {}, &survey.m_declarations, parsed.get()}),
          stamper(survey.m_replicated), marks(survey.m_replicated, survey.m_axes.metresPerUnit())
    {
    }

    std::size_t read(LogEnd end, std::size_t most);
    /// Finds or creates a machine. Returns null past the limit.
    Machine* machineOf(const std::string& name);
    void learn(const LogRecord& record);

    std::size_t number;
    std::size_t series;
    std::string firstMachine;
    Redactor::Numbering numbering; ///< Set while logs are read in parallel.
    Redactor redactor;
    std::shared_ptr<RecordParser> parser;
    std::unique_ptr<ParsedLines> parsed;
    LogFile file;
    RecordDigester stamper;
    MarkMaker marks;
    bool abandoned = false;
    std::map<std::string, Machine> machines;
    std::pair<const std::string, Machine>* lastMachine = nullptr;
    std::map<std::int64_t, std::string> faults; ///< By line.
    std::set<std::int64_t> repeats;

    // These members are kept until the survey takes them.
    std::list<LogSegment> segments;
    ByName<std::string> kinds;
    WatchTypes watchTypes{false};
    KeyCache<WatchTypes::Seen*> watches; ///< The entries of watchTypes.
    std::uint64_t fingerprint = 0;
};

std::size_t Survey::Log::read(LogEnd end, std::size_t most)
{
    std::size_t count = 0;
    for (; count < most && !abandoned; ++count) {
        const auto record = file.next(end);
        if (!record)
            break;
        learn(*record);
    }
    if (count < most && (count == 0 || end == LogEnd::Finished)) {
        for (auto& [name, machine] : machines)
            machine.finder.settle(end);
    }
    return count;
}

Survey::Log::Machine* Survey::Log::machineOf(const std::string& name)
{
    if (lastMachine && sameText(lastMachine->first, name))
        return &lastMachine->second;
    if (const auto known = machines.find(name); known != machines.end()) {
        lastMachine = &*known;
        return &known->second;
    }
    if (machines.size() >= limits::machines)
        return nullptr;
    const auto beginSegment = [this, name]() -> LogSegment& {
        std::vector<const LogSegment*>& own = machines.at(name).segments;
        if (own.size() >= mostSegments)
            throw Error(fmt::format("{}:{}: {} restarts more than {} times, which is the limit; do its t, seq and id "
                                    "keep rising within a mission?",
                                    file.source().name, file.linesRead(), name, mostSegments));
        own.push_back(&segments.emplace_back(LogSegment{name, number}));
        return segments.back();
    };
    const SegmentFinder finder({beginSegment,
                                [this](std::int64_t line, std::string why) { faults[line] = std::move(why); },
                                [this](std::int64_t line) { repeats.insert(line); }});
    return &machines.emplace(name, Machine{finder}).first->second;
}

void Survey::Log::learn(const LogRecord& record)
{
    Machine* machine = machineOf(record.machine);
    if (!machine) {
        faults[record.line] = fmt::format("a recording is limited to {} machines", limits::machines);
        return;
    }
    machine->sampling.learn(record, marks);
    if (std::string& kind = kinds[record.entity]; kind.empty() && !record.entityKind.empty())
        kind = record.entityKind;
    RecordDigest& digest = stamper.digestOf(record);
    marks.moveInto(digest.marks);
    fingerprint += digest.textHash;
    machine->finder.add(digest);
    for (const StateValue& value : record.state) {
        const auto seenOf = [&] { return watchTypes.seenOf(value.key->name); };
        if (WatchTypes::Seen* seen = value.isWatch() ? watches.get(*value.key, seenOf) : nullptr)
            seen->learn(value.literal(), value.reading());
    }
}

Survey::Survey(Redactor& redactor, Offsets offsets, const Header& header, bool growing)
    : m_redactor(redactor), m_offsets(std::move(offsets)), m_replicated(header.replicated),
      m_declarations(header.declarations), m_axes(header), m_watchTypes(growing)
{
    if (!growing)
        m_spill.emplace();
    for (const FieldDeclaration& field : m_declarations.fields) {
        if (field.replicated != Replication::No && field.tolerance == 0)
            m_replicated.push_back(field.name);
    }
}

Survey::~Survey() = default;

std::size_t Survey::open(const FirstLook& look, std::optional<std::size_t> successorOf)
{
    m_logs.push_back(std::make_unique<Log>(*this, look, successorOf ? seriesOf(*successorOf) : m_logs.size()));
    return m_logs.size() - 1;
}

void Survey::takeFrom(Log& log)
{
    m_segments.splice(m_segments.end(), log.segments);
    for (const auto& [name, machine] : log.machines)
        machine.sampling.mergeInto(m_samplings[name]);
    for (auto& [entity, kind] : std::exchange(log.kinds, {})) {
        if (std::string& first = m_kinds[entity]; first.empty())
            first = std::move(kind);
    }
    m_watchTypes.takeFrom(log.watchTypes);
    log.watches = {};
    m_redactor.learnPlayerNames(log.redactor);
    m_fingerprint += std::exchange(log.fingerprint, 0);
}

std::size_t Survey::read(std::size_t log, LogEnd end, std::size_t most)
{
    const std::size_t count = m_logs[log]->read(end, most);
    takeFrom(*m_logs[log]);
    return count;
}

void Survey::readAll(int threads, const Progress& progress)
{
    constexpr std::size_t recordsBetweenReports = 1024;
    std::mutex mutex;
    std::condition_variable changed;
    std::vector<bool> hasEnded(m_logs.size());
    std::size_t turn = 0; // All logs before it have been taken.
    const auto end = [&](const Log& log) {
        const std::scoped_lock lock(mutex);
        hasEnded[log.number] = true;
        for (; turn < m_logs.size() && hasEnded[turn]; ++turn)
            takeFrom(*m_logs[turn]);
        changed.notify_all();
    };
    const auto readOne = [&](std::size_t number, const Progress& own) {
        Log& log = *m_logs[number];
        // A new secret is numbered only once no earlier log can bring one.
        log.numbering = [&, number](const std::string& kind, const std::string& secret) {
            std::unique_lock lock(mutex);
            // Reporting throws if the import is cancelled or another log fails, and the turn would never come.
            const auto mayGoOn = [&] { return turn == number || m_redactor.knows(kind, secret); };
            while (!changed.wait_for(lock, std::chrono::milliseconds(50), mayGoOn))
                own.report(0);
            changed.notify_all();
            return m_redactor.numberOf(kind, secret);
        };
        const auto size = static_cast<double>(log.file.source().storage->size());
        while (log.read(LogEnd::Finished, recordsBetweenReports) == recordsBetweenReports)
            own.report(std::min(static_cast<double>(log.file.bytesRead()) / size, 1.0));
        log.parsed->finishAdding();
        log.numbering = nullptr;
        end(log);
    };
    // The largest log begins first, or it might end alone. It may wait for its turn, so the others need a thread.
    std::vector<std::size_t> order(m_logs.size());
    std::iota(order.begin(), order.end(), 0);
    if (threads > 1 && !order.empty()) {
        const auto largest =
            std::ranges::max_element(order, {}, [this](std::size_t log) { return source(log).storage->size(); });
        std::rotate(order.begin(), largest, largest + 1);
    }
    forEachInParallel(
        order.size(), threads, [&](std::size_t index, const Progress& own) { readOne(order[index], own); }, progress);
}

void Survey::abandon(std::size_t log)
{
    m_logs[log]->abandoned = true;
    read(log, LogEnd::Finished, 1);
}

std::unique_ptr<LogFile> Survey::reader(std::size_t log, Notify notify) const
{

    return std::make_unique<LogFile>(source(log),
                                     LogFile::Setup{m_redactor, m_logs[log]->parser, m_offsets,
                                                    m_logs[log]->firstMachine, std::move(notify), &m_logs[log]->faults,
                                                    &m_declarations, m_logs[log]->parsed.get()});
}

const LogSource& Survey::source(std::size_t log) const
{
    return m_logs[log]->file.source();
}

Engine Survey::engineOf(std::size_t log) const
{
    return m_logs[log]->file.engine();
}

const std::string* Survey::kindOf(const std::string& entity) const
{
    const auto found = m_kinds.find(entity);
    return found == m_kinds.end() ? nullptr : &found->second;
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

std::string Survey::unusedOffset(std::vector<std::string> machines) const
{
    for (std::size_t log = 0; log < logCount(); ++log)
        std::ranges::copy(machinesIn(log), std::back_inserter(machines));
    for (const auto& [machine, offset] : m_offsets) {
        if (!machines.empty() && std::ranges::count(machines, machine) == 0)
            return "--offset: " + unknownName("machine", machine, machines);
    }
    return {};
}

LogSegment& Survey::splitOffStart(LogSegment& segment, std::int64_t time)
{
    const auto position = std::ranges::find(m_segments, &segment, [](const LogSegment& at) { return &at; });
    LogSegment& start = *m_segments.insert(position, segment);
    start.times.last = time - 1;
    segment.times.first = time;
    segment.earlierPart = &start;
    return start;
}

const LogSegment* Survey::segmentAt(std::size_t log, const std::string& machine, std::int64_t line,
                                    std::int64_t time) const
{
    const auto found = m_logs[log]->machines.find(machine);
    if (found == m_logs[log]->machines.end() || found->second.segments.empty())
        return nullptr;
    const std::vector<const LogSegment*>& all = found->second.segments;
    const auto after = std::ranges::upper_bound(all, line, {}, [](const LogSegment* at) { return at->lines.first; });
    const LogSegment* segment = after == all.begin() ? *after : after[-1];
    while (segment->earlierPart && time < segment->times.first)
        segment = segment->earlierPart;
    return segment;
}

} // namespace walkerscope::logs
