#include "recordings/import/merge/HeldValues.h"

#include "protocol/base/ShortText.h"
#include "protocol/model/Limits.h"
#include "protocol/model/LogKeys.h"

namespace walkerscope::logs {
namespace {

/// Overwrites a list of watches. It mostly has the same names already, and memory for its texts.
class WatchRewriter {
public:
    explicit WatchRewriter(Values& watches) : m_watches(watches) {}

    /// Returns the next watch's value, which is still the old one.
    Value& next(std::string_view name)
    {
        if (m_count == m_watches.size())
            m_watches.add(std::string(name), false);
        NamedValue& watch = m_watches[m_count++];
        if (!sameText(watch.name, name))
            watch.name = name;
        return watch.value;
    }

    /// Returns the next watch's value as a text, which may still be the old one.
    std::string& nextText(std::string_view name)
    {
        Value& value = next(name);
        return std::holds_alternative<std::string>(value) ? std::get<std::string>(value) : value.emplace<std::string>();
    }

    void dropRest()
    {
        if (m_count == m_watches.size())
            return;
        Values kept;
        kept.reserve(m_count);
        for (std::size_t index = 0; index < m_count; ++index)
            kept.add(std::move(m_watches[index].name), std::move(m_watches[index].value));
        m_watches = std::move(kept);
    }

private:
    Values& m_watches;
    std::size_t m_count = 0;
};

/// Overwrites the list with the names of the slots that pass the test.
template <typename Slots, typename Test>
void listNames(std::string& list, const Slots& slots, Test isListed)
{
    bool isFirst = true;
    for (const auto& slot : slots) {
        if (!isListed(slot))
            continue;
        if (std::exchange(isFirst, false))
            overwrite(list, slot.key->name);
        else
            (list += ' ') += slot.key->name;
    }
    if (isFirst)
        list.clear();
}

} // namespace

Value HeldValues::Slot::value() const
{
    if (!key->field)
        return watch;
    return key->field->info.type == FieldType::Text ? Value(text) : valueFromBits(bits, key->field->info);
}

std::size_t HeldValues::indexOf(std::string_view name) const
{
    return std::ranges::lower_bound(m_slots, name, {},
                                    [](const Slot& slot) -> std::string_view { return slot.key->name; }) -
           m_slots.begin();
}

const HeldValues::Slot* HeldValues::find(std::string_view name) const
{
    const std::size_t index = indexOf(name);
    return index < m_slots.size() && m_slots[index].key->name == name ? &m_slots[index] : nullptr;
}

void HeldValues::set(const StateValue& logged, std::optional<Value> watch, const Sampling& sampling, std::int64_t time,
                     std::int64_t loggedTime)
{
    const Key* key = logged.key;
    // Values mostly come in the order in which they came before.
    std::size_t index = m_lastSet < m_slots.size() ? m_slots[m_lastSet].follower : 0;
    if (index >= m_slots.size() || m_slots[index].key != key)
        index = indexOf(key->name);
    const bool isThere = index < m_slots.size() && (m_slots[index].key == key || m_slots[index].key->name == key->name);
    const std::string_view before = isThere ? m_slots[index].text : std::string_view();
    m_shortened = before.size() > logged.text.size() && before.starts_with(logged.text) ? key : nullptr;
    const auto at = m_slots.begin() + static_cast<std::ptrdiff_t>(index);
    if (logged.unreadable || (!key->field && !watch)) {
        if (isThere)
            m_slots.erase(at);
        return;
    }
    if (!isThere) {
        m_slots.insert(at, {key, &sampling.patternOf(key->name)});
        m_mayHaveTeam = m_mayHaveTeam || key->name == "team";
    }
    if (m_lastSet < m_slots.size())
        m_slots[m_lastSet].follower = index;
    m_lastSet = index;
    Slot& slot = m_slots[index];
    if (watch)
        slot.watch = std::move(*watch);
    slot.bits = logged.bits;
    overwrite(slot.text, logged.text);
    slot.time = time;
    slot.tick = m_lastTick = tickOfTime(time);
    slot.isPart = logged.isPart;
    slot.loggedTime = loggedTime;
    slot.mayBeCut = slot.endsLine = false;
}

bool HeldValues::isNewerThan(const StateValue& logged, std::int64_t loggedTime) const
{
    const Slot* slot = find(logged.key->name);
    return slot && slot->loggedTime > loggedTime && slot->text != logged.text;
}

bool HeldValues::wouldOverwrite(const StateValue& logged, Tick tick) const
{
    const Slot* slot = find(logged.key->name);
    return slot && slot->tick == tick && slot->text != logged.text;
}

void HeldValues::noteRecord(const LogRecord& record, const std::string* file)
{
    m_file = file;
    m_line = record.line;
    m_time = record.time;
    if (record.state.empty())
        return;
    // A line that is cut inside a number still parses. The next sample will show whether it was cut.
    const Key* firstKey = record.state.front().key;
    const bool endsEarly = firstKey == m_firstKey && record.state.size() < m_valueCount;
    if (record.lastKey && m_lastSet < m_slots.size() && m_slots[m_lastSet].key == record.lastKey) {
        Slot& last = m_slots[m_lastSet];
        last.endsLine = true;
        last.mayBeCut = (endsEarly || m_shortened == record.lastKey) && last.pattern->repeats;
    }
    m_firstKey = firstKey;
    m_valueCount = record.state.size();
}

std::int64_t HeldValues::overdueAt(const Slot& slot)
{
    const LoggingPattern& pattern = *slot.pattern;
    // One sample may be missing, and the game may stall.
    constexpr std::int64_t stallMilliseconds = 3000;
    return slot.time + (pattern.repeats ? 2 * pattern.longestInterval + stallMilliseconds : 2 * pattern.period);
}

bool HeldValues::isSampled() const
{
    return std::ranges::any_of(m_slots, [](const Slot& slot) {
        return slot.pattern->repeats ||
               (slot.pattern->period > 0 && (slot.isPart || slot.text.find('.') != std::string::npos));
    });
}

Tick HeldValues::nextChangeAfter(Tick tick) const
{
    Tick next = maxTick;
    const bool sampled = isSampled();
    for (const Slot& slot : m_slots) {
        if (slot.tick == tick && (slot.mayBeCut || !isBacked(slot, tick + 1, sampled)))
            return tick + 1;
        if (!sampled && !isBacked(slot, tick, sampled))
            next = std::min(next, tickOfTime(overdueAt(slot)) + 1);
    }
    return next;
}

bool HeldValues::isBacked(const Slot& slot, Tick tick, bool entityIsSampled) const
{
    if (slot.tick == tick)
        return !slot.mayBeCut;
    const LoggingPattern& pattern = *slot.pattern;
    if (!pattern.repeats && pattern.period == 0)
        return true;
    // If a value is missing for far longer than ever before while others arrive, it is logged on change after all. If
    // all samples of an entity stop, that proves nothing. But a counter that changed steadily has only stopped
    // changing.
    const std::int64_t overdue = overdueAt(slot);
    return m_time > overdue || (!entityIsSampled && tick > tickOfTime(overdue));
}

bool HeldValues::hasValuesFrom(Tick tick) const
{
    return m_lastTick == tick && std::ranges::count(m_slots, tick, &Slot::tick) > 0;
}

bool HeldValues::setFields(State& state) const
{
    std::bitset<builtinFieldCount> known;
    for (const Slot& slot : m_slots) {
        const BuiltinField* field = slot.key->field;
        if (!field)
            continue;
        known[field->info.id] = true;
        if (field->info.type == FieldType::Text)
            state.set(TextField{field->info.id, field->layout.textSlot}, slot.text);
        else
            state.setBits(field->info.id, slot.bits);
    }
    return known == state.known();
}

void HeldValues::fill(State& state, Tick tick, bool backed) const
{
    if (!setFields(state)) {
        state.clear();
        setFields(state);
    }
    if (m_slots.empty() && !m_file) {
        state.watches().clear();
        return;
    }
    const bool anySampled = isSampled();
    const auto isHeld = [&](const Slot& slot) { return !backed || !isBacked(slot, tick, anySampled); };
    WatchRewriter watches(state.watches());
    std::size_t heldCount = 0;
    for (const Slot& slot : m_slots) {
        if (!slot.key->field)
            watches.next(slot.key->name) = slot.watch;
        heldCount += isHeld(slot) ? 1 : 0;
    }
    listNames(watches.nextText(logKeys::lineEnds), m_slots, [](const Slot& slot) { return slot.endsLine; });
    if (m_file) {
        overwrite(watches.nextText(logKeys::file), *m_file);
        watches.next(logKeys::line) = m_line;
    }
    if (heldCount > 0 && heldCount == m_slots.size())
        overwrite(watches.nextText(logKeys::held), logKeys::allHeld);
    else if (heldCount > 0)
        listNames(watches.nextText(logKeys::held), m_slots, isHeld);
    else if (anySampled)
        watches.nextText(logKeys::held).clear();
    watches.dropRest();
}

Values HeldValues::values() const
{
    Values values;
    for (const Slot& slot : m_slots) {
        if (values.size() + logKeys::all.size() < limits::namedValues)
            values.add(slot.key->name, slot.value());
    }
    return values;
}

std::string_view HeldValues::team() const
{
    const Slot* slot = m_mayHaveTeam ? find("team") : nullptr;
    return slot ? std::string_view(slot->text) : std::string_view();
}

} // namespace walkerscope::logs
