// What names, members and items stand for, and reading and writing them.

#include "sim/enforce/run/Interpreter.h"

#include <fmt/format.h>

namespace walkerscope::enforce {

Interpreter::Local* Interpreter::findLocal(std::string_view name)
{
    const auto end = m_locals.rend() - static_cast<std::ptrdiff_t>(frame().firstLocal);
    const auto found = std::find_if(m_locals.rbegin(), end, [name](const Local& local) { return local.name == name; });
    spendSteps(static_cast<std::size_t>(found - m_locals.rbegin()) / 16);
    return found == end ? nullptr : &*found;
}

Interpreter::Slot Interpreter::slotOf(const Field& field, Object* object)
{
    if (field.index < 0)
        return {.kind = Slot::Variable, .variable = &staticValue(field), .use = field.use, .field = &field};
    if (!object)
        fail(Fault::ScriptError, fmt::format("null: there is no object whose {} could be used", field.variable->name));
    return {.kind = Slot::Member, .use = field.use, .object = Ref(object), .field = &field};
}

Interpreter::Slot Interpreter::locateIn(const RunType& type, const ScriptValue& self, std::string_view name,
                                        bool& found)
{
    found = true;
    if (const Field* field = m_types.memberOf(type, name))
        return slotOf(*field, self.object());
    if (const auto& methods = m_types.methodsOf(type, name); !methods.empty())
        return {FunctionRef{methods.front(), Ref(methods.front()->isStatic() ? nullptr : self.object(), false)}};
    found = false;
    return {};
}

Interpreter::Slot Interpreter::locateName(std::string_view name)
{
    if (Local* local = findLocal(name))
        return {.kind = Slot::Variable,
                .variable = local->lasting ? local->lasting : &local->value,
                .local = local,
                .use = local->use};
    if (name == "this" || name == "super")
        return {frame().self};
    if (frame().type) {
        bool found = false;
        if (Slot slot = locateIn(*frame().type, frame().self, name, found); found)
            return slot;
    }
    if (const Variable* global = m_types.program().findGlobal(name)) {
        const Source& source = m_types.program().sourceOf(*global);
        const Scope scope{source.script.get(), source.origin};
        const Field field{global, scope, m_types.typeOf(*global, scope)};
        return {.kind = Slot::Variable, .variable = &staticValue(field), .use = field.use};
    }
    if (const RunType* type = m_types.find(name, frame().scope))
        return {TypeRef{type}};
    if (const Callable* function = m_types.findFunction(name))
        return {FunctionRef{function}};
    // Without the game's scripts, its classes and members are known only by how they are named.
    if (name[0] >= 'A' && name[0] <= 'Z' && std::ranges::any_of(name, [](char letter) { return letter >= 'a'; }))
        return {TypeRef{&m_types.named(name)}};
    return {answerOrUnknown(frame().type ? fmt::format("{}.{}", frame().type->name, name) : std::string(name),
                            frame().type, nullptr)};
}

const RunType* Interpreter::typeNamedBy(const Expression& expression)
{
    if (expression.kind == Expression::Generic)
        return m_types.resolve(*expression.type, frame().scope).type;
    const std::string_view name = expression.text;
    if (expression.kind != Expression::Name || name == "this" || findLocal(name) ||
        (frame().type && m_types.memberOf(*frame().type, name)) || m_types.program().findGlobal(name))
        return nullptr;
    if (const RunType* type = m_types.find(name, frame().scope))
        return type;
    return name[0] >= 'A' && name[0] <= 'Z' ? &m_types.named(name) : nullptr;
}

Interpreter::Slot Interpreter::locateMember(const ScriptValue& owner, const Expression& reference)
{
    const std::string_view name = reference.text;
    const Object* object = owner.object();
    const RunType* type = object ? object->type : owner.unknown() ? owner.unknown()->type : nullptr;
    if (!object && !owner.unknown())
        failOfNull(*reference.parts[0], fmt::format("object whose {} could be used", name));
    if (object) {
        bool found = false;
        if (Slot slot = locateIn(*type, owner, name, found); found)
            return slot;
        type = object->assumedType && m_types.memberOf(*object->assumedType, name) ? object->assumedType : type;
    }
    const Field* field = type ? m_types.memberOf(*type, name) : nullptr;
    if (field && field->index < 0)
        return slotOf(*field, nullptr);
    const std::string_view home = field  ? field->scope.layer->name()
                                  : type ? std::string_view(type->name)
                                         : owner.unknown()->source;
    return {answerOrUnknown(fmt::format("{}.{}", home, name), type, field ? field->use.type : nullptr)};
}

Interpreter::Slot Interpreter::locateItem(const Expression& indexing)
{
    Slot whole = locate(*indexing.parts[0]);
    const ScriptValue owner = read(whole);
    const ScriptValue index = evaluate(*indexing.parts[1]);
    if (const Unknown* unknown = owner.unknown()) {
        const RunType* item = unknown->type ? m_types.layoutOf(*unknown->type).item.type : nullptr;
        return {Unknown{unknown->source,
                        unknown->type && unknown->type->kind == RunType::Vector ? &m_types.named("float") : item}};
    }
    if (owner.as<Vec3>()) {
        whole.part = static_cast<int>(checkedIndex(index, 3));
        return whole;
    }
    if (owner.as<std::string>())
        return {index.unknown() ? index : owner.text().substr(checkedIndex(index, owner.text().size()), 1)};
    Object* list = owner.object();
    if (!list)
        failOfNull(*indexing.parts[0], "items");
    const TypeUse item = m_types.layoutOf(*list->type).item;
    if (list->container != Container::Array || !list->unknownItems.empty() || index.unknown()) {
        if (list->type->kind == RunType::FixedArray)
            return {Unknown{index.unknown() ? index.unknown()->source : list->unknownItems, item.type}};
        return {.value = index, .kind = Slot::Indexer, .use = item, .object = Ref(list)};
    }
    return {.kind = Slot::Item, .use = item, .object = Ref(list), .index = checkedIndex(index, list->items.size())};
}

Interpreter::Slot Interpreter::locate(const Expression& expression)
{
    const Nesting nesting(*this);
    if (expression.kind == Expression::Name)
        return locateName(expression.text);
    if (expression.kind == Expression::Index)
        return locateItem(expression);
    if (expression.kind != Expression::Member)
        return {evaluate(expression)};
    const RunType* type = typeNamedBy(*expression.parts[0]);
    if (!type)
        return locateMember(evaluate(*expression.parts[0]), expression);
    bool found = false;
    const bool isOwn = frame().self.object() && frame().type->isA(*type);
    if (Slot slot = locateIn(*type, isOwn ? frame().self : ScriptValue(), expression.text, found); found)
        return slot;
    return {answerOrUnknown(fmt::format("{}.{}", type->name, expression.text), type, nullptr)};
}

ScriptValue Interpreter::read(const Slot& slot)
{
    if (slot.kind != Slot::Temporary && slot.kind != Slot::Variable && !slot.object)
        fail(Fault::ScriptError, "null: the object has just been deleted");
    ScriptValue value;
    switch (slot.kind) {
    case Slot::Temporary: value = slot.value; break;
    case Slot::Variable:
        value = slot.variable->holding(true);
        if (slot.field && value.isNull() && m_unsetStatics.contains(slot.variable))
            value = answerOrUnknown(fmt::format("{}.{}", slot.field->scope.layer->name(), slot.field->variable->name),
                                    nullptr, slot.use.type);
        break;
    case Slot::Member: value = slot.object->fields[slot.field->index].holding(true); break;
    case Slot::Item:
        value =
            slot.object->items[checkedIndex(static_cast<std::int32_t>(slot.index), slot.object->items.size())].holding(
                true);
        break;
    case Slot::Indexer: {
        Arguments key{slot.value};
        ScriptValue self = slot.object;
        const Callable* get = choose(methodsOf(*self.object(), "Get"), key);
        value = get ? call(*get, self, key)
                    : answerOrUnknown(self.object()->type->name + ".Get", self.object()->type, nullptr);
    }
    }
    spendSteps(value.text().size() / 64);
    if (slot.part < 0 || value.unknown())
        return value;
    Vec3 vector = value.toVector();
    return partOf(vector, slot.part);
}

void Interpreter::write(const Slot& slot, const ScriptValue& value)
{
    if (slot.part >= 0) {
        Slot whole = slot;
        whole.part = -1;
        const ScriptValue before = read(whole);
        Vec3 vector = before.toVector();
        partOf(vector, slot.part) = value.toFloat();
        write(whole, before.unknown() ? before : value.unknown() ? value : ScriptValue(vector));
        return;
    }
    if (slot.kind == Slot::Temporary || (slot.kind != Slot::Variable && !slot.object))
        return;
    // An array of a fixed length is a value, which is copied.
    if (slot.use.type && slot.use.type->kind == RunType::FixedArray && value.object()) {
        const ScriptValue source = convert(value, slot.use);
        if (Object* array = read(slot).object()) {
            const std::vector<ScriptValue> items = source.object()->items;
            spendSteps(items.size());
            std::copy_n(items.begin(), std::min(items.size(), array->items.size()), array->items.begin());
            array->unknownItems = source.object()->unknownItems;
            noteChange(*array);
            return;
        }
    }
    if (slot.kind == Slot::Variable) {
        *slot.variable = convert(value, slot.use);
        m_unsetStatics.erase(slot.variable);
        if (slot.local)
            slot.local->isWritten = true;
    } else if (slot.kind == Slot::Member) {
        setField(*slot.object.get(), *slot.field, value);
    } else if (slot.kind == Slot::Item) {
        ScriptValue item = convert(value, slot.use);
        slot.object->items[checkedIndex(static_cast<std::int32_t>(slot.index), slot.object->items.size())] =
            std::move(item);
        noteChange(*slot.object.get());
    } else {
        Arguments pair{slot.value, value};
        ScriptValue self = slot.object;
        if (const Callable* set = choose(methodsOf(*self.object(), "Set"), pair))
            call(*set, self, pair);
    }
}

} // namespace walkerscope::enforce
