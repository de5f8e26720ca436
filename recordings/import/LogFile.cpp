#include "recordings/import/LogFile.h"

#include "protocol/base/Error.h"
#include "protocol/base/ShortText.h"
#include "protocol/base/Text.h"
#include "protocol/model/LogKeys.h"

#include <fmt/format.h>

#include <cmath>

namespace walkerscope::logs {
namespace {

constexpr std::size_t mostUnplaced = 1000;
/// Each attempt parses the rest of the line, so a line full of cut records must not get one for each.
constexpr std::size_t mostAttemptsPerLine = 4;

/// Returns the milliseconds between two times of day, or none if either is missing.
std::optional<std::int64_t> distance(std::optional<ClockTime> from, std::optional<ClockTime> to)
{
    return from && to ? std::optional(millisecondsBetween(*from, *to)) : std::nullopt;
}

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

LogFile::LogFile(LogSource source, Setup setup)
    : m_source(std::move(source)), m_setup(std::move(setup)), m_lines(m_source.storage), m_anchor{m_setup.firstMachine}
{
}

RecordPtr LogFile::next(LogEnd end, std::int64_t lastLine)
{
    while (m_ready.empty()) {
        const bool mayRead = m_lines.linesRead() < lastLine;
        std::optional<Line> line = mayRead ? m_lines.next() : std::nullopt;
        if (!line && mayRead && end == LogEnd::Finished)
            line = m_lines.takeRest();
        if (line) {
            readLine(*line);
            continue;
        }
        if (end == LogEnd::Finished && mayRead)
            m_engineLines.finish();
        if (end != LogEnd::Growing && m_anchor.line != 0)
            placeEngineLines(m_anchor);
        if (m_ready.empty())
            return nullptr;
    }
    return m_ready.take();
}

void LogFile::readLine(const Line& line)
{
    if (RecordPtr kept = m_setup.parsed && m_setup.faults ? m_setup.parsed->take(line, *m_setup.parser) : nullptr) {
        m_engineLines.passRecord();
        try {
            acceptRecord(line, std::move(kept));
        } catch (const Error& error) {
            loseRecord(line, m_setup.redactor.redact(error.what()));
        }
        return;
    }
    if (!line.isPlain && line.text.find('\0') != std::string_view::npos) {
        loseRecord(line, "the record has zero bytes; save the log as UTF-8, or as UTF-16 with a byte-order mark");
        return;
    }
    // Names are learned in the first pass, so that all are known before the first frame is made.
    if (!m_setup.faults)
        m_setup.redactor.learnPlayerNames(line.text);
    const std::size_t first = findRecord(line.text);
    if (first == std::string::npos) {
        m_engineFinder.readLine(line.text);
        if (m_setup.faults)
            readEngineLine(line);
        return;
    }
    const bool wasPrefixRead = m_engineFinder.readPrefix(line.text.substr(0, first));
    m_engineLines.passRecord();
    if (line.overlong) {
        loseRecord(line, fmt::format("the line is over the limit of {} bytes", LineReader::longestLine));
        return;
    }
    // A line that was cut short has no line ending, so the next record continues on the same line.
    const std::string validText = line.isPlain ? std::string() : validUtf8(line.text);
    const std::string_view text = line.isPlain ? line.text : validText;
    for (std::size_t start = line.isPlain ? first : findRecord(text), tries = 0;
         start != std::string::npos && tries < mostAttemptsPerLine; ++tries) {
        const std::size_t next = findRecord(text, start + 1);
        try {
            // A record that is cut inside quotes would otherwise parse as one record with a long name.
            if (text.find("@WK1 t=", next) != std::string::npos || text.find("@WK2 t=", next) != std::string::npos)
                throw Error("the record is cut short, and runs into the next");
            const std::size_t length = line.unfinished ? trustedLength(text, start) : text.size();
            RecordPtr record = m_setup.parser->parse(text.substr(0, length), start, m_setup.redactor);
            const bool isOrdinary = tries == 0 && next == std::string::npos && !line.unfinished && !wasPrefixRead;
            if (m_setup.parsed && !m_setup.faults && isOrdinary)
                m_setup.parsed->add(line, *record);
            acceptRecord(line, std::move(record), trimmed(text.substr(length)));
            return;
        } catch (const Error& error) {
            if (line.unfinished && next == std::string::npos)
                notify(line, "the log ends in the middle of this record, so it was left out", Notice::Cost::Nothing);
            else
                loseRecord(line, m_setup.redactor.redact(error.what()));
            start = next;
        }
    }
}

void LogFile::acceptRecord(const Line& line, RecordPtr parsed, std::string_view cut)
{
    LogRecord& record = *parsed;
    if (record.lastKey && record.lastKey->role == Key::Role::Machine && m_namedMachine.starts_with(record.machine) &&
        m_namedMachine != record.machine)
        throw Error("the record is cut short");
    if (m_setup.faults && m_setup.faults->contains(line.number))
        throw Error(m_setup.faults->at(line.number));

    if (!record.machine.empty())
        overwrite(m_namedMachine, record.machine);
    if (!m_source.machine.empty())
        overwrite(record.machine, m_source.machine);
    else if (record.machine.empty())
        record.machine = m_anchor.machine;
    if (record.cause && (record.cause.machine.empty() || record.cause.machine == m_namedMachine))
        record.cause.machine = record.machine;
    const auto offset = m_setup.offsets.find(record.machine);
    const std::int64_t logged = record.time;
    record.time += offset == m_setup.offsets.end() ? 0 : offset->second;
    if (record.time < 0 && !m_setup.firstMachine.empty())
        throw Error(fmt::format("t={} lies before time 0; --offset can move {}'s clock", logged, record.machine));

    if (!cut.empty()) {
        notify(line,
               fmt::format("the line has no ending, so {} may be cut short and was left out",
                           inQuotes(m_setup.redactor.redact(cut))),
               Notice::Cost::Nothing);
        record.lastKey = nullptr;
    }
    for (const std::string& fault : record.faults)
        notify(line, fault, Notice::Cost::Value);
    nameNumbers(record);

    m_engineLines.passTime(record.clock, line.number);
    if (!m_engineLines.ready().empty())
        placeEngineLines({record.machine, record.time, record.clock, line.number});
    overwrite(m_anchor.machine, record.machine);
    std::tie(m_anchor.time, m_anchor.clock, m_anchor.line) = std::tie(record.time, record.clock, line.number);
    record.line = line.number;
    m_ready.add(std::move(parsed));
}

void LogFile::loseRecord(const Line& line, const std::string& why)
{
    notify(line, why, Notice::Cost::Record);
    if (m_setup.faults)
        *m_ready.add(m_setup.parser->newRecord()) = {.line = line.number, .origin = LogRecord::Origin::Unreadable};
}

void LogFile::readEngineLine(const Line& line)
{
    m_engineLines.read(line);
    std::deque<LogRecord>& unplaced = m_engineLines.ready();
    if (unplaced.size() <= mostUnplaced)
        return;
    // Of the prints and statistics before the first record, only the last ones can be related to it.
    const auto oldest = std::ranges::find_if(unplaced, [](const LogRecord& record) {
        return record.kind.empty() || record.kind == commonEvents.enginePrint;
    });
    if (m_anchor.line != 0 || oldest == unplaced.end()) {
        placeReady(m_anchor);
        return;
    }
    unplaced.erase(oldest);
    if (!std::exchange(m_hasDroppedPrints, true))
        notify(line,
               fmt::format("of the printed lines before the first record, only those among the last {} lines are kept",
                           mostUnplaced),
               Notice::Cost::Nothing);
}

/// A game may log a declared value by its number on one machine, and by its name on another.
void LogFile::nameNumbers(LogRecord& record)
{
    if (!m_setup.declarations || m_setup.declarations->fields.empty())
        return;
    for (StateValue& value : record.state) {
        if (const auto* names =
                value.isWatch()
                    ? m_namesOfValues.get(*value.key, [&] { return m_setup.declarations->namesOf(value.key->name); })
                    : nullptr)
            value = {.key = value.key,
                     .text = record.keep(toText(withName(value.literal().value(), *names))),
                     .quoted = true};
    }
}

LogFile::Anchor LogFile::nearestTo(const LogRecord& record, const Anchor& following) const
{
    const auto sinceLast = distance(m_anchor.clock, record.clock);
    const auto sinceNext = distance(following.clock, record.clock);
    const bool nextIsNearer =
        m_anchor.line == 0 || (sinceNext && (!sinceLast || std::abs(*sinceNext) < std::abs(*sinceLast)));
    return nextIsNearer ? following : m_anchor;
}

void LogFile::placeEngineLines(const Anchor& following)
{
    m_engineLines.endStack();
    if (!m_engineLines.ready().empty())
        placeReady(following);
}

void LogFile::placeReady(const Anchor& following)
{
    for (LogRecord& record : m_engineLines.ready()) {
        // What follows a crash is another launch.
        const bool isCrash = record.kind == commonEvents.engineError && logKeys::reportsCrash(record.values);
        const Anchor& nearest = isCrash && m_anchor.line != 0 ? m_anchor : nearestTo(record, following);
        record.machine = nearest.machine;
        record.nearestRecord = nearest.line;
        record.time = nearest.time + distance(nearest.clock, record.clock).value_or(0);
        nameClient(record);
        *m_ready.add(m_setup.parser->newRecord()) = std::move(record);
    }
    m_engineLines.ready().clear();
}

void LogFile::notify(const Line& line, const std::string& text, Notice::Cost cost) const
{
    if (m_setup.notify)
        m_setup.notify({fmt::format("{}:{}: {}", m_source.name, line.number, text), cost});
}

FirstLook::FirstLook(LogSource source, Redactor& redactor)
    : m_file(std::move(source),
             {.redactor = redactor, .parser = std::make_shared<RecordParser>(), .notify = [this](Notice notice) {
                  if (m_firstFault.empty() && notice.cost == Notice::Cost::Record)
                      m_firstFault = std::move(notice.text);
              }})
{
}

bool FirstLook::ready(LogEnd end)
{
    while (m_machine.empty()) {
        const auto record = m_file.next(end);
        if (!record)
            return false;
        m_hasRecord = true;
        m_machine = record->machine;
    }
    return true;
}

std::string FirstLook::askForMachine() const
{
    const LogSource& source = m_file.source();
    // A game names its machine in its first record, so the name was probably lost with that one.
    if (!m_firstFault.empty())
        return fmt::format(
            "{}; no other record says which machine wrote the log, so fix that one, or name the machine as in {}",
            m_firstFault, shellWord("c2=" + source.name));
    return fmt::format("{} does not say which machine wrote it (m=); name it, as in {} or {}", source.name,
                       shellWord("server=" + source.name), shellWord("c2=" + source.name));
}

} // namespace walkerscope::logs
