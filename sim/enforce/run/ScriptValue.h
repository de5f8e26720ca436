#pragma once

// The values of a running script. Include Object.h, which defines the functions that need a whole Object.

#include "protocol/base/Geometry.h"
#include "sim/enforce/names/Type.h"

#include <bit>
#include <utility>

namespace walkerscope::enforce {

struct FunctionRef;
struct Object;
class Ref;

/// Tells the compiler which way a test goes in the executor's usual case. Without it, GCC expects every `==` to fail.
[[gnu::always_inline]] inline bool usually(bool condition)
{
    return __builtin_expect(static_cast<long>(condition), 1) != 0;
}

/// The start of everything whose references are counted: objects, strings and function references.
struct Counted {
    std::uint32_t referenceCount = 0;
    std::uint32_t generation = 0; ///< Rises when an object is destroyed, which makes all references to it null.
};

/// A value that rests on something that the simulation lacks. The Runtime owns each.
struct Unknown {
    std::string_view source;          ///< What an answer would have to give, like "Physics.GetMass".
    const Type* type = nullptr;       ///< Null if not even the type is known.
    const Type* namedClass = nullptr; ///< For an unresolved name: the class that it is, where a class is required.

    bool isObject() const { return type && type->kind == Type::Reference; }
};

struct Timestamp {
    double milliseconds = 0;
};

struct TypeRef {
    const Type* type = nullptr;
};

/// Any value, in 16 bytes. By default it is null. Strings are shared, so values belong to one thread.
class ScriptValue {
public:
    /// Those from Strong on hold a counted reference.
    enum class Tag : std::uint8_t {
        Null,
        Bool,
        Int,
        Float,
        Vector,
        Time,
        Typename,
        Unknown,
        Weak,
        Strong,
        Text,
        Function
    };

    ScriptValue() = default;
    ScriptValue(std::nullptr_t) {}
    ScriptValue(bool value) : ScriptValue(Tag::Bool, value ? 1 : 0) {}
    ScriptValue(std::int32_t value) : ScriptValue(Tag::Int, static_cast<std::uint32_t>(value)) {}
    ScriptValue(float value) : ScriptValue(Tag::Float, std::bit_cast<std::uint32_t>(value)) {}
    ScriptValue(Vec3 value)
        : ScriptValue(Tag::Vector,
                      std::bit_cast<std::uint32_t>(value.x) | std::uint64_t{std::bit_cast<std::uint32_t>(value.y)}
                                                                  << 32,
                      std::bit_cast<std::uint32_t>(value.z))
    {
    }
    ScriptValue(Timestamp value) : ScriptValue(Tag::Time, std::bit_cast<std::uint64_t>(value.milliseconds)) {}
    ScriptValue(TypeRef value) : ScriptValue(Tag::Typename, std::bit_cast<std::uint64_t>(value.type)) {}
    ScriptValue(const Unknown& value) : ScriptValue(Tag::Unknown, std::bit_cast<std::uint64_t>(&value)) {}
    ScriptValue(Unknown&&) = delete;
    ScriptValue(std::string text) : ScriptValue(Tag::Text, wordOf(new SharedText{{1}, std::move(text)})) {}
    ScriptValue(const char* text) : ScriptValue(std::string(text)) {}
    ScriptValue(const FunctionRef& function);
    /// Makes a strong reference.
    inline ScriptValue(Object* object);
    inline ScriptValue(const Ref& reference);

    [[gnu::always_inline]] ScriptValue(const ScriptValue& other)
        : m_word(other.m_word), m_head(other.m_head & ~unsetBit)
    {
        retain();
    }
    [[gnu::always_inline]] ScriptValue(ScriptValue&& other) noexcept
        : m_word(other.m_word), m_head(std::exchange(other.m_head, 0) & ~unsetBit)
    {
    }
    [[gnu::always_inline]] ScriptValue& operator=(const ScriptValue& other) { return *this = ScriptValue(other); }
    [[gnu::always_inline]] ScriptValue& operator=(ScriptValue&& other) noexcept
    {
        const std::uint64_t word = other.m_word;
        const std::uint64_t head = std::exchange(other.m_head, 0) & ~unsetBit;
        release();
        m_word = word;
        m_head = head;
        return *this;
    }
    [[gnu::always_inline]] ~ScriptValue() { release(); }

