#include "recordings/import/ParsedLines.h"

#include "protocol/base/ShortText.h"
#include "protocol/model/ValueConversion.h"

namespace walkerscope::logs {
namespace {

constexpr std::size_t parsedBlockBytes = 32'768;

/// The parts that a record has.
enum Parts : unsigned {
    HasSequence = 1,
    HasClock = 2,
    HasLastKey = 4,
    HasEvent = 8,
    HasParent = 16,
    HasShape = 32,
    OnlyDraws = 64
};
/// The flags of a value, above its type.
enum ValueFlags : unsigned { TypeBits = 15, Quoted = 16, VectorPart = 32, Ground = 64 };

/// Writes into memory that is known to have room. Appending each byte to a string takes three times as long.
class RoomyWriter {
public:
    explicit RoomyWriter(char* start) : m_at(start) {}

    char* end() const { return m_at; }
    void number(std::uint64_t value)
    {
        for (; value >= 0x80; value >>= 7)
            *m_at++ = static_cast<char>(value | 0x80);
        *m_at++ = static_cast<char>(value);
    }
    /// Writes the difference from `last`, and updates that.
    void step(std::int64_t value, std::int64_t& last) { number(zigzag(value - std::exchange(last, value))); }
    template <typename Plain>
    void fixed(const Plain& value)
    {
        std::memcpy(m_at, &value, sizeof value);
        m_at += sizeof value;
    }
    void text(std::string_view text)
    {
        number(text.size());
        copyText(text, std::exchange(m_at, m_at + text.size()));
    }

private:
    char* m_at;
};

/// Reads what a RoomyWriter of this process has written, and so need not check it.
class TrustingReader {
public:
    explicit TrustingReader(const char* start) : m_at(start) {}
    const char* position() const { return m_at; }

    std::uint64_t number()
    {
        std::uint64_t value = 0;
        for (int shift = 0;; shift += 7) {
            const auto byte = static_cast<std::uint8_t>(*m_at++);
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80)
                return value;
        }
    }

    /// Adds a difference to `last`, and returns that.
    std::int64_t step(std::int64_t& last) { return last += static_cast<std::int64_t>(unzigzag(number())); }

    template <typename Plain>
    Plain fixed()
    {
        return wordAt<Plain>(std::exchange(m_at, m_at + sizeof(Plain)));
    }

    std::string_view text()
    {
        const std::size_t size = number();
        return {std::exchange(m_at, m_at + size), size};
    }

private:
    const char* m_at;
};

bool isSingle(const Key& key)
{
    return key.field && key.field->info.type == FieldType::Single;
}

/// Calls the functions for each part of a shape that a record can give.
template <typename AnyShape, typename OnPlain, typename OnText>
void forEachPartOf(AnyShape& shape, OnPlain onPlain, OnText onText)
{
    std::apply([&](auto&... parts) { (onPlain(parts), ...); },
               std::tie(shape.draw, shape.entity, shape.at, shape.to, shape.radius, shape.size, shape.rotation,
                        shape.local, shape.milliseconds));
    for (auto* text : {&shape.name, &shape.color, &shape.text, &shape.layer})
        onText(*text);
}

/// Returns an upper bound. All texts but the names of an event's values are parts of the line.
std::size_t roomFor(const LogRecord& record)
{
    constexpr std::size_t forHeading = 256;
    constexpr std::size_t forValue = 32;
    std::size_t bytes = forHeading + record.text.size() + forValue * record.state.size();
    for (const auto& [name, value] : record.values) {
        const auto* text = std::get_if<std::string>(&value);
        bytes += forValue + name.size() + (text ? text->size() : 0);
    }
    return bytes;
}

void writeState(const LogRecord& record, RoomyWriter& out)
{
    const std::less<> isBefore;
    out.number(record.state.size());
    for (const StateValue& value : record.state) {
        // Only the height of a place with two parts is not in the line.
        const bool isGround = isBefore(value.text.data(), record.text.data()) ||
                              isBefore(record.text.data() + record.text.size(), value.text.data());
        out.number(value.key->number);
        out.number(static_cast<unsigned>(value.type) | (value.quoted ? Quoted : 0U) | (value.isPart ? VectorPart : 0U) |
                   (isGround ? Ground : 0U));
        if (!isGround) {
            out.number(value.text.data() - record.text.data());
            out.number(value.text.size());
        }
        if (isSingle(*value.key))
            out.fixed(static_cast<std::uint32_t>(value.bits));
        else if (value.type == FieldType::Real)
            out.fixed(value.bits);
        else
            out.number(value.bits);
    }
}

void readState(TrustingReader& in, const Keys& keys, LogRecord& record)
{
    for (std::size_t count = in.number(); count > 0; --count) {
        StateValue& value = record.state.emplace_back();
        value.key = &keys.numbered(in.number());
        const auto flags = static_cast<unsigned>(in.number());
        value.type = static_cast<FieldType>(flags & TypeBits);
        value.quoted = (flags & Quoted) != 0;
        value.isPart = (flags & VectorPart) != 0;
        value.text = "0";
        if ((flags & Ground) == 0) {
            const std::size_t offset = in.number();
            value.text = {record.text.data() + offset, in.number()};
        }
        if (isSingle(*value.key))
            value.bits = in.fixed<std::uint32_t>();
        else
            value.bits = value.type == FieldType::Real ? in.fixed<Bits>() : in.number();
    }
}

void writeEvent(const LogRecord& record, RoomyWriter& out)
{
    out.text(record.kind);
    out.number(record.id);
    out.text(record.cause.machine);
    out.number(record.cause.counter);
    out.number(record.values.size());
    for (const auto& [name, value] : record.values) {
        out.text(name);
        out.number(static_cast<unsigned>(typeOf(value)));
        if (const auto* text = std::get_if<std::string>(&value))
            out.text(*text);
        else
            out.number(bitsOf(value));
    }
}

void readEvent(TrustingReader& in, LogRecord& record)
{
    // Three more values will lead back to the line.
    constexpr std::size_t originValues = 3;
    record.kind = in.text();
    record.id = in.number();
    record.cause.machine = in.text();
    record.cause.counter = in.number();
    const std::size_t count = in.number();
    record.values.reserve(count + originValues);
    for (std::size_t index = 0; index < count; ++index) {
        std::string name(in.text());
        const auto type = static_cast<FieldType>(in.number());
        record.values.add(std::move(name), type == FieldType::Text ? Value(std::string(in.text()))
                                                                   : valueFromBits(in.number(), {.type = type}));
    }
}

} // namespace

