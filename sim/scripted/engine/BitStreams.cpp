// The engine's encodings are not published, so ours only have to round-trip. Those that lose precision in the
// engine, such as Half, keep it here.

#include "sim/scripted/engine/BitStreams.h"

#include "sim/scripted/engine/Natives.h"

#include <fmt/format.h>

#include <bit>

namespace walkerscope::sim::scripted {

using enforce::NativeCall;
using enforce::NativeClass;
using enforce::Natives;
using enforce::ScriptValue;
using enforce::Type;

namespace {

using Words = std::vector<std::uint32_t>;

/// The value's bits, as they lie in the engine's memory.
Words wordsOf(const ScriptValue& value)
{
    if (value.isVector()) {
        const auto words = std::bit_cast<std::array<std::uint32_t, 3>>(value.asVector());
        return {words.begin(), words.end()};
    }
    if (value.isTime()) {
        const auto bits = std::bit_cast<std::uint64_t>(value.milliseconds());
        return {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32), 0};
    }
    Words words;
    for (const ScriptValue& item : value.object() ? std::span(value.object()->items) : std::span(&value, 1)) {
        const auto word =
            item.isFloat() ? std::bit_cast<std::uint32_t>(item.asFloat()) : static_cast<std::uint32_t>(item.toInt());
        const Words more = item.isVector() ? wordsOf(item) : Words{word};
        words.insert(words.end(), more.begin(), more.end());
    }
    return words;
}

/// Reads a value of the same type as `model` from the words. An array is filled in.
ScriptValue valueFrom(std::span<const std::uint32_t>& words, const ScriptValue& model)
{
    const auto next = [&words] {
        const std::uint32_t word = words.empty() ? 0 : words.front();
        words = words.subspan(words.empty() ? 0 : 1);
        return word;
    };
    if (enforce::Object* list = model.object()) {
        for (ScriptValue& item : list->items)
            item = item.object() ? item : valueFrom(words, item);
        return model;
    }
    if (model.isVector())
        return std::bit_cast<Vec3>(std::array{next(), next(), next()});
    const std::uint32_t word = next();
    if (model.isTime())
        return enforce::Timestamp{std::bit_cast<double>(word | std::uint64_t{next()} << 32)};
    if (model.isFloat())
        return std::bit_cast<float>(word);
    return model.isBool() ? ScriptValue(word != 0) : static_cast<std::int32_t>(word);
}

/// The source of an unknown in the value, or among its items; empty if there is none.
std::string_view unknownSourceIn(const ScriptValue& value)
{
    const enforce::Object* list = value.object();
    if (!list)
        return value.unknown() ? value.unknown()->source : "";
    const auto item = std::ranges::find_if(list->items, &ScriptValue::unknown);
    return item == list->items.end() ? list->unknownItems : item->unknown()->source;
}

class StreamUser {
public:
    StreamUser(NativeCall& call, const ScriptValue& stream) : m_call(call), m_object(call.objectOf(stream))
    {
        if (!m_object.attached<BitStream>())
            call.interpreter.needAnswer(call.callable.name);
    }

    BitStream& stream() const { return *m_object.attached<BitStream>(); }
    /// Returns the unknown call that the stream was passed to; empty if there was none.
    std::string_view unknownCallSource() const
    {
        return stream().content.isIncomplete ? stream().content.unknownSource : m_object.unknownItems;
    }

    void write(std::span<const Bits::Bit> bits, std::string_view unknownSource, std::string what)
    {
        Bits& content = stream().content;
        m_call.interpreter.budget().spendBytes(bits.size() + sizeof(Bits::Part));
        content.parts.push_back({content.bits.size(), bits.size(), std::move(what), m_call.interpreter.stack().site()});
        content.bits.insert(content.bits.end(), bits.begin(), bits.end());
        content.unknownSource = unknownSource.empty() ? content.unknownSource : unknownSource;
    }