    Tag tag() const { return static_cast<Tag>(m_head); }
    bool isBool() const { return usually(tag() == Tag::Bool); }
    bool isInt() const { return usually(tag() == Tag::Int); }
    bool isIntOrBool() const { return usually(tag() == Tag::Int || tag() == Tag::Bool); }
    bool isFloat() const { return usually(tag() == Tag::Float); }
    bool isVector() const { return usually(tag() == Tag::Vector); }
    bool isTime() const { return tag() == Tag::Time; }
    bool isTypename() const { return tag() == Tag::Typename; }
    bool isText() const { return usually(tag() == Tag::Text); }
    bool isCounted() const { return tag() >= Tag::Strong; }
    /// Whether it is an object or null.
    bool isReference() const { return tag() == Tag::Null || pointsToObject(); }
    bool isNull() const { return tag() == Tag::Null || (pointsToObject() && !isAlive()); }
    /// Null counts as 0, since a member of a type that is not declared may be an enum.
    bool isNumber() const { return isInt() || isFloat() || isBool() || isNull(); }

    // These three need the matching tag. asInt() also reads a Bool.
    std::int32_t asInt() const { return static_cast<std::int32_t>(m_word); }
    float asFloat() const { return std::bit_cast<float>(static_cast<std::uint32_t>(m_word)); }
    Vec3 asVector() const
    {
        return {asFloat(), std::bit_cast<float>(static_cast<std::uint32_t>(m_word >> 32)),
                std::bit_cast<float>(extra())};
    }

    /// X, Y or Z, by its index. It needs the tag Vector.
    float partOfVector(int index) const
    {
        return std::bit_cast<float>(index == 2 ? extra() : static_cast<std::uint32_t>(m_word >> (32 * index)));
    }

    // These return null, zero or an empty text for a value of another kind.
    inline Object* object() const;
    const Unknown* unknown() const { return tag() == Tag::Unknown ? std::bit_cast<const Unknown*>(m_word) : nullptr; }
    const FunctionRef* function() const;
    const Type* typeValue() const { return isTypename() ? std::bit_cast<const Type*>(m_word) : nullptr; }
    double milliseconds() const { return isTime() ? std::bit_cast<double>(m_word) : 0; }
    [[gnu::always_inline]] const std::string& text() const
    {
        return isText() ? static_cast<SharedText*>(counted())->text : noText();
    }
    /// The text, if no other value shares it and it may therefore be changed in place; otherwise null. That counts as a
    /// write.
    std::string* unsharedText()
    {
        if (!isText() || counted()->referenceCount != 1)
            return nullptr;
        m_head &= ~unsetBit;
        return &static_cast<SharedText*>(counted())->text;
    }

    /// Becomes that text, and keeps its memory if it can. The text may be part of its own.
    void assignText(std::string_view text)
    {
        if (std::string* own = reusableText())
            own->assign(text);
        else
            *this = std::string(text);
    }
    /// The unshared text if its memory is small; otherwise null. Only a text's length counts against the memory limit,
    /// so a short text must not inherit a large buffer.
    std::string* reusableText()
    {
        constexpr std::size_t mostReusedBytes = 64;
        std::string* own = unsharedText();
        return own && own->capacity() <= mostReusedBytes ? own : nullptr;
    }

