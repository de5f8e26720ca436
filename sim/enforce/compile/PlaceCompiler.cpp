// Reading and writing locals, fields, statics and items.

#include "sim/enforce/compile/Compilation.h"

namespace walkerscope::enforce {

const Type* PlaceCompiler::classNamedBy(const Expression& object) const
{
    const Binding& binding = m_shared.bindings[object];
    if (binding.kind == Binding::Class)
        return binding.type;
    // Whatever follows an unresolved name is unknown. This only decides what an answer for it is called.
    const bool isSpelledLikeClass = object.kind == Expression::Name && object.text[0] >= 'A' && object.text[0] <= 'Z';
    return binding.kind == Binding::Unresolved && isSpelledLikeClass ? &m_shared.types.named(object.text) : nullptr;
}

bool PlaceCompiler::isAssignable(const Expression& expression) const
{
    const Binding& binding = m_shared.bindings[expression];
    return expression.kind == Expression::Index || binding.kind == Binding::Local ||
           binding.kind == Binding::Unresolved ||
           (binding.kind == Binding::Field && !binding.field->variable->has(modifiers::isConst));
}

Register PlaceCompiler::objectFor(const Expression& object, const Expression* later)
{
    const Operand value = m_shared.expressions.compile(object, {.borrows = later && !hasEffect(*later)});
    return later ? m_shared.expressions.preserve(value, *later).index : value.index;
}

Place PlaceCompiler::locate(const Expression& expression, const Expression* later)
{
    const Binding& binding = m_shared.bindings[expression];
    if (binding.kind == Binding::Local && binding.local->has(modifiers::isStatic)) {
        const Field& field = m_shared.types.fieldOf(*binding.local, m_shared.bindings.scope());
        return {.kind = Place::Static, .use = {binding.type, true}, .expression = &expression, .field = &field};
    }
    if (binding.kind == Binding::Local)
        return {Place::Local, {binding.type, true}, &expression, m_shared.registers.at(binding.local)};
    if (binding.kind == Binding::Field)
        return locateField(expression, later);
    if (binding.kind == Binding::Unresolved)
        return locateUndeclared(expression, later);
    if (expression.kind == Expression::Index)
        return locateItem(expression, later);
    const Operand value = m_shared.expressions.compile(expression, {m_shared.builder.allocate()});
    return {Place::Temporary, {value.type, true}, &expression, value.index};
}

Place PlaceCompiler::locateField(const Expression& expression, const Expression* later)
{
    const Field& field = *m_shared.bindings[expression].field;
    const Expression* object = expression.kind == Expression::Member ? &expression.object() : nullptr;
    const Binding::Kind objectKind = object ? m_shared.bindings[*object].kind : Binding::This;
    Place place{.kind = Place::Field, .use = field.use, .expression = &expression, .field = &field};
    if (field.isStatic) {
        if (object && hasEffect(*object))
            m_shared.expressions.discard(*object);
        place.kind = Place::Static;
    } else if (objectKind != Binding::This && objectKind != Binding::Class) {
        place.object = objectFor(*object, later);
    } else if (m_shared.builder.code().hasSelf && m_shared.bindings.scope().layer->isA(*field.scope.layer)) {
        place.kind = Place::OwnField;
        place.object = 0;
    } else if (m_shared.builder.code().hasSelf) {
        // A later modded layer declares it.
        place.object = 0;
    } else {
        place.object = m_shared.expressions.constant({}, m_shared.types.null()).index;
    }
    return place;
}

Place PlaceCompiler::locateUndeclared(const Expression& expression, const Expression* later)
{
    Place place{.kind = Place::Undeclared, .use = {&m_shared.types.any(), true}, .expression = &expression};
    if (expression.kind == Expression::Member) {
        place.owner = classNamedBy(expression.object());
        if (!place.owner)
            place.object = objectFor(expression.object(), later);
    }
    return place;
}

Place PlaceCompiler::locateItem(const Expression& expression, const Expression* later)
{
    const Type& container = m_shared.bindings.typeOf(expression.object());
    const Expression& index = expression.index();
    Place place{.kind = Place::Item,
                .use = {m_shared.bindings[expression].type, true},
                .expression = &expression,
                .owner = &container};
    if (container.kind == Type::Vector || container.kind == Type::Any)
        place.whole = std::make_shared<Place>(locate(expression.object(), hasEffect(index) ? nullptr : later));
    else
        place.object = objectFor(expression.object(), later && hasEffect(index) ? &index : later);
    if (container.kind == Type::Vector && index.kind == Expression::Integer && index.integer >= 0 &&
        index.integer < 3) {
        place.kind = Place::Part;
        place.index = static_cast<Register>(index.integer);
        return place;
    }
    const Operand value = m_shared.expressions.compile(index);
    place.index = later ? m_shared.expressions.preserve(value, *later).index : value.index;
    return place;
}

Shortcut::Function PlaceCompiler::indexerOf(const Place& place, std::string_view method) const
{
    const Type& owner = *place.owner;
    if (owner.kind != Type::String && m_shared.types.layoutOf(owner).container != Container::Map)
        return nullptr;
    const Callables& methods = m_shared.types.methodsOf(owner, method);
    const Shortcut* shortcut = methods.size() == 1 ? m_shared.shortcutOf(*methods[0], &owner) : nullptr;
    // Nothing converts the index to the key's type.
    const Type& index = m_shared.bindings.typeOf(place.expression->index());
    return shortcut && !index.isOpen() && index.kind == methods[0]->parameters[0]->kind ? shortcut->function : nullptr;
}

Operand PlaceCompiler::load(const Place& place, const Request& request)
{
    CodeBuilder& builder = m_shared.builder;
    const Type& type = *place.use.type;
    if (place.kind == Place::Local || place.kind == Place::Temporary)
        return {*place.object, &type};
    const Register object = place.whole ? load(*place.whole).index : place.object.value_or(0);
    const Register target = m_shared.expressions.targetOf(request);
    const bool borrows = request.borrows && type.kind >= Type::FixedArray && !type.isOpen();
    const auto pick = [borrows](Op get, Op borrow) { return borrows ? borrow : get; };
    const Detail detail{.expression = place.expression, .field = place.field, .type = place.owner};
    const auto number = static_cast<std::int32_t>(place.field ? place.field->index : place.index);
    if (place.field && !place.field->isStatic && number > std::numeric_limits<Register>::max())
        throw CodeBuilder::TooLarge();
    const auto c = static_cast<Register>(number);
    switch (place.kind) {
    case Place::Static:
        builder.emit({.op = pick(Op::GetStatic, Op::BorrowStatic), .a = target, .number = {0, number}}, detail);
        break;
    case Place::OwnField: builder.emit({pick(Op::GetOwnField, Op::BorrowOwnField), target, 0, c}, detail); break;
    case Place::Field:
        builder.emit({.op = pick(Op::GetField, Op::BorrowField),
                      .a = target,
                      .b = object,
                      .c = c,
                      .variable = place.field->variable},
                     detail);
        break;
    case Place::Item:
        if (const Shortcut::Function shortcut = indexerOf(place, "Get")) {
            builder.emit({.op = Op::GetEntry, .a = target, .b = object, .c = c, .shortcut = shortcut}, detail);
            return builder.wrote(target, type);
        }
        builder.emit({pick(Op::GetItem, Op::BorrowItem), target, object, c}, detail);
        break;
    case Place::Part: builder.emit({.op = Op::GetPart, .a = target, .b = object, .number = {0, number}}, detail); break;
    default: builder.emit({Op::GetUndeclared, target, object, place.object.has_value()}, detail);
    }
    return borrows ? Operand{target, &type} : builder.wrote(target, type);
}

void PlaceCompiler::emitStore(Instruction instruction, const Place& place)
{
    const Detail detail{.expression = place.expression, .field = place.field, .type = place.owner};
    // What the game's code writes is noted, in case the call is abandoned. And only a container knows its items' type.
    if (m_shared.bindings.scope().origin == Origin::Game ||
        (place.kind == Place::Item && place.use.type->kind == Type::Any))
        m_shared.builder.emitSlow(instruction, detail);
    else
        m_shared.builder.emit(instruction, detail);
}

void PlaceCompiler::storeItem(const Place& place, Operand value)
{
    const Operand container = place.whole ? load(*place.whole) : Operand{*place.object, place.owner};
    if (place.kind == Place::Part)
        emitStore({.op = Op::SetPart, .a = container.index, .c = value.index, .number = {0, place.index}}, place);
    else if (const Shortcut::Function shortcut = indexerOf(place, "Set"))
        emitStore({.op = Op::SetEntry, .a = container.index, .b = place.index, .c = value.index, .shortcut = shortcut},
                  place);
    else
        emitStore({Op::SetItem, container.index, place.index, value.index}, place);
    if (place.whole)
        store(*place.whole, container);
}

Operand PlaceCompiler::store(const Place& place, Operand value)
{
    CodeBuilder& builder = m_shared.builder;
    const Type& type = *place.use.type;
    if (place.kind == Place::Temporary)
        return value;
    if (mayHoldObject(type))
        builder.noteRelease();
    if (type.kind == Type::FixedArray) {
        const Operand source = m_shared.expressions.convert(value, type);
        value = load(place);
        builder.emit({Op::AssignArray, value.index, source.index});
    }
    if (place.kind == Place::Local)
        return m_shared.expressions.convert(value, type, place.object);
    value = m_shared.expressions.convert(value, type);
    Register stored = value.index;
    if (!place.use.isStrong && mayHoldObject(type)) {
        stored = builder.wrote(builder.allocate(), m_shared.plain(Type::Function)).index;
        builder.emit({Op::Weaken, stored, value.index});
    }
    const auto index = static_cast<std::int32_t>(place.field ? place.field->index : 0);
    if (place.field && !place.field->isStatic && index > std::numeric_limits<Register>::max())
        throw CodeBuilder::TooLarge();
    switch (place.kind) {
    case Place::Static: emitStore({.op = Op::SetStatic, .b = stored, .number = {0, index}}, place); break;
    case Place::OwnField: emitStore({Op::SetOwnField, 0, stored, static_cast<Register>(index)}, place); break;
    case Place::Field:
        emitStore({.op = Op::SetField,
                   .a = *place.object,
                   .b = stored,
                   .c = static_cast<Register>(index),
                   .variable = place.field->variable},
                  place);
        break;
    case Place::Undeclared:
        emitStore({Op::SetUndeclared, place.object.value_or(0), stored, place.object.has_value()}, place);
        break;
    default: storeItem(place, value);
    }
    return value;
}

} // namespace walkerscope::enforce