    /// Reads bits, or returns nullopt past the end. `what` is empty if this continues the previous read.
    std::optional<std::vector<Bits::Bit>> read(std::size_t length, const std::string& what)
    {
        BitStream& from = stream();
        m_call.interpreter.budget().spendBytes(length);
        if (!unknownCallSource().empty())
            return std::vector(length, Bits::NotKnown);
        const auto& parts = from.content.parts;
        const auto part = std::ranges::lower_bound(parts, from.position, {}, &Bits::Part::start);
        const bool isShort = from.position + length > from.content.bits.size();
        const bool differs =
            from.comparesParts && !what.empty() && part != parts.end() && !part->what.empty() && part->what != what;
        if ((isShort || differs) && from.mismatch.empty()) {
            const std::string wanted = what.empty() ? "on" : what;
            from.mismatch = differs ? fmt::format("it reads {} where {} was written", what, part->what)
                                    : fmt::format("it reads {} after all that was written", wanted);
            from.mismatchSite = m_call.interpreter.stack().site();
            from.writtenAt = differs ? part->site : enforce::Site();
        }
        if (isShort)
            return std::nullopt;
        const auto first = from.content.bits.begin() +
                           static_cast<std::ptrdiff_t>(std::exchange(from.position, from.position + length));
        return std::vector(first, first + static_cast<std::ptrdiff_t>(length));
    }

    /// `coding` is like "Int"; empty for plain bits.
    void writeValue(const ScriptValue& value, std::size_t length, std::string_view coding)
    {
        if (value.isText() || coding == "String" || coding == "ResourceName") {
            writeValue(value.unknown() ? value : static_cast<std::int32_t>(value.text().size()), 32, "text");
            for (const char character : value.text())
                write(bitsOf({static_cast<unsigned char>(character)}, 8), {}, {});
            return;
        }
        const std::string_view source = unknownSourceIn(value);
        write(source.empty() ? bitsOf(wordsOf(value), length) : std::vector(length, Bits::NotKnown), source,
              describe(value, length, coding));
    }

    /// Reads a value of the model's type, or returns nullopt past the end.
    std::optional<ScriptValue> readValue(ScriptValue model, std::size_t length, std::string_view coding)
    {
        if (const enforce::Unknown* unknown = model.unknown())
            model = unknown->type ? defaultOf(*unknown->type) : 0;
        if (model.isText()) {
            auto count = readValue(0, 32, "text");
            if (!count || count->unknown())
                return count;
            const auto characters =
                count->toInt() >= 0 && static_cast<std::size_t>(count->toInt()) <= enforce::limits::textBytes
                    ? read(std::size_t{8} * count->toInt(), {})
                    : std::nullopt;
            std::string text(characters ? count->toInt() : 0, '\0');
            for (std::size_t bit = 0; bit < text.size() * 8; ++bit)
                text[bit / 8] = static_cast<char>(text[bit / 8] | ((*characters)[bit] == Bits::One ? 1 << bit % 8 : 0));
            return characters ? std::optional<ScriptValue>(text) : std::nullopt;
        }
        const auto bits = read(length, describe(model, length, coding));
        if (!bits)
            return std::nullopt;
        if (std::ranges::count(*bits, Bits::NotKnown) > 0)
            return m_call.interpreter.unknown(unknownSource());
        Words words((length + 31) / 32);
        for (std::size_t bit = 0; bit < length; ++bit)
            words[bit / 32] |= (*bits)[bit] == Bits::One ? 1U << bit % 32 : 0;
        std::span<const std::uint32_t> rest = words;
        return valueFrom(rest, model);
    }

    /// Writes the first argument, or reads into it.
    bool pass(std::size_t length, std::string_view coding)
    {
        if (!stream().isReading) {
            writeValue(m_call[0], length, coding);
            return true;
        }
        const auto value = readValue(m_call[0], length, coding);
        if (value)
            m_call.give(0, *value);
        return value.has_value();
    }

    std::string_view unknownSource() const
    {
        return unknownCallSource().empty() ? stream().content.unknownSource : unknownCallSource();
    }

private:
    static std::vector<Bits::Bit> bitsOf(const Words& words, std::size_t length)
    {
        std::vector bits(length, Bits::Zero);
        for (std::size_t bit = 0; bit < std::min(length, words.size() * 32); ++bit)
            bits[bit] = (words[bit / 32] >> bit % 32 & 1) != 0 ? Bits::One : Bits::Zero;
        return bits;
    }

