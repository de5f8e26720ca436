#include "inspector/analysis/expression/Typing.h"

#include "protocol/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace walkerscope::analysis {

namespace {

bool isQuoted(const Expression& name)
{
    return name.text != name.name;
}

void becomeConstant(Expression& expression, Value value)
{
    Expression constant = constantOf(std::move(value));
    constant.text = expression.text;
    constant.start = expression.start;
    expression = std::move(constant);
}

[[noreturn]] void refuseAsField(const Expression& name, const Vocabulary& vocabulary)
{
    throw ParseError(unknownName("field", name.name, vocabulary.valueNames()), name.start);
}

/// Returns whether the expression is a watch of numbers or flags that also has values of other types.
bool isMixed(const Expression& expression)
{
    return expression.origin() && !expression.origin()->otherTypes.empty();
}

/// Resolves a bare word that is compared with `other`.
void resolveNameBy(const Expression& other, Expression& name, const Vocabulary& vocabulary)
{
    const FieldInfo* origin = other.origin();
    std::vector<std::string> names;
    if (other.type == Type::Flag)
        names = std::vector<std::string>{"false", "true"};
    else if (origin)
        names = origin->enumerants;
    if (other.type == Type::Text || other.type == Type::Any) {
        const auto number = names.empty() || isQuoted(name) ? std::nullopt : numberIn(name.name);
        becomeConstant(name, number ? toText(withName(*number, names)) : name.name);
    } else if (isMixed(other) && (isQuoted(name) || !numberIn(name.name)) &&
               std::ranges::count(names, asciiLower(name.name), asciiLower) == 0) {
        becomeConstant(name, name.name);
    } else if (names.empty()) {
        resolveName(name, vocabulary);
    } else if (const auto found = std::ranges::find(names, asciiLower(name.name), asciiLower); found != names.end()) {
        becomeConstant(name, std::int64_t{found - names.begin()});
    } else {
        throw ParseError(unknownName("value of " + other.text, name.name, names), name.start);
    }
}

void typeComparison(Expression& comparison, const Vocabulary& vocabulary)
{
    Expression& left = comparison.parts[0];
    Expression& right = comparison.parts[1];
    // On the left, a word with a dot is most likely a mistyped field.
    if (left.op == Op::Name && (right.op == Op::Name || right.op == Op::Constant ||
                                (!isQuoted(left) && !numberIn(left.name) && left.name.find('.') != std::string::npos)))
        resolveName(left, vocabulary);
    for (const auto& [own, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
        if (own->op == Op::Name && other->op == Op::Constant)
            resolveName(*own, vocabulary);
        else if (own->op == Op::Name)
            resolveNameBy(*other, *own, vocabulary);
        // 0.9 means the float that prints as 0.9.
        const auto* real = own->op == Op::Constant ? std::get_if<double>(&own->constant) : nullptr;
        if (real && other->origin() && other->origin()->type == FieldType::Single && std::abs(*real) < 1e38)
            own->constant = static_cast<float>(*real);
    }
    if (left.type == Type::Any || right.type == Type::Any || (isMixed(left) && right.type == Type::Text) ||
        (isMixed(right) && left.type == Type::Text))
        return;
    for (const auto& [type, name] : {std::pair(Type::Text, "text"), std::pair(Type::Vector, "a vector")}) {
        if ((left.type == type) != (right.type == type))
            throw ParseError(
                fmt::format("{} and {} cannot be compared, as only one is {}", left.text, right.text, name),
                right.start);
    }
    if (left.type == Type::Vector && comparison.op != Op::Equal && comparison.op != Op::NotEqual)
        throw ParseError("vectors have no order; compare their length()", left.start);
}

void require(const Expression& part, bool isMet, std::string_view wanted)
{
    constexpr std::array typeNames{"a flag", "a number", "a number", "text", "a vector"};
    if (!isMet && part.type != Type::Any)
        throw ParseError(fmt::format("{} is {}, and {} is needed here", inQuotes(part.text),
                                     typeNames[static_cast<std::size_t>(part.type)], wanted),
                         part.start);
}

void requireSeconds(const Expression& part)
{
    const double seconds =
        part.op == Op::Constant && part.isNumber() ? toAxis(bitsOf(part.constant), typeOf(part.constant)) : -1;
    if (seconds < 0 || seconds > 1e6)
        throw ParseError("expected seconds, as a plain number from 0 to 1,000,000", part.start);
}

Type typeOfEvents(Expression& call, const Vocabulary& vocabulary)
{
    for (Expression& part : call.parts) {
        if (part.op != Op::Name)
            throw ParseError("expected a name in quotes", part.start);
        becomeConstant(part, part.name);
    }
    call.name = toText(call.parts[0].constant);
    if (!vocabulary.findEvents(call))
        throw ParseError(unknownName("kind of event", call.name, vocabulary.eventKinds()), call.parts[0].start);
    if (call.op != Op::Last)
        return call.op == Op::Event ? Type::Flag : Type::Integer;
    try {
        return vocabulary.typeOfEventValue(call.name, toText(call.parts[1].constant));
    } catch (const Error& error) {
        throw ParseError(error.what(), call.parts[1].start);
    }
}

/// Returns the type of an operation on numbers or, if `takesVectors`, also on vectors.
Type typeOfArithmetic(const Expression& expression, bool takesVectors)
{
    const auto& parts = expression.parts;
    const bool ofVectors = takesVectors && parts.front().type == Type::Vector;
    if (ofVectors) {
        for (const Expression& part : parts)
            require(part, part.type == Type::Vector, "a vector");
        return Type::Vector;
    }
    for (const Expression& part : parts)
        require(part, part.isNumber(), "a number");
    return std::ranges::count(parts, Type::Real, &Expression::type) > 0 ? Type::Real : Type::Integer;
}

Type typeOfProduct(const Expression& product)
{
    const Expression& left = product.parts[0];
    const Expression& right = product.parts[1];
    if (left.type == Type::Vector || (right.type == Type::Vector && product.op == Op::Multiply)) {
        const Expression& factor = left.type == Type::Vector ? right : left;
        require(factor, factor.isNumber(), "a number");
        return Type::Vector;
    }
    const Type type = typeOfArithmetic(product, false);
    return product.op == Op::Divide ? Type::Real : type;
}

Type typeOfOperation(const Expression& expression)
{
    const Expression& first = expression.parts.front();
    switch (expression.op) {
    case Op::Not:
    case Op::And:
    case Op::Or: std::ranges::for_each(expression.parts, requireCondition); return Type::Flag;
    case Op::Held:
        requireCondition(first);
        requireSeconds(expression.parts[1]);
        return Type::Flag;
    case Op::Since: requireCondition(first); return Type::Real;
    case Op::Known:
    case Op::Changed: return Type::Flag;
    case Op::Ago: requireSeconds(expression.parts[1]); return first.type;
    case Op::Negate:
    case Op::Add:
    case Op::Subtract:
    case Op::Delta: return typeOfArithmetic(expression, true);
    case Op::Rate: return typeOfArithmetic(expression, true) == Type::Vector ? Type::Vector : Type::Real;
    case Op::Multiply:
    case Op::Divide: return typeOfProduct(expression);
    case Op::Remainder:
    case Op::Abs:
    case Op::Min:
    case Op::Max: return typeOfArithmetic(expression, false);
    case Op::BitAnd:
    case Op::BitOr:
    case Op::ShiftLeft:
    case Op::ShiftRight:
    case Op::Round: typeOfArithmetic(expression, false); return Type::Integer;
    case Op::Sqrt:
    case Op::Angle: typeOfArithmetic(expression, expression.op == Op::Angle); return Type::Real;
    case Op::Length:
    case Op::Distance:
    case Op::Dot:
        for (const Expression& part : expression.parts)
            require(part, part.type == Type::Vector, "a vector");
        return Type::Real;
    default: return first.type;
    }
}

/// Returns the unit of the result if it is certain, and an empty string otherwise.
std::string unitOf(const Expression& expression)
{
    switch (expression.op) {
    case Op::Since: return "s";
    case Op::Angle: return "deg";
    case Op::Rate: return expression.parts[0].unit.empty() ? "" : expression.parts[0].unit + "/s";
    case Op::Multiply:
    case Op::Divide:
    case Op::Sqrt:
    case Op::Dot:
    case Op::ShiftLeft:
    case Op::ShiftRight: return "";
    default: break;
    }
    std::optional<std::string> shared;
    for (const Expression& part : expression.parts) {
        if (part.op != Op::Constant)
            shared = shared.value_or(part.unit) == part.unit ? part.unit : "";
    }
    return expression.type == Type::Flag ? "" : shared.value_or("");
}

} // namespace

std::optional<Value> numberIn(std::string_view word)
{
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    if (std::uint64_t bits = 0; word.size() > 2 && asciiLower(word.substr(0, 2)) == "0x") {
        const auto [end, error] = std::from_chars(&word[2], std::to_address(word.end()), bits, 16);
        return error == std::errc() && end == std::to_address(word.end())
                   ? std::optional<Value>(fromBits<std::int64_t>(bits))
                   : std::nullopt;
    }
    if (const auto integer = parseNumber<std::int64_t>(word))
        return *integer;
    const auto real = parseNumber<double>(word);
    return real && std::isfinite(*real) ? std::optional<Value>(*real) : std::nullopt;
}

Expression constantOf(Value value)
{
    Type type = Type::Real;
    if (std::holds_alternative<bool>(value))
        type = Type::Flag;
    else if (std::holds_alternative<std::int64_t>(value))
        type = Type::Integer;
    else if (std::holds_alternative<std::string>(value))
        type = Type::Text;
    return {.type = type, .constant = std::move(value)};
}

void resolveName(Expression& expression, const Vocabulary& vocabulary)
{
    if (expression.op != Op::Name)
        return;
    const std::string lower = asciiLower(expression.name);
    if (isQuoted(expression))
        becomeConstant(expression, expression.name);
    else if (lower == "true" || lower == "false")
        becomeConstant(expression, lower == "true");
    else
        refuseAsField(expression, vocabulary);
}

void requireCondition(const Expression& expression)
{
    if (expression.type != Type::Flag && expression.type != Type::Any)
        throw ParseError(fmt::format("expected <, <=, ==, !=, >= or > after {}", inQuotes(expression.text)),
                         expression.start + expression.text.size());
}

void assignType(Expression& expression, const Vocabulary& vocabulary)
{
    if (expression.isAboutEvents()) {
        expression.type = typeOfEvents(expression, vocabulary);
    } else if (expression.isComparison()) {
        typeComparison(expression, vocabulary);
        expression.type = Type::Flag;
    } else {
        for (Expression& part : expression.parts)
            resolveName(part, vocabulary);
        expression.type = typeOfOperation(expression);
        if (expression.type != Type::Flag && std::ranges::count(expression.parts, Type::Any, &Expression::type) > 0)
            expression.type = Type::Any;
        expression.unit = unitOf(expression);
    }
}

} // namespace walkerscope::analysis
