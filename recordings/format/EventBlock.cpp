#include "recordings/format/EventBlock.h"

#include "protocol/base/ShortText.h"

#include <deque>
#include <memory_resource>
#include <unordered_map>

namespace walkerscope {
namespace {

/// How a value is stored. It shares a number with the value's name.
enum class StoredAs : std::uint8_t { False, True, Integer, Single, Real, Text };
constexpr int storedAsBits = 3;

std::vector<std::string_view> namesIn(const Directory& chunk)
{
    std::vector<std::string_view> names{chunk.machine};
    for (const ExtraColumn& extra : chunk.extras)
        names.emplace_back(extra.name);
    return names;
}

class EventWriter {
public:
    explicit EventWriter(const Directory& chunk) : m_tick(chunk.ticks.front()), m_counter(chunk.firstCounter)
    {
        for (const std::string_view name : namesIn(chunk))
            m_numbers.try_emplace(name, ++m_textCount);
    }

    void put(const Event& event)
    {
        putVarint(m_out, event.tick - std::exchange(m_tick, event.tick));
        putVarint(m_out, zigzag(event.id.counter - std::exchange(m_counter, event.id.counter)));
        putVarint(m_out, numberOf(event.kind));
        putVarint(m_out, event.entity);
        putVarint(m_out, event.values.size() << 1 | (event.cause ? 1 : 0));
        if (event.cause) {
            putVarint(m_out, numberOf(event.cause.machine));
            const bool isOwn = event.cause.machine == event.id.machine;
            const std::uint64_t from = isOwn ? m_counter : std::exchange(m_otherCause, event.cause.counter);
            putVarint(m_out, zigzag(event.cause.counter - from));
        }
        for (const auto& [name, value] : event.values)
            put(name, value);
    }

    Bytes finish() const
    {
        Bytes all;
        putText(all, m_texts);
        return all + m_out;
    }

private:
    /// Returns 0 for a new text, which is then the next of the block's texts.
    std::uint64_t numberOf(std::string_view text)
    {
        const auto [known, isNew] = m_numbers.try_emplace(text, m_textCount + 1);
        if (!isNew)
            return known->second;
        ++m_textCount;
        putText(m_texts, text);
        return 0;
    }

    void put(const std::string& name, const Value& value)
    {
        const auto putName = [&](StoredAs form) {
            putVarint(m_out, numberOf(name) << storedAsBits | static_cast<std::uint64_t>(form));
        };
        if (const auto* flag = std::get_if<bool>(&value)) {
            putName(*flag ? StoredAs::True : StoredAs::False);
        } else if (const auto* integer = std::get_if<std::int64_t>(&value)) {
            putName(StoredAs::Integer);
            putVarint(m_out, zigzag(*integer));
        } else if (const auto* single = std::get_if<float>(&value)) {
            putName(StoredAs::Single);
            putFixed(m_out, *single);
        } else if (const auto* real = std::get_if<double>(&value)) {
            putName(StoredAs::Real);
            putFixed(m_out, *real);
        } else {
            putName(StoredAs::Text);
            putVarint(m_out, numberOf(std::get<std::string>(value)));
        }
    }

    Bytes m_out;
    Bytes m_texts;
    std::pmr::monotonic_buffer_resource m_memory;
    std::pmr::unordered_map<std::string_view, std::uint64_t, QuickHash, SameText> m_numbers{&m_memory};
    std::uint64_t m_textCount = 0;
    Tick m_tick;
    std::uint64_t m_counter;
    std::uint64_t m_otherCause = 0;
};

class EventReader {
public:
    EventReader(ByteView plain, const Directory& chunk)
        : m_chunk(chunk), m_reader(plain), m_newTexts(m_reader.text()), m_texts(namesIn(chunk)),
          m_tick(chunk.ticks.front()), m_counter(chunk.firstCounter)
    {
    }

    bool atEnd() const { return m_reader.atEnd(); }

    void take(Event& event)
    {
        spend(sizeof event + m_chunk.machine.size());
        event.tick = m_tick += static_cast<Tick>(m_reader.varint(m_chunk.ticks.back() - m_tick));
        event.id = {m_chunk.machine, m_counter += unzigzag(m_reader.varint())};
        event.kind = text(m_reader.varint());
        event.entity = static_cast<EntityId>(m_reader.varint(UINT32_MAX));
        const std::uint64_t parts = m_reader.varint(limits::namedValues << 1 | 1);
        if ((parts & 1) != 0) {
            const std::uint64_t machine = m_reader.varint();
            event.cause.machine = text(machine);
            const std::uint64_t distance = unzigzag(m_reader.varint());
            event.cause.counter = machine == 1 ? m_counter + distance : m_otherCause += distance;
        }
        spend((parts >> 1) * sizeof(NamedValue));
        event.values.reserve(parts >> 1);
        for (std::uint64_t count = parts >> 1; count > 0; --count) {
            const std::uint64_t head = m_reader.varint();
            std::string name(text(head >> storedAsBits));
            event.values.add(std::move(name), value(static_cast<StoredAs>(head & ((1 << storedAsBits) - 1))));
        }
    }

private:
    /// A few bytes can repeat a long text any number of times. A writer stays well within the limit.
    void spend(std::size_t bytes)
    {
        m_spent += bytes;
        if (m_spent > 4 * limits::decodedBytes)
            throw Damaged();
    }

    std::string_view text(std::uint64_t number)
    {
        if (number == 0) {
            m_newTexts.name(m_kept.emplace_back());
            m_texts.emplace_back(m_kept.back());
            number = m_texts.size();
        }
        if (number > m_texts.size())
            throw Damaged();
        spend(m_texts[number - 1].size());
        return m_texts[number - 1];
    }

    Value value(StoredAs form)
    {
        switch (form) {
        case StoredAs::False: return false;
        case StoredAs::True: return true;
        case StoredAs::Integer: return static_cast<std::int64_t>(unzigzag(m_reader.varint()));
        case StoredAs::Single: return m_reader.fixed<float>();
        case StoredAs::Real: return m_reader.fixed<double>();
        case StoredAs::Text: return std::string(text(m_reader.varint()));
        }
        throw Damaged();
    }

    const Directory& m_chunk;
    ByteReader m_reader;
    ByteReader m_newTexts;
    std::vector<std::string_view> m_texts;
    std::deque<std::string> m_kept;
    Tick m_tick;
    std::uint64_t m_counter;
    std::uint64_t m_otherCause = 0;
    std::size_t m_spent = 0;
};

} // namespace

Bytes encodeEvents(std::span<const Event> events, const Directory& chunk)
{
    if (events.empty())
        return {};
    EventWriter writer(chunk);
    for (const Event& event : events)
        writer.put(event);
    return compress(writer.finish());
}

std::vector<Event> decodeEvents(ByteView block, const Directory& chunk)
{
    std::vector<Event> events;
    if (block.empty())
        return events;
    const Bytes plain = decompress(block);
    events.reserve(std::min<std::uint64_t>(chunk.eventCount, limits::listLength));
    if (chunk.version >= 3) {
        for (EventReader reader(plain, chunk); !reader.atEnd();)
            reader.take(events.emplace_back());
        return events;
    }
    try {
        for (Frame& part : decodeFrames(plain))
            std::ranges::move(part.events, std::back_inserter(events));
    } catch (const Error&) {
        throw Damaged();
    }
    return events;
}

} // namespace walkerscope
