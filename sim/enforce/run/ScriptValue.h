#pragma once

// The values of a running script.

#include "protocol/base/Geometry.h"

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <variant>

namespace walkerscope::enforce {

struct Callable;
struct Object;
struct RunType;

/// A reference to an object. A strong one keeps it alive; both become null once it is destroyed. The object's Heap must
/// outlive it.
class Ref {
public:
    Ref() = default;
    explicit Ref(Object* object, bool isStrong = true);
    Ref(const Ref& other) : Ref(other.get(), other.m_isStrong) {}
    Ref(Ref&& other) noexcept { swap(other); }
    Ref& operator=(Ref other) noexcept
    {
        swap(other);
        return *this;
    }
    ~Ref();

    Object* get() const;
    Object* operator->() const { return get(); }
    explicit operator bool() const { return get() != nullptr; }
    bool isStrong() const { return m_isStrong; }

private:
    void swap(Ref& other) noexcept
    {
        std::swap(m_object, other.m_object);
        std::swap(m_generation, other.m_generation);
        std::swap(m_isStrong, other.m_isStrong);
    }

    Object* m_object = nullptr;
    std::uint32_t m_generation = 0;
    bool m_isStrong = false;
};

/// What rests on something that the simulation lacks.
struct Unknown {
    std::string_view source;       ///< What an answer would have to give, like "Physics.GetMass". Types keeps the text.
    const RunType* type = nullptr; ///< Null if not even that is known.

    bool isObject() const;
};

struct Timestamp {
    double milliseconds = 0;
};

struct FunctionRef {
    const Callable* callable = nullptr;
    Ref self{}; ///< Weak.
};

struct TypeRef {
    const RunType* type = nullptr;
};

/// By default, null.
class ScriptValue {
public:
    using Held =
        std::variant<Ref, bool, std::int32_t, float, std::string, Vec3, Timestamp, FunctionRef, TypeRef, Unknown>;

    ScriptValue() = default;
    template <typename T>
        requires std::is_constructible_v<Held, T>
    ScriptValue(T value) : m_held(std::move(value))
    {
    }
    ScriptValue(Object* object) : m_held(Ref(object)) {}

    template <typename T>
    const T* as() const
    {
        return std::get_if<T>(&m_held);
    }
    template <typename T>
    T* as()
    {
        return std::get_if<T>(&m_held);
    }
    const Held& held() const { return m_held; }
    const Unknown* unknown() const { return as<Unknown>(); }
    /// Null for any other value.
    Object* object() const { return as<Ref>() ? as<Ref>()->get() : nullptr; }
    bool isNull() const { return as<Ref>() && !object(); }
    /// Null counts as 0, since a member of a type that is not declared may be an enum.
    bool isNumber() const { return as<std::int32_t>() || as<float>() || as<bool>() || isNull(); }

    // As the language converts. What is no number gives 0, and what is no text or vector an empty one.
    std::int32_t toInt() const;
    float toFloat() const;
    bool toBool() const;
    Vec3 toVector() const;
    const std::string& text() const;

    /// The same value, and if it is a reference, one of that strength.
    ScriptValue holding(bool strongly) const;
    /// The same type and bits, or the very same object.
    bool isSameAs(const ScriptValue& other) const;

private:
    Held m_held;
};

/// As Print and Format give it.
std::string printed(const ScriptValue& value);
/// For people: texts in quotes, and the first items of a container.
std::string shown(const ScriptValue& value);

/// Out of range it gives the least int, as x86 does.
std::int32_t truncated(double number);
/// "1 2 3" or "<1, 2, 3>"
Vec3 parseVector(std::string_view text);
/// X, Y or Z.
inline float& partOf(Vec3& vector, int part)
{
    return part == 0 ? vector.x : part == 1 ? vector.y : vector.z;
}

} // namespace walkerscope::enforce
