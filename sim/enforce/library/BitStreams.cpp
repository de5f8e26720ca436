// The engine's codings are its own, so ours only have to come back as they went. Those that lose precision in the
// engine, such as Half, keep it here.

#include "sim/enforce/library/BitStreams.h"

#include "sim/enforce/library/Library.h"

#include <fmt/format.h>

#include <bit>

namespace walkerscope::enforce {
namespace {

using Words = std::vector<std::uint32_t>;

/// A value as it lies in memory.
Words wordsOf(const ScriptValue& value)
{
    if (value.as<Vec3>() || value.as<Timestamp>()) {
        const auto words =
            value.as<Vec3>()
                ? std::bit_cast<std::array<std::uint32_t, 3>>(value.toVector())
                : std::array{
                      static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(value.as<Timestamp>()->milliseconds)),
                      static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(value.as<Timestamp>()->milliseconds) >>
                                                 32),
                      0U};
        return {words.begin(), words.end()};
    }
    Words words;
    for (const ScriptValue& item : value.object() ? std::span(value.object()->items) : std::span(&value, 1)) {
        const Words more = item.as<Vec3>() ? wordsOf(item)
                                           : Words{item.as<float>() ? std::bit_cast<std::uint32_t>(item.toFloat())
                                                                    : static_cast<std::uint32_t>(item.toInt())};
        words.insert(words.end(), more.begin(), more.end());
    }
    return words;
}

/// Of the same type as `model`. An array is filled in.
ScriptValue valueFrom(std::span<const std::uint32_t>& words, const ScriptValue& model)
{
    const auto next = [&words] {
        const std::uint32_t word = words.empty() ? 0 : words.front();
        words = words.subspan(words.empty() ? 0 : 1);
        return word;
    };
    if (Object* list = model.object()) {
        for (ScriptValue& item : list->items)
            item = item.object() ? item : valueFrom(words, item);
        return model;
    }
    if (model.as<Vec3>())
        return std::bit_cast<Vec3>(std::array{next(), next(), next()});
    const std::uint32_t word = next();
    if (model.as<Timestamp>())
        return Timestamp{std::bit_cast<double>(word | std::uint64_t{next()} << 32)};
    return model.as<float>()  ? ScriptValue(std::bit_cast<float>(word))
           : model.as<bool>() ? ScriptValue(word != 0)
                              : static_cast<std::int32_t>(word);
}

class StreamUser {
public:
    StreamUser(NativeCall& call, const ScriptValue& stream) : m_call(call), m_object(call.objectOf(stream))
    {
        if (!m_object.attached<BitStream>())
            call.interpreter.needAnswer(call.callable.name);
    }

    BitStream& stream() const { return *m_object.attached<BitStream>(); }
    /// Empty while all that went through it is known.
    std::string_view lostTrackAt() const
    {
        return stream().content.isIncomplete ? stream().content.unknownSource : m_object.unknownItems;
    }

    void write(std::span<const Bits::Bit> bits, std::string_view unknownSource, std::string what)
    {
        Bits& content = stream().content;
        m_call.interpreter.spendBytes(bits.size() + sizeof(Bits::Part));
        content.parts.push_back({content.bits.size(), bits.size(), std::move(what), m_call.interpreter.site()});
        content.bits.insert(content.bits.end(), bits.begin(), bits.end());
        content.unknownSource = unknownSource.empty() ? content.unknownSource : unknownSource;
    }

