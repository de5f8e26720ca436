#include "recordings/import/Sampling.h"

#include "protocol/model/Limits.h"
#include "recordings/import/Stretch.h"

namespace walkerscope::logs {

void Sampling::learn(const LogRecord& record, std::size_t log)
{
    // A machine that has started again logs all its values anew, which is no habit.
    if (log != m_log || record.time < m_time - restartFall || record.sequence < m_sequence)
        m_last.clear();
    m_log = log;
    m_time = record.time;
    m_sequence = record.sequence;
    if (record.kind == "stream.out" || record.kind == "stream.in")
        m_last.erase(record.entity);
    if (m_last.size() > 2 * limits::entitiesInFrame)
        m_last.clear();
    for (const StateValue& value : record.state) {
        const std::string& name = value.literal.name;
        if (value.unreadable || (m_habits.size() >= 2 * limits::namedValues && !m_habits.contains(name)))
            continue;
        Habit& habit = m_habits[name];
        const auto [place, isNew] = m_last[record.entity].try_emplace(name, Logged{value.literal.text, record.time});
        Logged& last = place->second;
        const std::int64_t interval = record.time - last.time;
        if (isNew || tickOfTime(record.time) <= tickOfTime(last.time)) {
            last.text = value.literal.text;
            continue;
        }
        habit.repeats = habit.repeats || value.literal.text == last.text;
        habit.longestInterval = std::max(habit.longestInterval, interval);
        if (std::abs(interval - last.interval) <= interval / 5)
            habit.period = std::max(habit.period, interval);
        last = {value.literal.text, record.time, interval};
    }
}

const Habit& Sampling::habitOf(const std::string& name) const
{
    static const Habit onChange;
    const auto found = m_habits.find(name);
    return found == m_habits.end() ? onChange : found->second;
}

} // namespace walkerscope::logs
