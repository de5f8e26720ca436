// Expressions and operators.

#include "protocol/base/Text.h"
#include "sim/enforce/run/Interpreter.h"

#include <fmt/format.h>

namespace walkerscope::enforce {
namespace {

std::int32_t wrapped(std::int64_t number)
{
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(number));
}

std::string unescaped(std::string_view text)
{
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool isEscape = text[i] == '\\' && i + 1 < text.size();
        i += isEscape ? 1 : 0;
        plain += !isEscape ? text[i] : text[i] == 'n' ? '\n' : text[i] == 't' ? '\t' : text[i] == 'r' ? '\r' : text[i];
    }
    return plain;
}

bool isArithmetic(std::string_view sign)
{
    return sign == "+" || sign == "-" || sign == "*" || sign == "/";
}

bool isOrdering(std::string_view sign)
{
    return sign == "<" || sign == ">" || sign == "<=" || sign == ">=";
}

template <typename T>
bool inOrderBy(std::string_view sign, const T& a, const T& b)
{
    return sign == "<" ? a < b : sign == ">" ? a > b : sign == "<=" ? a <= b : a >= b;
}

std::int32_t operateOnInts(std::string_view sign, std::int64_t a, std::int64_t b)
{
    switch (sign[0]) {
    case '+': return wrapped(a + b);
    case '-': return wrapped(a - b);
    case '*': return wrapped(a * b);
    case '/': return wrapped(a / b);
    case '%': return wrapped(a % b);
    case '&': return wrapped(a & b);
    case '|': return wrapped(a | b);
    case '^': return wrapped(a ^ b);
    case '<': return wrapped(a << (b & 31));
    default: return wrapped(a >> (b & 31));
    }
}

/// The product of two vectors is their cross product.
Vec3 operateOnVectors(char sign, const ScriptValue& a, const ScriptValue& b)
{
    if (sign == '*')
        return a.isNumber()   ? b.toVector() * a.toFloat()
               : b.isNumber() ? a.toVector() * b.toFloat()
                              : a.toVector().cross(b.toVector());
    return sign == '/'   ? a.toVector() / b.toFloat()
           : sign == '+' ? a.toVector() + b.toVector()
                         : a.toVector() - b.toVector();
}

bool hasNoEffect(const Expression& expression)
{
    return !anyExpression(expression, [](const Expression& part) {
        return part.kind == Expression::Call || part.kind == Expression::New || part.kind == Expression::Assign ||
               part.text == "++" || part.text == "--";
    });
}

} // namespace

ScriptValue Interpreter::literal(const Expression& expression)
{
    const std::string_view text = expression.text;
    if (expression.kind == Expression::String) {
        spendText(text.size());
        return unescaped(text);
    }
    if (expression.kind == Expression::Float)
        return static_cast<float>(std::clamp(parseNumber<double>(text).value_or(0), -3.4028234e38, 3.4028234e38));
    const bool isHex = text.size() > 2 && (text[1] == 'x' || text[1] == 'X');
    std::uint64_t number = 0;
    std::from_chars(text.data() + (isHex ? 2 : 0), text.data() + text.size(), number, isHex ? 16 : 10);
    return wrapped(static_cast<std::int64_t>(number));
}

ScriptValue Interpreter::evaluate(const Expression& expression, bool wantsFloat)
{
    const Nesting nesting(*this);
    switch (expression.kind) {
    case Expression::Integer:
    case Expression::Float:
    case Expression::String: return literal(expression);
    case Expression::Bool: return expression.text == "true";
    case Expression::Null: return {};
    case Expression::Name:
    case Expression::Member:
    case Expression::Index: return read(locate(expression));
    case Expression::Generic: return TypeRef{typeNamedBy(expression)};
    case Expression::Call: return evaluateCall(expression, true);
    case Expression::Named: return evaluate(*expression.parts[0], wantsFloat);
    case Expression::New: return evaluateNew(expression);
    case Expression::Cast: {
        const RunType& type = *m_types.resolve(*expression.type, frame().scope).type;
        return cast(evaluate(*expression.parts[0], type.kind == RunType::Float), type);
    }
    case Expression::Items: {
        Ref list = allocate(m_types.fixedArrayOf({&m_types.named("auto"), true}));
        for (const Expression* item : expression.parts)
            list->items.push_back(evaluate(*item));
        return list;
    }
    case Expression::Prefix:
    case Expression::Postfix: return unary(expression, wantsFloat);
    case Expression::Assign: return assign(expression);
    case Expression::Binary: break;
    }
    const std::string_view sign = expression.text;
    if (sign == "&&" || sign == "||")
        return logical(expression);
    wantsFloat = wantsFloat && isArithmetic(sign);
    const ScriptValue left = evaluate(*expression.parts[0], wantsFloat);
    return operate(sign, left, evaluate(*expression.parts[1], wantsFloat), wantsFloat);
}

