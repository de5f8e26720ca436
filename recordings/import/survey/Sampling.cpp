#include "recordings/import/survey/Sampling.h"

#include "protocol/model/CommonEvents.h"
#include "protocol/model/Limits.h"
#include "recordings/import/survey/LogSegment.h"

#include <utility>

namespace walkerscope::logs {

bool SamplingLearner::Logged::follow(std::string_view newText, std::int64_t now)
{
    const std::uint64_t hash = quickHash(newText);
    const bool isSame = std::exchange(textHash, hash) == hash;
    if (tickOfTime(now) <= tickOfTime(time))
        return !isSame;
    const std::int64_t step = now - std::exchange(time, now);
    pattern->repeats = pattern->repeats || isSame;
    pattern->longestInterval = std::max(pattern->longestInterval, step);
    const std::int64_t allowedJitter = step / 5; // A game's timer is only as exact as its frames.
    if (std::abs(step - std::exchange(interval, step)) <= allowedJitter)
        pattern->period = std::max(pattern->period, step);
    return !isSame;
}

void SamplingLearner::learn(const LogRecord& record, MarkMaker& marks)
{
    // A restarted machine logs all its values again, which says nothing about its logging pattern.
    if (record.time < m_time - restartFall || record.sequence < m_sequence ||
        m_last.size() > 2 * limits::entitiesInFrame)
        m_last.clear();
    m_time = record.time;
    m_sequence = record.sequence;
    if (record.kind == commonEvents.streamOut || record.kind == commonEvents.streamIn)
        m_last.erase(record.entity);
    if (!record.kind.empty())
        marks.noteEvent(record);
    if (record.state.empty())
        return;
    auto& [all, place] = m_last[record.entity];
    LoggedPlace newPlace = place;
    auto position = all.begin();
    for (const StateValue& value : record.state) {
        if (value.unreadable)
            continue;
        const std::size_t key = value.key->number;
        if (position == all.end() || position->key != key)
            position = std::ranges::lower_bound(all, key, {}, &Logged::key);
        if (const std::size_t axis = value.field() ? value.field()->info.id - fields::body::position[0].id : SIZE_MAX;
            axis < newPlace.parts.size()) {
            newPlace.parts[axis] = fromBits<float>(value.bits);
            newPlace.time = record.time;
        }
        if (position != all.end() && position->key == key) {
            const std::int64_t interval =
                position->pattern->repeats ? std::max<std::int64_t>(record.time - position->time, 0) : 0;
            if (position++->follow(value.text, record.time) && !value.isPart)
                marks.noteChange(record, value, interval);
        } else if (LoggingPattern* pattern = m_learnt.entryOf(value.key->name)) {
            position = all.insert(position, {key, pattern, quickHash(value.text), record.time}) + 1;
        }
    }
    if (newPlace.parts != place.parts)
        marks.noteMove(record, place, newPlace);
    place = newPlace;
}

void SamplingLearner::mergeInto(Sampling& sampling) const
{
    for (const auto& [name, learnt] : m_learnt.m_patterns) {
        if (LoggingPattern* known = sampling.entryOf(name))
            *known = {known->repeats || learnt.repeats, std::max(known->period, learnt.period),
                      std::max(known->longestInterval, learnt.longestInterval)};
    }
}

LoggingPattern* Sampling::entryOf(const std::string& name)
{
    return m_patterns.size() < 2 * limits::namedValues || m_patterns.contains(name) ? &m_patterns[name] : nullptr;
}

const LoggingPattern& Sampling::patternOf(const std::string& name) const
{
    static const LoggingPattern onChange;
    const auto found = m_patterns.find(name);
    return found == m_patterns.end() ? onChange : found->second;
}

} // namespace walkerscope::logs
