#pragma once

// Conversions and operators on values of any kind. Those that take the interpreter throw Fault.

#include "sim/enforce/names/Types.h"
#include "sim/enforce/run/Object.h"

namespace walkerscope::enforce {

class Interpreter;

/// The type that the value has now; null for null, and for an unknown of no type.
const Type* typeOfValue(const Types& types, const ScriptValue& value);

/// Converts a value that is neither unknown nor a list in braces.
ScriptValue convertKnown(const ScriptValue& value, const Type& type);
ScriptValue convertAny(Interpreter& interpreter, const ScriptValue& value, TypeUse use);
/// The value as a variable of that type would hold it.
inline ScriptValue convert(Interpreter& interpreter, const ScriptValue& value, TypeUse use)
{
    using Tag = ScriptValue::Tag;
    // By Type::Kind, up to Vector.
    constexpr std::array tags{Tag::Null, Tag::Bool, Tag::Int, Tag::Float, Tag::Text, Tag::Vector};
    return use.type->kind <= Type::Vector && value.tag() == tags[use.type->kind] ? value
                                                                                 : convertAny(interpreter, value, use);
}
/// `Class.Cast(value)`
ScriptValue cast(Interpreter& interpreter, const ScriptValue& value, const Type& type);

/// A bool or an unknown. The host decides whether an unknown object exists.
ScriptValue truthOf(Interpreter& interpreter, const ScriptValue& value);
/// The truth of a condition that a branch depends on.
bool decide(Interpreter& interpreter, const ScriptValue& condition);
/// Compares two values. Returns nullopt if the result depends on an unknown.
std::optional<bool> equals(Interpreter& interpreter, const ScriptValue& a, const ScriptValue& b);

/// `-value`, for a known value.
ScriptValue negated(const ScriptValue& value);
ScriptValue operate(Interpreter& interpreter, Operator op, const ScriptValue& value);
/// With `wantsFloat`, integers are divided exactly.
ScriptValue operate(Interpreter& interpreter, Operator op, const ScriptValue& a, const ScriptValue& b,
                    bool wantsFloat = false);
/// `result = a + b` for known values, of which one is a string. If `result` is `a`, it appends in place where it can.
void concatenate(Interpreter& interpreter, ScriptValue& result, const ScriptValue& a, const ScriptValue& b);

/// Integer arithmetic that wraps at 32 bits. A divisor must not be 0.
template <Operator op>
constexpr std::int32_t operateOnInts(std::int32_t a, std::int32_t b)
{
    const auto x = static_cast<std::uint32_t>(a);
    const auto y = static_cast<std::uint32_t>(b);
    switch (op) {
    case Operator::Add: return static_cast<std::int32_t>(x + y);
    case Operator::Subtract: return static_cast<std::int32_t>(x - y);
    case Operator::Multiply: return static_cast<std::int32_t>(x * y);
    case Operator::Divide: return b == -1 ? static_cast<std::int32_t>(0 - x) : a / b;
    case Operator::Remainder: return b == -1 ? 0 : a % b;
    case Operator::BitAnd: return a & b;
    case Operator::BitOr: return a | b;
    case Operator::BitXor: return a ^ b;
    case Operator::ShiftLeft: return static_cast<std::int32_t>(x << (y & 31));
    default: return a >> (y & 31);
    }
}

} // namespace walkerscope::enforce
