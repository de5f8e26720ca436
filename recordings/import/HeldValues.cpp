#include "recordings/import/HeldValues.h"

#include "protocol/model/Limits.h"
#include "protocol/model/LogKeys.h"

namespace walkerscope::logs {

void HeldValues::set(const StateValue& logged, std::optional<Value> value, const LoggingPattern& pattern,
                     std::int64_t time)
{
    const auto& [name, text, quoted] = logged.literal;
    m_shortened.clear();
    const auto before = m_slots.find(name);
    if (before != m_slots.end() && before->second.text.size() > text.size() && before->second.text.starts_with(text))
        m_shortened = name;
    if (value)
        m_slots.insert_or_assign(before, name,
                                 Slot{logged.field, std::move(*value), logged.bits, text, &pattern, time});
    else if (before != m_slots.end())
        m_slots.erase(before);
}

bool HeldValues::wouldOverwrite(const StateValue& logged, Tick tick) const
{
    const auto slot = m_slots.find(logged.literal.name);
    return slot != m_slots.end() && tickOfTime(slot->second.time) == tick && slot->second.text != logged.literal.text;
}

void HeldValues::noteRecord(const LogRecord& record, const std::string& file)
{
    m_file = file;
    m_line = record.line;
    m_time = record.time;
    if (record.state.empty())
        return;
    // A line that is cut within a number still reads. The next sample will tell.
    const std::string& firstKey = record.state.front().literal.name;
    const bool endsEarly = firstKey == m_firstKey && record.state.size() < m_valueCount;
    if (const auto last = m_slots.find(record.lastKey); last != m_slots.end() && last->second.pattern->repeats)
        last->second.mayBeCut = endsEarly || m_shortened == record.lastKey;
    m_firstKey = firstKey;
    m_valueCount = record.state.size();
}

std::int64_t HeldValues::overdueAt(const Slot& slot)
{
    const LoggingPattern& pattern = *slot.pattern;
    return slot.time + (pattern.repeats ? 2 * pattern.longestInterval + 3000 : 2 * pattern.period);
}

bool HeldValues::isSampled() const
{
    return std::ranges::any_of(m_slots, [](const auto& entry) {
        const Slot& slot = entry.second;
        return slot.pattern->repeats || (slot.pattern->period > 0 && slot.text.find('.') != std::string::npos);
    });
}

Tick HeldValues::nextChangeAfter(Tick tick) const
{
    Tick next = maxTick;
    const bool sampled = isSampled();
    for (const auto& [name, slot] : m_slots) {
        if (tickOfTime(slot.time) == tick)
            return tick + 1;
        if (!sampled && !isBacked(slot, tick, sampled))
            next = std::min(next, tickOfTime(overdueAt(slot)) + 1);
    }
    return next;
}

bool HeldValues::isBacked(const Slot& slot, Tick tick, bool entityIsSampled) const
{
    if (tickOfTime(slot.time) == tick)
        return !slot.mayBeCut;
    const LoggingPattern& pattern = *slot.pattern;
    if (!pattern.repeats && pattern.period == 0)
        return true;
    // A value that has stayed away for far longer than ever, while others came, is logged on change after all. The
    // samples of an entity that all cease tell nothing, but a count that came steadily has only come to rest.
    const std::int64_t overdue = overdueAt(slot);
    return m_time > overdue || (!entityIsSampled && tick > tickOfTime(overdue));
}

bool HeldValues::hasValuesFrom(Tick tick) const
{
    return std::ranges::any_of(m_slots, [tick](const auto& entry) { return tickOfTime(entry.second.time) == tick; });
}

State HeldValues::stateAt(Tick tick, bool backed) const
{
    State state;
    std::string held;
    bool anyBacked = false;
    const bool anySampled = isSampled();
    for (const auto& [name, slot] : m_slots) {
        if (!slot.field)
            state.watches().add(name, slot.value);
        else if (slot.field->info.type == FieldType::Text)
            state.set(TextField{slot.field->info.id, slot.field->layout.textSlot}, slot.text);
        else
            state.setBits(slot.field->info.id, slot.bits);
        if (backed && isBacked(slot, tick, anySampled))
            anyBacked = true;
        else
            held.append(held.empty() ? "" : " ").append(name);
    }
    if (!m_file.empty())
        state.watches().add(logKeys::file, m_file).add(logKeys::line, m_line);
    if (!held.empty() || anySampled)
        state.watches().add(logKeys::held, anyBacked ? held : std::string(logKeys::allHeld));
    return state;
}

Values HeldValues::values() const
{
    Values values;
    for (const auto& [name, slot] : m_slots) {
        if (values.size() + logKeys::all.size() < limits::namedValues)
            values.add(name, slot.value);
    }
    return values;
}

std::string HeldValues::team() const
{
    const auto slot = m_slots.find("team");
    return slot == m_slots.end() ? "" : slot->second.text;
}

} // namespace walkerscope::logs
