#include "recordings/import/LogFile.h"

#include "protocol/base/Error.h"
#include "protocol/base/Text.h"
#include "protocol/model/LogKeys.h"

#include <fmt/format.h>

#include <cmath>

namespace walkerscope::logs {
namespace {

constexpr std::size_t mostUnplaced = 1000;
constexpr std::size_t longestStack = 4096;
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

std::unique_ptr<LogRecord> LogFile::next(LogEnd end, std::int64_t lastLine)
{
    while (m_ready.empty()) {
        const bool mayRead = m_lines.linesRead() < lastLine;
        std::optional<Line> line = mayRead ? m_lines.next() : std::nullopt;
        if (!line && mayRead && end == LogEnd::Finished)
            line = m_lines.takeRest();
        if (line)
            readLine(*line);
        else if (end != LogEnd::Growing && (!m_unplaced.empty() || !m_prints.empty()) && m_anchor.line != 0)
            placeEngineLines(m_anchor);
        else
            return nullptr;
    }
    auto record = std::move(m_ready.front());
    m_ready.pop_front();
    return record;
}

void LogFile::readLine(const Line& line)
{
    if (!line.isPlain && line.text.find('\0') != std::string_view::npos) {
        loseRecord(line, "the record has zero bytes; save the log as UTF-8, or as UTF-16 with a byte-order mark");
        return;
    }
    // Names are learned in the first pass, so that all are known before the first frame is made.
    if (!m_setup.faultOf)
        m_setup.redactor.learnPlayerNames(line.text);
    if (findRecord(line.text) == std::string::npos) {
        if (m_setup.faultOf)
            readEngineLine(line);
        return;
    }
    m_inStack = false;
    if (line.overlong) {
        loseRecord(line, fmt::format("the line is over the limit of {} bytes", LineReader::longestLine));
        return;
    }
    // A line that was cut short has no line ending, so the next record continues on the same line.
    const std::string validText = line.isPlain ? std::string() : validUtf8(line.text);
    const std::string_view text = line.isPlain ? line.text : validText;
    for (std::size_t start = findRecord(text), tries = 0; start != std::string::npos && tries < mostAttemptsPerLine;
         ++tries) {
        try {
            readRecord(line, text, start);
            return;
        } catch (const Error& error) {
            const std::size_t next = findRecord(text, start + 1);
            if (line.unfinished && next == std::string::npos)
                notify(line, "the log ends in the middle of this record, so it was left out", Notice::Cost::Nothing);
            else
                loseRecord(line, m_setup.redactor.redact(error.what()));
            start = next;
        }
    }
}

void LogFile::readRecord(const Line& line, std::string_view text, std::size_t start)
{
    // A record that is cut inside quotes would otherwise parse as one record with a long name.
    if (const std::size_t next = findRecord(text, start + 1);
        text.find("@WK1 t=", next) != std::string::npos || text.find("@WK2 t=", next) != std::string::npos)
        throw Error("the record is cut short, and runs into the next");
    const std::size_t length = line.unfinished ? trustedLength(text, start) : text.size();
    auto parsed = m_setup.parser->parse(text.substr(0, length), start, m_setup.redactor);
    LogRecord& record = *parsed;
    if (record.lastKey && record.lastKey->name == std::string_view("m") && m_namedMachine.starts_with(record.machine) &&
        m_namedMachine != record.machine)
        throw Error("the record is cut short");
    if (const std::string* fault = m_setup.faultOf ? m_setup.faultOf(line.number) : nullptr)
        throw Error(*fault);

    if (!record.machine.empty())
        m_namedMachine = record.machine;
    if (!m_source.machine.empty())
        record.machine = m_source.machine;
    else if (record.machine.empty())
        record.machine = m_anchor.machine;
    if (record.cause && (record.cause.machine.empty() || record.cause.machine == m_namedMachine))
        record.cause.machine = record.machine;
    const auto offset = m_setup.offsets.find(record.machine);
    const std::int64_t logged = record.time;
    record.time += offset == m_setup.offsets.end() ? 0 : offset->second;
    if (record.time < 0 && !m_setup.firstMachine.empty())
        throw Error(fmt::format("t={} lies before time 0; --offset can move {}'s clock", logged, record.machine));

    if (const std::string_view cut = trimmed(text.substr(length)); !cut.empty()) {
        notify(line,
               fmt::format("the line has no ending, so {} may be cut short and was left out",
                           inQuotes(m_setup.redactor.redact(cut))),
               Notice::Cost::Nothing);
        record.lastKey = nullptr;
    }
    for (const std::string& fault : record.faults)
        notify(line, fault, Notice::Cost::Value);
    nameNumbers(record);

    Anchor anchor{record.machine, record.time, record.clock, line.number};
    placeEngineLines(anchor);
    m_anchor = std::move(anchor);
    record.line = line.number;
    m_ready.push_back(std::move(parsed));
}

void LogFile::loseRecord(const Line& line, const std::string& why)
{
    notify(line, why, Notice::Cost::Record);
    if (m_setup.faultOf)
        m_ready.push_back(
            std::make_unique<LogRecord>(LogRecord{.line = line.number, .origin = LogRecord::Origin::Unreadable}));
}

void LogFile::readEngineLine(const Line& line)
{
    const auto redacted = [&] {
        return m_setup.redactor.redactEngineLine(validUtf8(line.text)) + (line.overlong ? "…" : "");
    };
    if (engineMessageIn(line.text)) {
        if (m_unplaced.size() >= mostUnplaced)
            placeEngineLines(m_anchor);
        LogRecord record{.line = line.number, .text = redacted(), .origin = LogRecord::Origin::Engine};
        // Redacting a launcher's prefix may have taken the engine's with it.
        const auto said = engineMessageIn(record.text).value_or(EngineMessage{.isError = true, .message = record.text});
        record.kind = (said.isError ? commonEvents.engineError : commonEvents.engineWarning).name;
        record.clock = said.clock;
        record.values.add("message", std::string(said.message)).add("channel", std::string(said.channel));
        m_inStack = said.isError;
        m_unplaced.push_back({std::move(record), {}, said.isCrash});
    } else if (!m_inStack || hasEnginePrefix(line.text)) {
        m_inStack = false;
        readPrint(line);
    } else if (!trimmed(line.text).empty()) {
        std::string& stack = m_unplaced.back().stack;
        constexpr std::string_view cut = "…";
        if (!stack.ends_with(cut)) {
            if (!stack.empty())
                stack += '\n';
            stack.append(stack.size() + line.text.size() <= longestStack ? trimmed(redacted()) : cut);
        }
    }
}

void LogFile::readPrint(const Line& line)
{
    if (printIn(line.text).value_or("").empty())
        return;
    // Of the prints before the first record, only the last ones can be related to it.
    if (m_prints.size() >= mostUnplaced && m_anchor.line == 0) {
        if (!std::exchange(m_hasDroppedPrints, true))
            notify(line,
                   fmt::format("of the printed lines before the first record, only the last {} are kept", mostUnplaced),
                   Notice::Cost::Nothing);
        m_prints.pop_front();
    } else if (m_prints.size() >= mostUnplaced) {
        placePrints(m_anchor);
    }
    LogRecord record{.kind = std::string(commonEvents.enginePrint.name),
                     .line = line.number,
                     .text = m_setup.redactor.redactEngineLine(validUtf8(line.text)) + (line.overlong ? "…" : ""),
                     .origin = LogRecord::Origin::Print};
    const std::string_view message = printIn(record.text).value_or(record.text);
    record.clock = lastClockIn(std::string_view(record.text).substr(0, message.data() - record.text.data()));
    record.values.add(commonEvents.enginePrint["message"], std::string(message));
    m_prints.push_back(std::move(record));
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
            value = {.key = value.key, .text = toText(withName(value.literal().value(), *names)), .quoted = true};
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

/// A print gets exactly the time of its nearest record. A separate frame would add rows that no record confirms.
void LogFile::placePrints(const Anchor& following)
{
    for (LogRecord& record : std::exchange(m_prints, {})) {
        const Anchor& nearest = nearestTo(record, following);
        record.machine = nearest.machine;
        record.nearestRecord = nearest.line;
        record.time = nearest.time;
        m_ready.push_back(std::make_unique<LogRecord>(std::move(record)));
    }
}

void LogFile::placeEngineLines(const Anchor& following)
{
    if (following.line != 0 && !m_prints.empty())
        placePrints(following);
    for (auto& [record, stack, isCrash] : m_unplaced) {
        // What follows a crash is another launch.
        const Anchor& nearest = isCrash && m_anchor.line != 0 ? m_anchor : nearestTo(record, following);
        record.machine = nearest.machine;
        record.nearestRecord = nearest.line;
        record.time = nearest.time + distance(nearest.clock, record.clock).value_or(0);
        if (!stack.empty())
            record.values.add("stack", std::move(stack));
        m_ready.push_back(std::make_unique<LogRecord>(std::move(record)));
    }
    m_unplaced.clear();
    m_inStack = false;
}

void LogFile::notify(const Line& line, const std::string& text, Notice::Cost cost) const
{
    if (m_setup.notify)
        m_setup.notify({fmt::format("{}:{}: {}", m_source.name, line.number, text), cost});
}

FirstLook::FirstLook(LogSource source, Redactor& redactor, Notify notify)
    : m_file(std::move(source),
             {.redactor = redactor, .parser = std::make_shared<RecordParser>(), .notify = std::move(notify)})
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

std::string askForMachine(const LogSource& source)
{
    return fmt::format("{} does not say which machine wrote it (m=); name it, as in {} or {}", source.name,
                       shellWord("server=" + source.name), shellWord("c2=" + source.name));
}

} // namespace walkerscope::logs
