// Making and destroying objects, their members and statics, and converting values to what holds them.

#include "sim/enforce/library/Library.h"

#include <fmt/format.h>

#include <ranges>

namespace walkerscope::enforce {

ScriptValue Interpreter::firstValueOf(const Variable& variable, const TypeUse& use)
{
    const bool wantsFloat = use.type->kind == RunType::Float;
    ScriptValue value = variable.value ? convert(evaluate(*variable.value, wantsFloat), use) : defaultOf(*use.type);
    if (use.type->kind != RunType::FixedArray || value.unknown())
        return value;
    Ref array = allocate(*use.type);
    if (const Object* given = value.object())
        array->items = given->items;
    if (variable.length) {
        const ScriptValue length = evaluate(*variable.length);
        if (length.unknown())
            return Unknown{length.unknown()->source, use.type};
        const auto count = static_cast<std::size_t>(std::max(length.toInt(), 0));
        spendBytes(count * sizeof(ScriptValue));
        array->items.resize(count, defaultOf(*use.type->arguments[0].type));
    }
    return array;
}

Ref Interpreter::allocate(const RunType& type)
{
    const Layout& layout = m_types.layoutOf(type);
    spendBytes(sizeof(Object) + layout.fields.size() * sizeof(ScriptValue));
    Ref object = m_heap.make(type);
    object->container = layout.container;
    object->written.resize(layout.fields.size());
    object->fields.reserve(layout.fields.size());
    for (const Field& field : layout.fields)
        object->fields.push_back(defaultOf(*field.use.type));
    for (const Field& field : layout.fields) {
        if (!field.variable->value && !field.variable->isArray)
            continue;
        ScriptValue value;
        try {
            const FrameGuard guard(*this, nullptr, field.scope, object, field.variable->place.begin);
            value = firstValueOf(*field.variable, field.use);
        } catch (const Fault& fault) {
            if (!fault.isInGame || fault.kind == Fault::Limit)
                throw;
            value = Unknown{m_types.keep(fmt::format("{}.{}", field.scope.layer->name(), field.variable->name)),
                            field.use.type};
        }
        if (!object)
            fail(Fault::ScriptError, fmt::format("a {} is deleted while it is made", type.name));
        object->fields[field.index] = std::move(value);
    }
    return object;
}

void Interpreter::runConstructors(const Ref& object, const Arguments& arguments, bool onlyUsers)
{
    const RunType& type = *object->type;
    const std::vector<Scope>& layers = m_types.layoutOf(type).layers;
    for (auto scope = layers.rbegin(); scope != layers.rend() && object; ++scope) {
        const std::vector<const Callable*>& all = m_types.methodsOf(type, scope->layer->name());
        const auto own =
            std::ranges::find(all, scope->layer, [](const Callable* callable) { return callable->scope.layer; });
        if (own == all.end() || (onlyUsers && !scope->isUsers()) || !((*own)->function->body || (*own)->native))
            continue;
        Arguments first(arguments.begin(), arguments.begin() + std::ssize(std::span(arguments).first(std::min(
                                                                   arguments.size(), (*own)->parameters.size()))));
        ScriptValue self = object;
        call(**own, self, first);
    }
}

Ref Interpreter::construct(const RunType& type, const Arguments& arguments)
{
    Ref object = allocate(type);
    runConstructors(object, arguments);
    return object;
}

void Interpreter::destroy(Object& object)
{
    ScriptValue self = &object;
    const RunType& type = *object.type;
    const auto finish = [&] {
        if (self.object()) {
            noteChange(object);
            m_heap.destroy(object);
        }
    };
    try {
        for (const Scope& scope : m_types.layoutOf(type).layers) {
            if (scope.origin == Origin::Engine)
                break;
            for (const Callable* destructor : m_types.methodsOf(type, '~' + std::string(scope.layer->name()))) {
                Arguments none;
                if (destructor->scope.layer == scope.layer && destructor->function->body && self.object())
                    call(*destructor, self, none);
            }
        }
    } catch (const Fault&) {
        finish();
        throw;
    }
    finish();
}

void Interpreter::collect()
{
    if (!m_heap.hasUnheld() || std::exchange(m_isCollecting, true))
        return;
    // A destructor must not take the place of a result that is on its way out.
    ScriptValue result = std::move(m_result);
    try {
        while (Object* object = m_heap.takeUnheld())
            destroy(*object);
    } catch (const Fault&) {
        m_isCollecting = false;
        throw;
    }
    m_isCollecting = false;
    m_result = std::move(result);
}

void Interpreter::forgetGameMembers(Object& object)
{
    for (const Field& field : m_types.layoutOf(*object.type).fields) {
        if (field.scope.origin == Origin::Game && !object.written[field.index] &&
            !object.fields[field.index].unknown() && !object.fields[field.index].object())
            object.fields[field.index] = Unknown{
                m_types.keep(fmt::format("{}.{}", field.scope.layer->name(), field.variable->name)), field.use.type};
    }
}

ScriptValue Interpreter::convert(const ScriptValue& value, const TypeUse& use)
{
    const RunType& type = *use.type;
    if (const Unknown* unknown = value.unknown()) {
        if (type.kind == RunType::Bool)
            return truthOf(value);
        const bool isKnownBetter = type.kind == RunType::Any || (unknown->isObject() && unknown->type->isA(type));
        return Unknown{unknown->source, isKnownBetter ? unknown->type : &type};
    }
    switch (type.kind) {
    case RunType::Bool: return value.toBool();
    case RunType::Int: return value.object() ? 1 : value.toInt();
    case RunType::Float: return value.toFloat();
    case RunType::String: spendText(value.text().size()); return value.isNull() ? std::string() : printed(value);
    case RunType::Time: return value.as<Timestamp>() ? value : Timestamp();
    case RunType::Typename: return value.as<TypeRef>() ? value : TypeRef();
    default: break;
    }
    const Object* list = value.object();
    const bool isLiteral =
        list && list->type->kind == RunType::FixedArray && list->type->arguments[0].type->kind == RunType::Any;
    if (type.kind == RunType::Vector) {
        const auto unknown = isLiteral ? std::ranges::find_if(list->items, &ScriptValue::unknown)
                                       : std::vector<ScriptValue>::const_iterator();
        return isLiteral && unknown != list->items.end() ? convert(*unknown, use) : value.toVector();
    }
    if (!isLiteral || m_types.layoutOf(type).container != Container::Array || list->type == &type)
        return value.holding(use.isStrong);
    const Nesting nesting(*this);
    const Ref made = allocate(type);
    spendBytes(list->items.size() * sizeof(ScriptValue));
    for (const ScriptValue& item : list->items)
        made->items.push_back(convert(item, m_types.layoutOf(type).item));
    return Ref(made.get(), use.isStrong);
}

ScriptValue Interpreter::cast(const ScriptValue& value, const RunType& type)
{
    if (type.kind != RunType::Reference || !value.object())
        return convert(value, {&type, true});
    Object& object = *value.object();
    if (object.container != Container::None && object.type->kind == RunType::FixedArray)
        return convert(value, {&type, true});
    if (object.type->isA(type) || (object.assumedType && object.assumedType->isA(type)))
        return value;
    const bool mayBe =
        object.mayBeOfAnyHeir
            ? !type.declared || type.isA(*object.type) || m_types.layoutOf(type).lacksBase
            : m_types.layoutOf(*object.type).lacksBase && (!type.declared || type.declared->origin <= Origin::Game);
    if (!mayBe || !m_host.assumeExists(m_types.keep(type.name + ".Cast")))
        return {};
    if (type.declared && !m_types.layoutOf(type).lacksBase)
        object.assumedType = &type;
    return value;
}

void Interpreter::noteChange(Object& object)
{
    if (!object.isWatched)
        return;
    object.changedAt = ++m_changes;
    object.changedBy = site();
}

void Interpreter::setField(Object& object, const Field& field, const ScriptValue& value)
{
    const Ref alive(&object);
    ScriptValue converted = convert(value, field.use);
    if (!alive)
        return;
    ScriptValue& held = object.fields[field.index];
    const bool changed = !held.isSameAs(converted);
    held = std::move(converted);
    object.written[field.index] = true;
    if (changed)
        noteChange(object);
    if (object.attachment)
        m_host.onWrite(object, field, changed);
}

/// Each value follows the one before, also across a base or a modded layer.
void Interpreter::numberEnum(const Scope& scope)
{
    ScriptValue last = -1;
    for (const Scope& layer : std::views::reverse(m_types.layoutOf(*scope.type).layers)) {
        for (const Variable* variable : layer.layer->declaration->fields) {
            const auto [entry, isNew] = m_statics.try_emplace(variable, 0);
            ScriptValue& value = entry->second;
            if (isNew) {
                const Expression* ours =
                    layer.isUsers() ? nullptr : m_types.library().valueOf(layer.layer->name(), variable->name);
                const Expression* given = ours ? ours : variable->value;
                value =
                    given ? convert(evaluateIn(layer, *given), {&m_types.named("int")}) : operate("+", last, 1, false);
            }
            last = value;
        }
    }
}

ScriptValue& Interpreter::staticValue(const Field& field)
{
    const Variable& variable = *field.variable;
    if (const auto known = m_statics.find(&variable); known != m_statics.end())
        return known->second;
    const Scope& scope = field.scope;
    if (scope.layer && scope.layer->declaration->isEnum && !variable.type) {
        numberEnum(scope);
        return m_statics[&variable];
    }
    ScriptValue& value = m_statics[&variable] = defaultOf(*field.use.type);
    const std::string_view owner = scope.layer ? scope.layer->name() : "";
    const FrameGuard guard(*this, nullptr, scope, {}, variable.place.begin);
    // The game only names the constants whose values the engine has.
    if (variable.value || scope.isUsers() || !variable.has(modifiers::isConst))
        value = firstValueOf(variable, field.use);
    else if (const Expression* ours = m_types.library().valueOf(owner, variable.name))
        value = convert(evaluate(*ours), field.use);
    else
        value = answerOrUnknown(fmt::format("{}{}{}", owner, owner.empty() ? "" : ".", variable.name), nullptr,
                                field.use.type);
    if (!variable.value && field.use.type->kind == RunType::Reference && m_host.mayExistUnseen(*field.use.type))
        m_unsetStatics.insert(&value);
    return value;
}

ScriptValue Interpreter::evaluateIn(const Scope& scope, const Expression& expression, const ScriptValue& self,
                                    bool wantsFloat)
{
    const FrameGuard guard(*this, nullptr, scope, self, expression.place.begin);
    return evaluate(expression, wantsFloat);
}

} // namespace walkerscope::enforce