    /// Describes a value, like "a float of 32 bits"; empty if its type is not known.
    static std::string describe(const ScriptValue& value, std::size_t length, std::string_view coding)
    {
        if (coding == "text")
            return "a string";
        if (coding == "IntRange")
            return fmt::format("an IntRange of {} bits", length);
        if (!coding.empty())
            return fmt::format(
                "{} {}", std::string_view("AEIOU").find(coding[0]) == std::string_view::npos ? "a" : "an", coding);
        const char* type = length == 1 ? "a bool" : "a whole number";
        if (value.isFloat() || value.isVector())
            type = value.isFloat() ? "a float" : "a vector";
        if (value.unknown())
            return {};
        return fmt::format("{} of {} bit{}", type, length, length == 1 ? "" : "s");
    }

    NativeCall& m_call;
    enforce::Object& m_object;
};

std::size_t lengthIn(NativeCall& call, std::size_t index, std::size_t unit)
{
    if (call[index].unknown())
        call.interpreter.needAnswer(call[index].unknown()->source);
    return unit * call.interpreter.checkedIndex(call[index], enforce::limits::textBytes);
}

bool passRange(NativeCall& call)
{
    const std::size_t length =
        std::bit_width(static_cast<std::uint32_t>(call[2].toInt()) - static_cast<std::uint32_t>(call[1].toInt()));
    const auto shift = [&call](std::int64_t sign) {
        if (!call[0].unknown())
            call.give(0, static_cast<std::int32_t>(call[0].toInt() + sign * call[1].toInt()));
    };
    shift(-1);
    const bool passed = StreamUser(call, call.self).pass(length, "IntRange");
    shift(1);
    return passed;
}

struct Coding {
    const char* name;
    std::size_t bits;
    bool isPlain = false; ///< It is the same as Write() with so many bits.
};

constexpr Coding codings[] = {{"Bool", 1, true}, {"Float", 32, true}, {"Vector", 96, true}, {"Int", 32},
                              {"RplId", 32},     {"EntityId", 32},    {"Half", 32},         {"Float01", 32},
                              {"Radian", 32},    {"Quaternion", 128}, {"String", 32},       {"ResourceName", 32}};

std::int32_t bitPosition(NativeCall& call)
{
    const BitStream& stream = StreamUser(call, call.self).stream();
    return static_cast<std::int32_t>(stream.isReading ? stream.position : stream.content.bits.size());
}

void addPacketClass(NativeClass type, const std::string& verb)
{
    type.addForUnknowns(verb,
                        [](NativeCall& call) { return StreamUser(call, call.self).pass(lengthIn(call, 1, 1), {}); });
    type.addForUnknowns(verb + "IntRange", passRange);
    type.add("Tell", bitPosition);
    for (const Coding& coding : codings) {
        type.addForUnknowns(verb + coding.name, [&coding](NativeCall& call) {
            return StreamUser(call, call.self).pass(coding.bits, coding.isPlain ? "" : coding.name);
        });
    }
}

ScriptValue sameBits(const NativeCall& call, const std::optional<std::vector<Bits::Bit>>& a,
                     const std::optional<std::vector<Bits::Bit>>& b, std::string_view source)
{
    const bool isKnown =
        !a || !b || std::ranges::count(*a, Bits::NotKnown) + std::ranges::count(*b, Bits::NotKnown) == 0;
    return isKnown ? ScriptValue(a && a == b) : call.interpreter.unknown(source);
}

void addSnapshot(Natives& natives)
{
    NativeClass type(natives, "SSnapSerializerBase");
    // Carries one value from the stream that reads to the stream that writes.
    const auto carry = [](NativeCall& call, const ScriptValue& model, std::size_t ownBits, std::size_t packetBits) {
        StreamUser own(call, call.self);
        StreamUser packet(call, call[0]);
        const bool encodes = own.stream().isReading;
        const ScriptValue value =
            (encodes ? own : packet).readValue(model, encodes ? ownBits : packetBits, {}).value_or(model);
        (encodes ? packet : own).writeValue(value, encodes ? packetBits : ownBits, {});
        return value;
    };
    const auto compare = [](NativeCall& call, std::size_t length) -> ScriptValue {
        const auto held =
            StreamUser(call, call.self).readValue(call[0].object() ? ScriptValue(0) : call[0], length, {});
        return held && held->unknown() ? *held : held && held->isSameAs(call[0]);
    };
    // Values cannot be shared between threads, so each call makes its own model.
    for (const auto& [name, kind, ownBits, packetBits] :
         {std::tuple<std::string, Type::Kind, std::size_t, std::size_t>("Bool", Type::Bool, 32, 1),
          {"Int", Type::Int, 32, 32},
          {"Float", Type::Float, 32, 32},
          {"Vector", Type::Vector, 96, 96},
          {"String", Type::String, 32, 32}}) {
        type.addForUnknowns("Serialize" + name,
                            [bits = ownBits](NativeCall& call) { StreamUser(call, call.self).pass(bits, {}); });
        type.add("Compare" + name, [=, bits = ownBits](NativeCall& call) { return compare(call, bits); });
        for (const char* verb : {"Encode", "Decode"})
            type.add(verb + name, [=, like = kind, own = ownBits, packed = packetBits](NativeCall& call) {
                return carry(call, defaultOf(call.interpreter.types().plain(like)), own, packed);
            });
    }
    type.addForUnknowns("SerializeBytes",
                        [](NativeCall& call) { StreamUser(call, call.self).pass(lengthIn(call, 1, 8), {}); });
    type.add("Compare", [=](NativeCall& call) { return compare(call, lengthIn(call, 1, 8)); });
    type.add("Tell", [](NativeCall& call) { return bitPosition(call) / 8; });
    type.add("Serialize", [](NativeCall& call) {
        StreamUser own(call, call.self);
        StreamUser packet(call, call[0]);
        StreamUser& from = own.stream().isReading ? own : packet;
        const auto bits = from.read(lengthIn(call, 1, 8), fmt::format("{} bytes", call[1].toInt()));
        if (bits)
            (own.stream().isReading ? packet : own).write(*bits, from.unknownSource(), {});
        return bits.has_value();
    });
    type.add("CompareSnapshots", [](NativeCall& call) {
        StreamUser own(call, call.self);
        return sameBits(call, own.read(lengthIn(call, 1, 8), {}),
                        StreamUser(call, call[0]).read(lengthIn(call, 1, 8), {}), own.unknownSource());
    });
    type.add("CompareStringSnapshots", [](NativeCall& call) {
        const auto own = StreamUser(call, call.self).readValue("", 0, {});
        const auto other = StreamUser(call, call[0]).readValue("", 0, {});
        return own && other && own->isSameAs(*other);
    });
}

} // namespace

enforce::Ref makeStream(enforce::Interpreter& interpreter, std::string_view className, const Bits* content)
{
    auto stream = std::make_unique<BitStream>();
    stream->content = content ? *content : Bits();
    stream->isReading = content != nullptr;
    stream->comparesParts = className == "ScriptBitReader";
    enforce::Ref object = interpreter.objects().allocate(interpreter.types().named(className));
    object->attachment = std::move(stream);
    return object;
}

Bits contentOf(const enforce::Ref& stream)
{
    if (!stream)
        return {};
    Bits content = stream->attached<BitStream>()->content;
    content.isIncomplete = !stream->unknownItems.empty();
    content.unknownSource = content.isIncomplete ? stream->unknownItems : content.unknownSource;
    return content;
}

void addBitStreams(Natives& natives)
{
    addPacketClass({natives, "ScriptBitWriter"}, "Write");
    addPacketClass({natives, "ScriptBitReader"}, "Read");
    addPacketClass({natives, "ScriptBitSerializer"}, "Serialize");
    addSnapshot(natives);
}

} // namespace walkerscope::sim::scripted
