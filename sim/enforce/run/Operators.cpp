#include "sim/enforce/run/Operators.h"

#include "sim/enforce/run/Interpreter.h"

namespace walkerscope::enforce {

namespace {

template <typename T>
bool areInOrder(Operator op, const T& a, const T& b)
{
    switch (op) {
    case Operator::Less: return a < b;
    case Operator::Greater: return a > b;
    case Operator::LessEqual: return a <= b;
    default: return a >= b;
    }
}

bool areValuesInOrder(Operator op, const ScriptValue& a, const ScriptValue& b)
{
    if (a.isText())
        return areInOrder(op, a.text(), b.text());
    return a.isFloat() || b.isFloat() ? areInOrder(op, a.toFloat(), b.toFloat()) : areInOrder(op, a.toInt(), b.toInt());
}

std::int32_t intResult(Operator op, std::int32_t a, std::int32_t b)
{
    using enum Operator;
    switch (op) {
    case Add: return operateOnInts<Add>(a, b);
    case Subtract: return operateOnInts<Subtract>(a, b);
    case Multiply: return operateOnInts<Multiply>(a, b);
    case Divide: return operateOnInts<Divide>(a, b);
    case Remainder: return operateOnInts<Remainder>(a, b);
    case BitAnd: return operateOnInts<BitAnd>(a, b);
    case BitOr: return operateOnInts<BitOr>(a, b);
    case BitXor: return operateOnInts<BitXor>(a, b);
    case ShiftLeft: return operateOnInts<ShiftLeft>(a, b);
    default: return operateOnInts<ShiftRight>(a, b);
    }
}

float floatResult(Operator op, float a, float b)
{
    switch (op) {
    case Operator::Add: return a + b;
    case Operator::Subtract: return a - b;
    case Operator::Multiply: return a * b;
    default: return a / b;
    }
}

/// The product of two vectors is their cross product.
Vec3 vectorResult(Operator op, const ScriptValue& a, const ScriptValue& b)
{
    switch (op) {
    case Operator::Add: return a.toVector() + b.toVector();
    case Operator::Subtract: return a.toVector() - b.toVector();
    case Operator::Divide: return a.toVector() / b.toFloat();
    default: break;
    }
    if (a.isNumber())
        return b.toVector() * a.toFloat();
    return b.isNumber() ? a.toVector() * b.toFloat() : a.toVector().cross(b.toVector());
}

ScriptValue convertUnknown(Interpreter& interpreter, const ScriptValue& value, const Type& type)
{
    const Unknown& unknown = *value.unknown();
    if (type.kind == Type::Bool)
        return truthOf(interpreter, value);
    if (type.kind == Type::Typename && unknown.namedClass)
        return TypeRef{unknown.namedClass};
    const bool isKnownBetter =
        type.kind == Type::Any || unknown.type == &type || (unknown.isObject() && unknown.type->isA(type));
    return isKnownBetter ? value : interpreter.unknown(unknown.source, &type);
}

/// Makes a list in braces into a vector or an array.
ScriptValue convertList(Interpreter& interpreter, const ScriptValue& value, TypeUse use)
{
    const Object& list = *value.object();
    if (use.type->kind == Type::Vector) {
        const auto unknown = std::ranges::find_if(list.items, &ScriptValue::unknown);
        return unknown == list.items.end() ? value.toVector() : convertUnknown(interpreter, *unknown, *use.type);
    }
    const Layout& layout = interpreter.types().layoutOf(*use.type);
    if (layout.container != Container::Array || list.type == use.type)
        return convertKnown(value, *use.type).holding(use.isStrong);
    const Ref made = interpreter.objects().allocate(*use.type);
    interpreter.budget().spendBytes(list.items.size() * sizeof(ScriptValue));
    for (const ScriptValue& item : Arguments(list.items))
        made->items.push_back(convert(interpreter, item, layout.item));
    return made.value().holding(use.isStrong);
}

} // namespace

const Type* typeOfValue(const Types& types, const ScriptValue& value)
{
    using Tag = ScriptValue::Tag;
    switch (value.tag()) {
    case Tag::Bool: return &types.plain(Type::Bool);
    case Tag::Int: return &types.plain(Type::Int);
    case Tag::Float: return &types.plain(Type::Float);
    case Tag::Text: return &types.plain(Type::String);
    case Tag::Vector: return &types.plain(Type::Vector);
    case Tag::Time: return &types.plain(Type::Time);
    case Tag::Typename: return &types.plain(Type::Typename);
    case Tag::Function: return &types.plain(Type::Function);
    case Tag::Unknown: return value.unknown()->type;
    default: return value.object() ? value.object()->type : nullptr;
    }
}

ScriptValue convertKnown(const ScriptValue& value, const Type& type)
{
    switch (type.kind) {
    case Type::Bool: return value.toBool();
    case Type::Int: return value.object() ? 1 : value.toInt();
    case Type::Float: return value.toFloat();
    case Type::String: return value.isNull() ? std::string() : printed(value);
    case Type::Vector: return value.toVector();
    case Type::Time: return Timestamp{value.milliseconds()};
    case Type::Typename: return TypeRef{value.typeValue()};
    default: return value;
    }
}

ScriptValue convertAny(Interpreter& interpreter, const ScriptValue& value, TypeUse use)
{
    if (value.unknown())
        return convertUnknown(interpreter, value, *use.type);
    if (value.object() && value.object()->type->isList())
        return convertList(interpreter, value, use);
    return use.type->isObject() ? value.holding(use.isStrong) : convertKnown(value, *use.type).holding(use.isStrong);
}

ScriptValue cast(Interpreter& interpreter, const ScriptValue& value, const Type& type)
{
    if (!value.object() || value.object()->type->kind == Type::FixedArray)
        return convert(interpreter, value, {&type, true});
    Object& object = *value.object();
    if (object.type->isA(type) || (object.assumedType && object.assumedType->isA(type)))
        return value;
    Types& types = interpreter.types();
    const bool mayBe =
        object.mayBeOfAnySubclass
            ? !type.declared || type.isA(*object.type) || types.layoutOf(type).lacksBase
            : types.layoutOf(*object.type).lacksBase && (!type.declared || type.declared->origin <= Origin::Game);
    if (!mayBe || !interpreter.host().assumeExists(types.keep(type.name + ".Cast")))
        return {};
    if (type.declared && !types.layoutOf(type).lacksBase)
        object.assumedType = &type;
    return value;
}

ScriptValue truthOf(Interpreter& interpreter, const ScriptValue& value)
{
    const Unknown* unknown = value.unknown();
    if (!unknown)
        return value.toBool();
    return unknown->isObject() ? ScriptValue(interpreter.host().assumeExists(unknown->source))
                               : interpreter.unknown(unknown->source);
}

bool decide(Interpreter& interpreter, const ScriptValue& condition)
{
    return interpreter.requireKnown(truthOf(interpreter, condition)).toBool();
}

std::optional<bool> equals(Interpreter& interpreter, const ScriptValue& a, const ScriptValue& b)
{
    if (a.isText() && b.isText()) {
        interpreter.budget().spendSteps(std::min(a.text().size(), b.text().size()) / 64);
        return a.text() == b.text();
    }
    if (a.unknown() || b.unknown()) {
        const Unknown& unknown = a.unknown() ? *a.unknown() : *b.unknown();
        // Compared with null, a value of a type that nobody has declared can only be an object.
        const bool isObject = unknown.isObject() || !unknown.type;
        return isObject && (a.isNull() || b.isNull()) ? std::optional(!interpreter.host().assumeExists(unknown.source))
                                                      : std::nullopt;
    }
    if (a.isReference() && b.isReference())
        return a.object() == b.object();
    if (a.isNumber() && b.isNumber())
        return a.isFloat() || b.isFloat() ? a.toFloat() == b.toFloat() : a.toInt() == b.toInt();
    if (a.isVector() || b.isVector())
        return a.toVector() == b.toVector();
    return a.isNumber() || b.isNumber() ? a.toBool() == b.toBool() : a.isSameAs(b);
}

ScriptValue negated(const ScriptValue& value)
{
    if (value.isVector())
        return -value.asVector();
    return value.isFloat() ? ScriptValue(-value.asFloat()) : operateOnInts<Operator::Subtract>(0, value.toInt());
}

ScriptValue operate(Interpreter& interpreter, Operator op, const ScriptValue& value)
{
    if (op == Operator::Not) {
        ScriptValue truth = truthOf(interpreter, value);
        return truth.unknown() ? std::move(truth) : !truth.toBool();
    }
    if (value.unknown())
        return value;
    return op == Operator::Complement ? ~value.toInt() : negated(value);
}

void concatenate(Interpreter& interpreter, ScriptValue& result, const ScriptValue& a, const ScriptValue& b)
{
    const std::size_t length = a.text().size() + b.text().size();
    if (std::string* text = &result == &a && &a != &b ? result.unsharedText() : nullptr) {
        interpreter.budget().spendText(length, b.text().size() + 1);
        return appendPrinted(*text, b);
    }
    interpreter.budget().spendText(length, length + sizeof(std::string));
    if (std::string* reused = &result != &a && &result != &b ? result.reusableText() : nullptr) {
        reused->clear();
        appendPrinted(*reused, a);
        return appendPrinted(*reused, b);
    }
    std::string text;
    text.reserve(length);
    appendPrinted(text, a);
    appendPrinted(text, b);
    result = std::move(text);
}

ScriptValue operate(Interpreter& interpreter, Operator op, const ScriptValue& a, const ScriptValue& b, bool wantsFloat)
{
    if (const auto same = isEquality(op) ? equals(interpreter, a, b) : std::nullopt)
        return *same == (op == Operator::Equal);
    if (const Unknown* unknown = a.unknown() ? a.unknown() : b.unknown()) {
        const bool keepsType = isArithmetic(op) && !unknown->isObject();
        return interpreter.unknown(unknown->source, keepsType ? unknown->type : &interpreter.types().plain(Type::Int));
    }
    if (op == Operator::Add && (a.isText() || b.isText()) && !a.isVector()) {
        ScriptValue result;
        concatenate(interpreter, result, a, b);
        return result;
    }
    if (isOrdering(op))
        return areValuesInOrder(op, a, b);
    if ((op == Operator::Divide && b.toFloat() == 0) || (op == Operator::Remainder && b.toInt() == 0))
        interpreter.fail(Fault::ScriptError, "division by zero");
    if (isArithmetic(op) && (a.isVector() || b.isVector()))
        return vectorResult(op, a, b);
    if (isArithmetic(op) && (a.isFloat() || b.isFloat() || (wantsFloat && op == Operator::Divide)))
        return floatResult(op, a.toFloat(), b.toFloat());
    return intResult(op, a.toInt(), b.toInt());
}

} // namespace walkerscope::enforce
