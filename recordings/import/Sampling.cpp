#include "recordings/import/Sampling.h"

#include "protocol/model/CommonEvents.h"
#include "protocol/model/Limits.h"
#include "recordings/import/LogSegment.h"

namespace walkerscope::logs {

void Sampling::learn(const LogRecord& record, std::size_t log)
{
    // A machine that has started again logs all its values anew, which is no habit.
    if (log != m_log || record.time < m_time - restartFall || record.sequence < m_sequence)
        m_last.clear();
    m_log = log;
    m_time = record.time;
    m_sequence = record.sequence;
    if (record.kind == commonEvents.streamOut || record.kind == commonEvents.streamIn)
        m_last.erase(record.entity);
    if (m_last.size() > 2 * limits::entitiesInFrame)
        m_last.clear();
    for (const StateValue& value : record.state) {
        const std::string& name = value.literal.name;
        if (value.unreadable || (m_patterns.size() >= 2 * limits::namedValues && !m_patterns.contains(name)))
            continue;
        LoggingPattern& pattern = m_patterns[name];
        const auto [place, isNew] = m_last[record.entity].try_emplace(name, Logged{value.literal.text, record.time});
        Logged& last = place->second;
        const std::int64_t interval = record.time - last.time;
        if (isNew || tickOfTime(record.time) <= tickOfTime(last.time)) {
            last.text = value.literal.text;
            continue;
        }
        pattern.repeats = pattern.repeats || value.literal.text == last.text;
        pattern.longestInterval = std::max(pattern.longestInterval, interval);
        if (std::abs(interval - last.interval) <= interval / 5)
            pattern.period = std::max(pattern.period, interval);
        last = {value.literal.text, record.time, interval};
    }
}

const LoggingPattern& Sampling::patternOf(const std::string& name) const
{
    static const LoggingPattern onChange;
    const auto found = m_patterns.find(name);
    return found == m_patterns.end() ? onChange : found->second;
}

} // namespace walkerscope::logs