    /// None past the end. `what` is empty for what goes on with the read before it.
    std::optional<std::vector<Bits::Bit>> read(std::size_t length, const std::string& what)
    {
        BitStream& from = stream();
        m_call.interpreter.spendBytes(length);
        if (!lostTrackAt().empty())
            return std::vector(length, Bits::NotKnown);
        const auto& parts = from.content.parts;
        const auto part = std::ranges::lower_bound(parts, from.position, {}, &Bits::Part::start);
        const bool isShort = from.position + length > from.content.bits.size();
        const bool differs =
            from.comparesParts && !what.empty() && part != parts.end() && !part->what.empty() && part->what != what;
        if ((isShort || differs) && from.mismatch.empty()) {
            from.mismatch = differs ? fmt::format("it reads {} where {} was written", what, part->what)
                                    : fmt::format("it reads {} after all that was written", what.empty() ? "on" : what);
            from.mismatchSite = m_call.interpreter.site();
            from.writtenAt = differs ? part->site : Site();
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
        if (value.as<std::string>() || coding == "String" || coding == "ResourceName") {
            writeValue(value.unknown() ? value : static_cast<std::int32_t>(value.text().size()), 32, "text");
            for (const char letter : value.text())
                write(bitsOf({static_cast<unsigned char>(letter)}, 8), {}, {});
            return;
        }
        const Object* list = value.object();
        const auto unknownItem =
            list ? std::ranges::find_if(list->items, &ScriptValue::unknown) : Arguments::const_iterator();
        const std::string_view source = value.unknown()                    ? value.unknown()->source
                                        : !list                            ? ""
                                        : unknownItem != list->items.end() ? unknownItem->unknown()->source
                                                                           : list->unknownItems;
        write(source.empty() ? bitsOf(wordsOf(value), length) : std::vector(length, Bits::NotKnown), source,
              describe(value, length, coding));
    }

    /// None past the end.
    std::optional<ScriptValue> readValue(ScriptValue model, std::size_t length, std::string_view coding)
    {
        if (const Unknown* unknown = model.unknown())
            model = unknown->type ? defaultOf(*unknown->type) : 0;
        if (model.as<std::string>()) {
            auto count = readValue(0, 32, "text");
            if (!count || count->unknown())
                return count;
            const auto letters = count->toInt() >= 0 && static_cast<std::size_t>(count->toInt()) <= limits::textBytes
                                     ? read(std::size_t{8} * count->toInt(), {})
                                     : std::nullopt;
            std::string text(letters ? count->toInt() : 0, '\0');
            for (std::size_t bit = 0; bit < text.size() * 8; ++bit)
                text[bit / 8] = static_cast<char>(text[bit / 8] | ((*letters)[bit] == Bits::One ? 1 << bit % 8 : 0));
            return letters ? std::optional<ScriptValue>(text) : std::nullopt;
        }
        const auto bits = read(length, describe(model, length, coding));
        if (!bits)
            return std::nullopt;
        if (std::ranges::count(*bits, Bits::NotKnown) > 0)
            return Unknown{unknownSource()};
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
        return lostTrackAt().empty() ? stream().content.unknownSource : lostTrackAt();
    }

private:
    static std::vector<Bits::Bit> bitsOf(const Words& words, std::size_t length)
    {
        std::vector bits(length, Bits::Zero);
        for (std::size_t bit = 0; bit < std::min(length, words.size() * 32); ++bit)
            bits[bit] = (words[bit / 32] >> bit % 32 & 1) != 0 ? Bits::One : Bits::Zero;
        return bits;
    }

    /// Empty where that is not known.
    static std::string describe(const ScriptValue& value, std::size_t length, std::string_view coding)
    {
        if (!coding.empty())
            return coding == "text" ? "a string"
                   : coding == "IntRange"
                       ? fmt::format("an IntRange of {} bits", length)
                       : fmt::format("{} {}",
                                     std::string_view("AEIOU").find(coding[0]) == std::string_view::npos ? "a" : "an",
                                     coding);
        const char* type = value.as<float>()  ? "a float"
                           : value.as<Vec3>() ? "a vector"
                           : length == 1      ? "a bool"
                                              : "a whole number";
        return value.unknown() ? "" : fmt::format("{} of {} bit{}", type, length, length == 1 ? "" : "s");
    }

    NativeCall& m_call;
    Object& m_object;
};

std::size_t lengthIn(NativeCall& call, std::size_t place, std::size_t unit)
{
    if (call[place].unknown())
        call.interpreter.needAnswer(call[place].unknown()->source);
    return unit * call.interpreter.checkedIndex(call[place], limits::textBytes);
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
    const char* parameter;
    std::size_t bits;
    bool isPlain = false; ///< The same as Write() with so many bits.
};

constexpr Coding codings[] = {{"Bool", "bool val", 1, true},      {"Float", "float val", 32, true},
                              {"Vector", "vector val", 96, true}, {"Int", "int val", 32},
                              {"RplId", "RplId val", 32},         {"EntityId", "EntityID val", 32},
                              {"Half", "float val", 32},          {"Float01", "float val", 32},
                              {"Radian", "float val", 32},        {"Quaternion", "float val[4]", 128},
                              {"String", "string val", 32},       {"ResourceName", "ResourceName val", 32}};

std::int32_t toldBits(NativeCall& call)
{
    const BitStream& stream = StreamUser(call, call.self).stream();
    return static_cast<std::int32_t>(stream.isReading ? stream.position : stream.content.bits.size());
}

void addPacketClass(Library& library, std::string_view name, std::string_view verb, std::string_view direction)
{
    Library::ClassBuilder type = library.addClass(fmt::format("{} : Managed", name));
    type.addForUnknowns(fmt::format("bool {}({} void data, int sizeInBits)", verb, direction),
                        [](NativeCall& call) { return StreamUser(call, call.self).pass(lengthIn(call, 1, 1), {}); });
    type.addForUnknowns(fmt::format("bool {}IntRange({} int val, int min, int max)", verb, direction), passRange);
    type.add("int Tell()", toldBits);
    for (const Coding& coding : codings) {
        type.addForUnknowns(fmt::format("bool {}{}({} {})", verb, coding.name, direction, coding.parameter),
                            [&coding](NativeCall& call) {
                                return StreamUser(call, call.self).pass(coding.bits, coding.isPlain ? "" : coding.name);
                            });
    }
}

ScriptValue sameBits(const std::optional<std::vector<Bits::Bit>>& a, const std::optional<std::vector<Bits::Bit>>& b,
                     std::string_view source)
{
    const bool isKnown =
        !a || !b || std::ranges::count(*a, Bits::NotKnown) + std::ranges::count(*b, Bits::NotKnown) == 0;
    return isKnown ? ScriptValue(a && a == b) : Unknown{source};
}

void addSnapshot(Library& library)
{
    library.declare("class ScriptCtx : Managed {} class SSnapSerializer : SSnapSerializerBase {}");
    Library::ClassBuilder type = library.addClass("SSnapSerializerBase : Managed");
    // From the one that reads to the one that writes.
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
    for (const auto& [name, model, ownBits, packetBits] :
         {std::tuple<const char*, ScriptValue, std::size_t, std::size_t>("Bool", false, 32, 1),
          {"Int", 0, 32, 32},
          {"Float", 0.0F, 32, 32},
          {"Vector", Vec3(), 96, 96},
          {"String", "", 32, 32}}) {
        const std::string plain = std::string(1, static_cast<char>(name[0] + 'a' - 'A')) + (name + 1);
        type.addForUnknowns(fmt::format("void Serialize{}(inout {} val)", name, plain),
                            [bits = ownBits](NativeCall& call) { StreamUser(call, call.self).pass(bits, {}); });
        type.add(fmt::format("bool Compare{}({} val)", name, plain),
                 [=, bits = ownBits](NativeCall& call) { return compare(call, bits); });
        for (const char* verb : {"Encode", "Decode"})
            type.add(fmt::format("{} {}{}(ScriptBitSerializer packet)", plain, verb, name),
                     [=, like = model, own = ownBits, packed = packetBits](NativeCall& call) {
                         return carry(call, like, own, packed);
                     });
    }
    type.addForUnknowns("void SerializeBytes(inout void data, int sizeInBytes)",
                        [](NativeCall& call) { StreamUser(call, call.self).pass(lengthIn(call, 1, 8), {}); });
    type.add("bool Compare(void data, int sizeInBytes)",
             [=](NativeCall& call) { return compare(call, lengthIn(call, 1, 8)); });
    type.add("int Tell()", [](NativeCall& call) { return toldBits(call) / 8; });
    type.add("bool Serialize(ScriptBitSerializer serializer, int sizeInBytes)", [](NativeCall& call) {
        StreamUser own(call, call.self);
        StreamUser packet(call, call[0]);
        StreamUser& from = own.stream().isReading ? own : packet;
        const auto bits = from.read(lengthIn(call, 1, 8), fmt::format("{} bytes", call[1].toInt()));
        if (bits)
            (own.stream().isReading ? packet : own).write(*bits, from.unknownSource(), {});
        return bits.has_value();
    });
    type.add("bool CompareSnapshots(SSnapSerializerBase snapshot, int sizeInBytes)", [](NativeCall& call) {
        StreamUser own(call, call.self);
        return sameBits(own.read(lengthIn(call, 1, 8), {}), StreamUser(call, call[0]).read(lengthIn(call, 1, 8), {}),
                        own.unknownSource());
    });
    type.add("bool CompareStringSnapshots(SSnapSerializerBase snapshot)", [](NativeCall& call) {
        const auto own = StreamUser(call, call.self).readValue("", 0, {});
        const auto other = StreamUser(call, call[0]).readValue("", 0, {});
        return own && other && own->isSameAs(*other);
    });
}

} // namespace

Ref makeStream(Interpreter& interpreter, std::string_view className, const Bits* content)
{
    auto stream = std::make_unique<BitStream>();
    stream->content = content ? *content : Bits();
    stream->isReading = content != nullptr;
    stream->comparesParts = className == "ScriptBitReader";
    Ref object = interpreter.allocate(interpreter.types().named(className));
    object->attachment = std::move(stream);
    return object;
}

Bits contentOf(const Ref& stream)
{
    if (!stream)
        return {};
    Bits content = stream->attached<BitStream>()->content;
    content.isIncomplete = !stream->unknownItems.empty();
    content.unknownSource = content.isIncomplete ? stream->unknownItems : content.unknownSource;
    return content;
}

void addBitStreams(Library& library)
{
    addPacketClass(library, "ScriptBitWriter", "Write", "");
    addPacketClass(library, "ScriptBitReader", "Read", "out");
    addPacketClass(library, "ScriptBitSerializer", "Serialize", "inout");
    addSnapshot(library);
}

} // namespace walkerscope::enforce
