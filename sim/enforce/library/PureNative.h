#pragma once

// Makes a native and its shortcut from one C++ function of ints, floats, vectors and strings.

#include "sim/enforce/run/Native.h"

#include <array>

namespace walkerscope::enforce {

/// How a C++ type is read from a value. `read` needs a value that `fits`, and `convert` takes any known value.
template <typename T>
struct PlainType;

template <>
struct PlainType<bool> {
    static constexpr Type::Kind kind = Type::Bool;
};

template <>
struct PlainType<std::int32_t> {
    static constexpr Type::Kind kind = Type::Int;
    static bool fits(const ScriptValue& value) { return value.isInt(); }
    static std::int32_t read(const ScriptValue& value) { return value.asInt(); }
    static std::int32_t convert(const ScriptValue& value) { return value.toInt(); }
};

template <>
struct PlainType<float> {
    static constexpr Type::Kind kind = Type::Float;
    static bool fits(const ScriptValue& value) { return value.isFloat(); }
    static float read(const ScriptValue& value) { return value.asFloat(); }
    static float convert(const ScriptValue& value) { return value.toFloat(); }
};

template <>
struct PlainType<Vec3> {
    static constexpr Type::Kind kind = Type::Vector;
    static bool fits(const ScriptValue& value) { return value.isVector(); }
    static Vec3 read(const ScriptValue& value) { return value.asVector(); }
    static Vec3 convert(const ScriptValue& value) { return value.toVector(); }
};

template <>
struct PlainType<std::string_view> {
    static bool fits(const ScriptValue& value) { return value.isText(); }
    static std::string_view read(const ScriptValue& value) { return value.text(); }
    static std::string_view convert(const ScriptValue& value) { return value.text(); }
};

/// `Lambda` captures nothing. Its parameters are a Shortcut's operands.
template <typename Lambda, typename Call = decltype(&Lambda::operator())>
class PureNative;

template <typename Lambda, typename Result, typename... Operands>
class PureNative<Lambda, Result (Lambda::*)(Operands...) const> {
public:
    static Native make()
    {
        return {.run = run,
                .shortcut = Shortcut{Shortcut::CallFunction, tryRun, sizeof...(Operands), PlainType<Result>::kind}};
    }

private:
    static_assert(sizeof...(Operands) <= Shortcut::mostOperands);
    using Indices = std::index_sequence_for<Operands...>;

    static ScriptValue run(NativeCall& call)
    {
        const auto operand = [&call](std::size_t index) -> const ScriptValue& {
            if (call.callable.isStatic())
                return call[index];
            return index == 0 ? call.self : call[index - 1];
        };
        return [&]<std::size_t... index>(std::index_sequence<index...>) {
            return Lambda()(PlainType<Operands>::convert(operand(index))...);
        }(Indices());
    }

    static bool tryRun(Interpreter&, ScriptValue& result, const ScriptValue& first, const ScriptValue& second,
                       const ScriptValue& third)
    {
        const std::array operands{&first, &second, &third};
        return [&]<std::size_t... index>(std::index_sequence<index...>) {
            if (!(PlainType<Operands>::fits(*operands[index]) && ...))
                return false;
            result = Lambda()(PlainType<Operands>::read(*operands[index])...);
            return true;
        }(Indices());
    }
};

} // namespace walkerscope::enforce