    // These convert as the language does. A value that is no number gives 0.
    std::int32_t toInt() const { return isIntOrBool() ? asInt() : truncatedFloat(); }
    float toFloat() const { return isFloat() ? asFloat() : static_cast<float>(toInt()); }
    bool toBool() const;
    Vec3 toVector() const { return isVector() ? asVector() : convertedToVector(); }

    /// The same value. If it is an object, the reference is strong or weak as asked.
    [[gnu::always_inline]] ScriptValue holding(bool strongly) const
    {
        ScriptValue copy;
        copy.m_word = m_word;
        copy.m_head = m_head & ~unsetBit;
        if (tag() >= Tag::Weak) [[unlikely]] {
            if (pointsToObject())
                copy.m_head = (copy.m_head & ~tagBits) | static_cast<std::uint64_t>(strongly ? Tag::Strong : Tag::Weak);
            copy.retain();
        }
        return copy;
    }
    /// Whether it has the same kind and bits, or is the very same object.
    bool isSameAs(const ScriptValue& other) const;

    /// Whether the variable that holds it has not been written since it was declared. A copy is never unset.
    bool isUnset() const { return (m_head & unsetBit) != 0; }
    void markUnset() { m_head |= unsetBit; }

private:
    struct SharedText : Counted {
        std::string text;
    };
    static constexpr std::uint64_t tagBits = 0xFF;
    static constexpr std::uint64_t unsetBit = 0x100;

    ScriptValue(Tag tag, std::uint64_t word, std::uint32_t extra = 0)
        : m_word(word), m_head(static_cast<std::uint64_t>(tag) | std::uint64_t{extra} << 32)
    {
    }

    static std::uint64_t wordOf(Counted* counted) { return std::bit_cast<std::uint64_t>(counted); }
    static const std::string& noText();
    Counted* counted() const { return std::bit_cast<Counted*>(m_word); }
    std::uint32_t extra() const { return static_cast<std::uint32_t>(m_head >> 32); }
    bool pointsToObject() const { return tag() == Tag::Weak || tag() == Tag::Strong; }
    [[gnu::always_inline]] bool isAlive() const { return usually(counted()->generation == extra()); }
    std::int32_t truncatedFloat() const;
    Vec3 convertedToVector() const;

    [[gnu::always_inline]] void retain() const
    {
        if (isCounted()) [[unlikely]] {
            if (isAlive())
                ++counted()->referenceCount;
        }
    }
    [[gnu::always_inline]] void release() const noexcept
    {
        if (isCounted()) [[unlikely]] {
            if (isAlive() && --counted()->referenceCount == 0)
                dispose(tag(), counted());
        }
    }
    [[gnu::noinline]] static void dispose(Tag tag, Counted* unreferenced) noexcept;

    // Both are always written whole, since a processor stalls when it reads a word that was just written in parts.
    std::uint64_t m_word = 0; ///< The number or pointer, or a vector's X and Y.
    std::uint64_t m_head = 0; ///< The tag and the unset bit; in its upper half, a vector's Z or an object's generation.
};

using Arguments = std::vector<ScriptValue>;

/// The value that a variable of the type starts with; null for an array.
ScriptValue defaultOf(const Type& type);
/// The text that Print and Format give.
std::string printed(const ScriptValue& value);
void appendPrinted(std::string& text, const ScriptValue& value);
/// The value for people to read: texts in quotes, and the first items of a container.
std::string shown(const ScriptValue& value);

/// Drops the fraction. Out of range it gives the least int, as x86 does.
inline std::int32_t truncated(double number)
{
    return number > INT32_MIN && number < INT32_MAX + 1.0 ? static_cast<std::int32_t>(number) : INT32_MIN;
}

/// Parses "1 2 3" or "<1, 2, 3>".
Vec3 parseVector(std::string_view text);

/// X, Y or Z, by its index.
inline float& partOf(Vec3& vector, int index)
{
    if (index == 0)
        return vector.x;
    return index == 1 ? vector.y : vector.z;
}

} // namespace walkerscope::enforce
