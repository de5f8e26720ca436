#include "recordings/logs/LogFile.h"

#include "protocol/Error.h"
#include "protocol/Text.h"

#include <fmt/format.h>

namespace walkerscope::logs {
namespace {

constexpr std::size_t mostUnplaced = 1000;
constexpr std::size_t longestStack = 4096;

/// How far the line's clock is from the record's; none if either has no clock.
std::optional<std::int64_t> distance(const Anchor& anchor, std::optional<ClockTime> clock)
{
    return anchor.clock && clock ? std::optional(millisecondsBetween(*anchor.clock, *clock)) : std::nullopt;
}

} // namespace

LogFile::LogFile(LogSource source, std::optional<Anchor> first, Redactor& redactor, Notify notify)
    : m_source(std::move(source)), m_lines(m_source.storage), m_redactor(redactor), m_notify(std::move(notify)),
      m_readsEngine(first.has_value()), m_anchor(std::move(first).value_or(Anchor{}))
{
}

std::optional<LogRecord> LogFile::next(LogEnd end)
{
    while (m_ready.empty()) {
        std::optional<Line> line = m_lines.next();
        if (!line && end == LogEnd::Finished)
            line = m_lines.takeRest();
        if (line)
            readLine(*line);
        else if (end != LogEnd::Growing && !m_complaints.empty())
            placeComplaints(m_anchor);
        else
            return std::nullopt;
    }
    LogRecord record = std::move(m_ready.front());
    m_ready.pop_front();
    return record;
}

void LogFile::readLine(const Line& line)
{
    if (findRecord(line.text) == std::string::npos) {
        if (m_readsEngine)
            readEngineLine(line);
        return;
    }
    m_inStack = false;
    try {
        readRecord(line);
    } catch (const Error& error) {
        if (line.unfinished)
            notify(line, "the log ends in the middle of this record, so it was left out", false);
        else
            notify(line, error.what(), true);
    }
}

void LogFile::readRecord(const Line& line)
{
    if (line.overlong)
        throw Error(fmt::format("the line is over the limit of {} bytes", LineReader::longestLine));
    std::string text = m_redactor.redact(validUtf8(line.text));
    const std::size_t start = findRecord(text);
    if (start == std::string::npos)
        throw Error("the record's marker is part of an address or a path");
    const std::size_t length = line.unfinished ? trustedLength(text, start) : text.size();
    LogRecord record = parseRecord(std::string_view(text).substr(0, length), start);
    if (const std::string_view cut = trimmed(std::string_view(text).substr(length)); !cut.empty())
        notify(line, fmt::format("the line has no ending, so {} may be cut short and was left out", inQuotes(cut)),
               false);

    if (!record.machine.empty())
        m_namedMachine = record.machine;
    if (!m_source.machine.empty())
        record.machine = m_source.machine;
    else if (record.machine.empty())
        record.machine = m_anchor.machine;
    if (record.cause && (record.cause.machine.empty() || record.cause.machine == m_namedMachine))
        record.cause.machine = record.machine;

    Anchor anchor{record.machine, record.time, lastClockIn(std::string_view(text).substr(0, start))};
    placeComplaints(anchor);
    m_anchor = std::move(anchor);
    record.line = line.number;
    record.text = std::move(text);
    m_ready.push_back(std::move(record));
}

void LogFile::readEngineLine(const Line& line)
{
    const auto redacted = [&] { return m_redactor.redactEngineLine(validUtf8(line.text)); };
    if (complaintIn(line.text)) {
        if (m_complaints.size() >= mostUnplaced)
            placeComplaints(m_anchor);
        LogRecord record{.line = line.number, .text = redacted(), .fromEngine = true};
        // Redacting a launcher's prefix may have taken the engine's with it.
        const Complaint complaint = complaintIn(record.text).value_or(Complaint{true, {}, {}, record.text});
        record.kind = complaint.isError ? "engine.error" : "engine.warning";
        record.values.add("message", std::string(complaint.message)).add("channel", std::string(complaint.channel));
        m_inStack = complaint.isError;
        m_complaints.push_back({std::move(record), complaint.clock});
    } else if (m_inStack && hasEnginePrefix(line.text)) {
        m_inStack = false;
    } else if (m_inStack && !trimmed(line.text).empty()) {
        std::string& stack = m_complaints.back().stack;
        if (stack.size() + line.text.size() <= longestStack)
            stack.append(stack.empty() ? "" : "\n").append(trimmed(redacted()));
    }
}

void LogFile::placeComplaints(const Anchor& following)
{
    for (auto& [record, clock, stack] : m_complaints) {
        const auto sinceLast = distance(m_anchor, clock);
        const auto sinceNext = distance(following, clock);
        const bool nextIsNearer = sinceNext && (!sinceLast || std::abs(*sinceNext) < std::abs(*sinceLast));
        record.machine = (nextIsNearer ? following : m_anchor).machine;
        record.time = nextIsNearer ? following.time + *sinceNext : m_anchor.time + sinceLast.value_or(0);
        if (!stack.empty())
            record.values.add("stack", std::move(stack));
        m_ready.push_back(std::move(record));
    }
    m_complaints.clear();
    m_inStack = false;
}

void LogFile::notify(const Line& line, const std::string& text, bool recordLost) const
{
    if (m_notify)
        m_notify({fmt::format("{}:{}: {}", m_source.name, line.number, text), recordLost});
}

} // namespace walkerscope::logs