void ParsedLines::add(const Line& line, const LogRecord& record)
{
    if (m_isFull || !record.faults.empty() || !record.otherTexts.empty() || record.text != line.text)
        return;
    if (const std::size_t room = m_used + roomFor(record); m_block.size() < room)
        m_block.resize(2 * room);
    RoomyWriter out(m_block.data() + m_used);
    out.step(line.number, m_last.line);
    out.number(line.text.size());
    out.number((record.sequence ? HasSequence : 0U) | (record.clock ? HasClock : 0U) |
               (record.lastKey ? HasLastKey : 0U) | (record.kind.empty() ? 0U : HasEvent) |
               (record.parent ? HasParent : 0U) | (record.shape ? HasShape : 0U) | (record.onlyDraws ? OnlyDraws : 0U));
    out.step(record.time, m_last.time);
    for (const std::string* name : {&record.machine, &record.entity, &record.entityKind})
        out.text(*name);
    if (record.sequence)
        out.step(*record.sequence, m_last.sequence);
    if (record.clock)
        out.step(*record.clock, m_last.clock);
    if (record.lastKey)
        out.number(record.lastKey->number);
    if (record.parent)
        out.text(*record.parent);
    if (record.shape)
        forEachPartOf(
            *record.shape, [&out](const auto& part) { out.fixed(part); },
            [&out](const std::string& text) { out.text(text); });
    if (record.kind.empty())
        writeState(record, out);
    else
        writeEvent(record, out);
    m_used = out.end() - m_block.data();
    if (m_used >= parsedBlockBytes)
        spillBlock();
}

void ParsedLines::spillBlock()
{
    const auto block = m_spill.put(ByteView(m_block).substr(0, std::exchange(m_used, 0)));
    m_isFull = !block;
    if (block)
        m_blocks.push_back(*block);
}

void ParsedLines::finishAdding()
{
    if (m_used > 0)
        spillBlock();
    Bytes().swap(m_block);
    m_last = {};
}

void ParsedLines::advance()
{
    if (m_used == m_block.size() && m_nextBlock < m_blocks.size()) {
        m_spill.get(m_blocks[m_nextBlock++], m_block);
        m_used = 0;
    }
    if (m_used == m_block.size()) {
        m_last.line = INT64_MAX;
        return;
    }
    TrustingReader in(m_block.data() + m_used);
    in.step(m_last.line);
    m_used = in.position() - m_block.data();
}

RecordPtr ParsedLines::take(const Line& line, RecordParser& parser)
{
    if (m_last.line < line.number)
        advance();
    if (m_last.line != line.number)
        return nullptr;
    TrustingReader in(m_block.data() + m_used);
    // Another length shows that the log has been overwritten since.
    if (in.number() != line.text.size()) {
        m_last.line = INT64_MAX;
        return nullptr;
    }
    if (constexpr std::size_t ahead = 256; m_used + ahead < m_block.size())
        __builtin_prefetch(m_block.data() + m_used + ahead);
    RecordPtr taken = parser.newRecord();
    LogRecord& record = *taken;
    const Keys& keys = parser.keys();
    record.text = line.text;
    const std::uint64_t parts = in.number();
    record.time = in.step(m_last.time);
    for (std::string* name : {&record.machine, &record.entity, &record.entityKind})
        overwrite(*name, in.text());
    if ((parts & HasSequence) != 0)
        record.sequence = in.step(m_last.sequence);
    if ((parts & HasClock) != 0)
        record.clock = static_cast<ClockTime>(in.step(m_last.clock));
    if ((parts & HasLastKey) != 0)
        record.lastKey = &keys.numbered(in.number());
    if ((parts & HasParent) != 0)
        record.parent = std::string(in.text());
    if ((parts & HasShape) != 0) {
        record.shape = std::make_unique<DebugShape>();
        forEachPartOf(
            *record.shape, [&in]<typename Plain>(Plain& part) { part = in.fixed<Plain>(); },
            [&in](std::string& text) { text = in.text(); });
    }
    record.onlyDraws = (parts & OnlyDraws) != 0;
    if ((parts & HasEvent) != 0)
        readEvent(in, record);
    else
        readState(in, keys, record);
    m_used = in.position() - m_block.data();
    return taken;
}

} // namespace walkerscope::logs
