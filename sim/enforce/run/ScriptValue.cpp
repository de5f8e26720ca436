#include "protocol/base/Text.h"
#include "sim/enforce/run/Heap.h"
#include "sim/enforce/run/Types.h"

#include <fmt/format.h>

#include <bit>

namespace walkerscope::enforce {

Ref::Ref(Object* object, bool isStrong)
    : m_object(object), m_generation(object ? object->generation : 0), m_isStrong(isStrong)
{
    if (object && isStrong)
        ++object->holders;
}

Ref::~Ref()
{
    if (Object* object = m_isStrong ? get() : nullptr)
        object->heap->release(*object);
}

Object* Ref::get() const
{
    return m_object && m_object->generation == m_generation ? m_object : nullptr;
}

bool Unknown::isObject() const
{
    return type && type->kind == RunType::Reference;
}

std::int32_t truncated(double number)
{
    return number > INT32_MIN && number < INT32_MAX + 1.0 ? static_cast<std::int32_t>(number) : INT32_MIN;
}

Vec3 parseVector(std::string_view text)
{
    Vec3 vector;
    for (int part = 0; part < 3; ++part) {
        text.remove_prefix(std::min(text.find_first_not_of("<,+ \t"), text.size()));
        const std::string_view word = text.substr(0, text.find_first_of(">, \t"));
        partOf(vector, part) = parseNumber<float>(word).value_or(0);
        text.remove_prefix(word.size());
    }
    return vector;
}

std::int32_t ScriptValue::toInt() const
{
    if (const auto* whole = as<std::int32_t>())
        return *whole;
    return as<float>() ? truncated(*as<float>()) : as<bool>() && *as<bool>() ? 1 : 0;
}

float ScriptValue::toFloat() const
{
    return as<float>() ? *as<float>() : static_cast<float>(toInt());
}

bool ScriptValue::toBool() const
{
    if (as<Ref>())
        return object() != nullptr;
    if (const auto* words = as<std::string>())
        return !words->empty();
    if (const auto* vector = as<Vec3>())
        return *vector != Vec3();
    if (const auto* time = as<Timestamp>())
        return time->milliseconds != 0;
    if (const auto* type = as<TypeRef>())
        return type->type != nullptr;
    return as<FunctionRef>() || toFloat() != 0;
}

Vec3 ScriptValue::toVector() const
{
    if (const auto* vector = as<Vec3>())
        return *vector;
    if (const Object* list = object(); list && list->items.size() == 3)
        return {list->items[0].toFloat(), list->items[1].toFloat(), list->items[2].toFloat()};
    return parseVector(text());
}

const std::string& ScriptValue::text() const
{
    static const std::string none;
    return as<std::string>() ? *as<std::string>() : none;
}

ScriptValue ScriptValue::holding(bool strongly) const
{
    return as<Ref>() ? ScriptValue(Ref(object(), strongly)) : *this;
}

bool ScriptValue::isSameAs(const ScriptValue& other) const
{
    using Bits = std::array<std::uint32_t, 3>;
    if (m_held.index() != other.m_held.index())
        return false;
    if (as<Ref>())
        return object() == other.object();
    if (as<float>())
        return std::bit_cast<std::uint32_t>(toFloat()) == std::bit_cast<std::uint32_t>(other.toFloat());
    if (as<Vec3>())
        return std::bit_cast<Bits>(toVector()) == std::bit_cast<Bits>(other.toVector());
    if (const auto* time = as<Timestamp>())
        return time->milliseconds == other.as<Timestamp>()->milliseconds;
    if (const auto* function = as<FunctionRef>())
        return function->callable->function == other.as<FunctionRef>()->callable->function &&
               function->self.get() == other.as<FunctionRef>()->self.get();
    if (const auto* type = as<TypeRef>())
        return type->type == other.as<TypeRef>()->type;
    if (unknown())
        return unknown()->source == other.unknown()->source;
    return toInt() == other.toInt() && text() == other.text();
}

std::string printed(const ScriptValue& value)
{
    if (value.as<float>())
        return std::isnan(value.toFloat()) ? "nan" : fmt::format("{:g}", value.toFloat());
    if (const auto* vector = value.as<Vec3>())
        return fmt::format("<{}, {}, {}>", printed(vector->x), printed(vector->y), printed(vector->z));
    if (value.as<Ref>())
        return value.object() ? fmt::format("{}<{}>", value.object()->type->name, value.object()->serial) : "NULL";
    if (const auto* time = value.as<Timestamp>())
        return fmt::format("{}", time->milliseconds);
    if (const auto* function = value.as<FunctionRef>())
        return function->callable->name;
    if (const auto* type = value.as<TypeRef>())
        return type->type ? type->type->name : "";
    if (value.unknown())
        return "unknown";
    return value.as<std::string>() ? value.text() : std::to_string(value.toInt());
}

std::string shown(const ScriptValue& value)
{
    constexpr std::size_t mostItems = 8;
    const auto brief = [](const ScriptValue& item) {
        if (const Object* object = item.object())
            return object->label.empty() ? object->type->name : '@' + object->label;
        if (item.as<bool>())
            return std::string(item.toBool() ? "true" : "false");
        return item.as<std::string>() ? inQuotes(item.text()) : item.isNull() ? "null" : printed(item);
    };
    const Object* list = value.object();
    if (!list || list->container == Container::None)
        return brief(value);
    if (!list->unknownItems.empty())
        return "unknown";
    std::string text;
    for (std::size_t i = 0; i < std::min(list->items.size(), mostItems); ++i)
        text += (i > 0 ? ", " : "") + (list->keys.empty() ? "" : brief(list->keys[i]) + ": ") + brief(list->items[i]);
    return '{' + text + (list->items.size() > mostItems ? fmt::format(", … {} in all}}", list->items.size()) : "}");
}

} // namespace walkerscope::enforce