ScriptValue Interpreter::assign(const Expression& assignment)
{
    const Slot slot = locate(*assignment.parts[0]);
    const std::string_view sign = assignment.text.substr(0, assignment.text.size() - 1);
    const bool wantsFloat = slot.part >= 0 || (slot.use.type && slot.use.type->kind == RunType::Float);
    ScriptValue value = evaluate(*assignment.parts[1], wantsFloat);
    if (!sign.empty())
        value = operate(sign, read(slot), value, wantsFloat);
    write(slot, value);
    return value;
}

ScriptValue Interpreter::unary(const Expression& expression, bool wantsFloat)
{
    const std::string_view sign = expression.text;
    if (sign.size() == 2) {
        const Slot slot = locate(*expression.parts[0]);
        ScriptValue before = read(slot);
        ScriptValue after = operate(sign.substr(1), before, 1, false);
        write(slot, after);
        return expression.kind == Expression::Postfix ? std::move(before) : std::move(after);
    }
    ScriptValue value = evaluate(*expression.parts[0], wantsFloat && sign != "!" && sign != "~");
    if (sign == "!")
        value = truthOf(value);
    if (value.unknown() || sign == "+")
        return value;
    if (sign == "!")
        return !value.toBool();
    if (sign == "~")
        return ~value.toInt();
    if (value.as<Vec3>())
        return -value.toVector();
    return value.as<float>() ? ScriptValue(-value.toFloat()) : wrapped(-std::int64_t{value.toInt()});
}

ScriptValue Interpreter::logical(const Expression& expression)
{
    const bool decisive = expression.text == "||";
    ScriptValue left = truthOf(evaluate(*expression.parts[0]));
    if (!left.unknown())
        return left.toBool() == decisive ? left : truthOf(evaluate(*expression.parts[1]));
    // Whether the right side runs at all is a branch, unless running it changes nothing.
    try {
        if (hasNoEffect(*expression.parts[1])) {
            const ScriptValue right = truthOf(evaluate(*expression.parts[1]));
            return !right.unknown() && right.toBool() == decisive ? right : left;
        }
    } catch (const Fault& fault) {
        if (fault.kind != Fault::ScriptError)
            throw;
    }
    needAnswer(left.unknown()->source);
}

ScriptValue Interpreter::operate(std::string_view sign, const ScriptValue& a, const ScriptValue& b, bool wantsFloat)
{
    if (sign == "==" || sign == "!=") {
        if (const auto same = equals(a, b))
            return *same == (sign == "==");
    }
    if (const Unknown* unknown = a.unknown() ? a.unknown() : b.unknown()) {
        const bool keepsType = isArithmetic(sign) && !unknown->isObject();
        return Unknown{unknown->source, keepsType ? unknown->type : &m_types.named("int")};
    }
    if (sign == "+" && (a.as<std::string>() || b.as<std::string>()) && !a.as<Vec3>()) {
        spendText(a.text().size() + b.text().size());
        return printed(a) + printed(b);
    }
    if (isOrdering(sign)) {
        if (a.as<std::string>())
            return inOrderBy(sign, a.text(), b.text());
        return a.as<float>() || b.as<float>() ? inOrderBy(sign, a.toFloat(), b.toFloat())
                                              : inOrderBy(sign, a.toInt(), b.toInt());
    }
    if ((sign == "/" || sign == "%") && (sign == "/" ? b.toFloat() == 0 : b.toInt() == 0))
        fail(Fault::ScriptError, "division by zero");
    if (isArithmetic(sign) && (a.as<Vec3>() || b.as<Vec3>()))
        return operateOnVectors(sign[0], a, b);
    if (!isArithmetic(sign) || !(a.as<float>() || b.as<float>() || (wantsFloat && sign == "/")))
        return operateOnInts(sign, a.toInt(), b.toInt());
    const float x = a.toFloat();
    const float y = b.toFloat();
    return sign == "+" ? x + y : sign == "-" ? x - y : sign == "*" ? x * y : x / y;
}

} // namespace walkerscope::enforce
