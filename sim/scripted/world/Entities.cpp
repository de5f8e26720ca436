// A machine's copies: making them from their setup, their frame events, and removing them.

#include "protocol/base/Text.h"
#include "sim/scripted/engine/Natives.h"
#include "sim/scripted/machine/Machine.h"
#include "sim/scripted/record/Digest.h"

#include <fmt/format.h>

namespace walkerscope::sim::scripted {

using enforce::Field;
using enforce::Object;
using enforce::Ref;
using enforce::RunType;
using enforce::ScriptValue;

ScriptValue Machine::valueOf(const toml::node& node, const RunType* type)
{
    enforce::Types& types = m_run.types;
    const RunType& wanted = type ? *type : types.named("auto");
    const enforce::Layout& layout = types.layoutOf(wanted);
    const std::string text = node.value_or(std::string());
    if (text.starts_with('@') && wanted.kind != RunType::String) {
        Copy* named = copy(scenario().findEntity(text.substr(1)));
        if (wanted.kind == RunType::Int)
            return wanted.name == "RplId"
                       ? static_cast<std::int32_t>(scenario().findEntity(text.substr(1))) * rplIdsOfEntity
                       : scenario().playerId(text.substr(1));
        Object* component = named && wanted.kind == RunType::Reference && !named->objects[0]->type->isA(wanted)
                                ? componentOf(*named, wanted)
                                : nullptr;
        return component ? component : named ? named->objects[0].get() : nullptr;
    }
    if (text == "null" && wanted.kind != RunType::String)
        return {};
    if (const Field* constant = wanted.isEnum() ? types.memberOf(wanted, text) : nullptr)
        return m_interpreter.staticValue(*constant);
    if (const toml::array* list = node.as_array()) {
        const Ref items = m_interpreter.allocate(types.fixedArrayOf({&types.named("auto"), true}));
        for (const toml::node& item : *list)
            items->items.push_back(valueOf(item, layout.item.type));
        if (layout.container != enforce::Container::Set)
            return m_interpreter.convert(items, {&wanted, true});
        Ref set = m_interpreter.allocate(wanted);
        set->items = items->items;
        return set;
    }
    if (const toml::table* table = node.as_table()) {
        if (!wanted.declared || wanted.kind != RunType::Reference)
            return enforce::Unknown{types.keep(wanted.name),
                                    wanted.kind == RunType::Any ? &types.named("Managed") : &wanted};
        Ref object = m_interpreter.allocate(wanted);
        setAttributes(*object.get());
        for (const auto& [key, inner] : *table) {
            const auto number = layout.container == enforce::Container::Map && layout.key.type->kind == RunType::Int
                                    ? parseNumber<std::int32_t>(key.str())
                                    : std::nullopt;
            if (layout.container == enforce::Container::Map)
                setItem(m_interpreter, *object.get(), number ? ScriptValue(*number) : std::string(key.str()),
                        valueOf(inner, layout.item.type));
            else if (const Field* field = types.memberOf(wanted, key.str()); field && field->index >= 0)
                m_interpreter.setField(*object.get(), *field, valueOf(inner, field->use.type));
        }
        m_interpreter.runConstructors(object, {}, true);
        return object;
    }
    if (wanted.kind == RunType::Typename)
        return enforce::TypeRef{&types.named(text)};
    if (wanted.kind == RunType::Time)
        return enforce::Timestamp{node.value_or(0.0)};
    const ScriptValue plain = node.is_string()    ? ScriptValue(text)
                              : node.is_boolean() ? ScriptValue(node.value_or(false))
                              : node.is_integer()
                                  ? ScriptValue(static_cast<std::int32_t>(node.value_or(std::int64_t{0})))
                                  : ScriptValue(static_cast<float>(std::clamp(node.value_or(0.0), -3.4e38, 3.4e38)));
    return m_interpreter.convert(plain, {&wanted, true});
}

/// As a prefab that changes nothing would. Which object a prefab gives is not known.
void Machine::setAttributes(Object& object)
{
    for (const Field& field : m_run.types.layoutOf(*object.type).fields) {
        const enforce::Expression* attribute = field.variable->attribute("Attribute");
        const RunType& type = *field.use.type;
        ScriptValue& value = object.fields[field.index];
        if (!attribute || type.kind == RunType::FixedArray || value.object())
            continue;
        const enforce::Expression* given = attribute->argument(0, "defvalue");
        const ScriptValue written =
            given && type.kind != RunType::Reference ? m_interpreter.evaluateIn(field.scope, *given) : std::string();
        const std::string text(trimmed(printed(written)));
        if (m_run.types.layoutOf(type).container != enforce::Container::None)
            value = m_interpreter.allocate(type);
        else if (type.kind == RunType::Reference)
            value = m_interpreter.answerOrUnknown(fmt::format("{}.{}", field.scope.layer->name(), field.variable->name),
                                                  object.type, &type);
        else if (written.unknown() || !written.as<std::string>() ||
                 (!text.empty() && (type.kind == RunType::String || type.kind == RunType::Vector)))
            value = m_interpreter.convert(written, field.use);
        else if (const Field* constant = type.isEnum() ? m_run.types.memberOf(type, text) : nullptr)
            value = m_interpreter.staticValue(*constant);
        else if (const auto whole = parseNumber<std::int32_t>(text))
            value = m_interpreter.convert(*whole, field.use);
        else if (!text.empty())
            value = m_interpreter.convert(text == "true" ? 1 : enforce::parseVector(text).x, field.use);
        object.written[field.index] = field.scope.isUsers();
    }
}

Ref Machine::makeItem(Copy& copy, std::size_t place)
{
    const EntitySetup& setup = scenario().entity(copy.id);
    const ItemPlan& plan = m_run.planOf(copy.id, place);
    Ref object = m_interpreter.allocate(*plan.type);
    object->label = setup.name;
    object->mayBeOfAnyHeir =
        place == 0 && (!setup.isClassGiven || setup.role == EntitySetup::Character ||
                       (plan.type->isA("BaseGameMode") && plan.type->declared->origin <= enforce::Origin::Game));
    if (m_run.types.layoutOf(*plan.type).lacksBase) {
        const bool isAction = !m_run.types.methodsOf(*plan.type, "PerformAction").empty();
        object->assumedType = &m_run.types.named(place == 0 ? "GenericEntity"
                                                 : isAction ? "ScriptedUserAction"
                                                            : "ScriptComponent");
    }
    setAttributes(*object.get());
    if (place == 0 && setup.role != EntitySetup::Plain)
        m_interpreter.forgetGameMembers(*object.get());
    auto item = std::make_unique<Item>();
    item->copy = &copy;
    item->object = object.get();
    item->plan = &plan;
    item->rplId = static_cast<std::int32_t>(copy.id) * rplIdsOfEntity + static_cast<std::int32_t>(place) + 1;
    item->members.resize(plan.members.size());
    item->received.resize(plan.properties.size());
    object->attachment = std::move(item);
    return object;
}

Copy& Machine::build(EntityId entity, const std::any& bodySample, const std::function<void(Copy&)>& prepare)
{
    const EntitySetup& setup = scenario().entity(entity);
    m_copies.resize(std::max<std::size_t>(m_copies.size(), entity));
    Copy& copy = *(m_copies[entity - 1] = std::make_unique<Copy>());
    copy.id = entity;
    copy.owner = setup.owner;
    copy.place = setup.place;
    copy.origin = m_activity.cause;
    copy.madeAt = m_run.now;
    std::erase(m_gone, entity);
    prepare(copy);
    if (setup.hasBody) {
        if (!m_bodies)
            m_bodies = scenario().kindWithBody.makeBodies(scenario().described,
                                                          std::llround(std::ceil(tickRate / scenario().snapshotRate)));
        copy.body = m_bodies->make(entity, setup.place, bodySample);
        copy.body->setOwner(owns(copy));
    }
    // Without its objects it could not go on, so an error here is no script's to pass over.
    enter(m_activity, [&] {
        try {
            std::vector<Ref> objects(setup.classes.size());
            for (std::size_t place = 0; place < objects.size(); ++place)
                objects[place] = makeItem(copy, place);
            copy.objects = std::move(objects);
            for (const auto& [member, node] : setup.set) {
                Object& object = *copy.objects[member.item].get();
                const Field& field = *m_run.types.memberOf(*object.type, member.name);
                const ScriptValue value = valueOf(*node, field.use.type);
                // The prefab holds what it gives.
                object.fields[field.index] = value.holding(!itemOf(value.object()));
                object.written[field.index] = true;
            }
        } catch (enforce::Fault& fault) {
            fault.kind = fault.kind == enforce::Fault::ScriptError ? enforce::Fault::Limit : fault.kind;
            throw;
        }
    });
    initialise(copy);
    return copy;
}

void Machine::initialise(Copy& copy)
{
    const bool isBuiltIn = scenario().entity(copy.id).role != EntitySetup::Plain;
    const auto forEachItem = [&](const std::function<void(Object&, Object * entity, bool onlyUsers)>& step) {
        for (const Ref& object : copy.objects)
            enter(m_activity, [&] {
                step(*object.get(), copy.objects[0].get(), isBuiltIn && object.get() == copy.objects[0].get());
            });
    };
    forEachItem([&](Object& object, Object*, bool) {
        Item& item = *itemOf(&object);
        for (std::size_t i = 0; i < item.members.size(); ++i)
            item.members[i].firstDigest = item.members[i].digest =
                digestOf(m_run.types, object.fields[item.plan->members[i].field->index]).value;
    });
    forEachItem([&](Object& object, Object* entity, bool onlyUsers) {
        const bool isEntity = &object == entity;
        const ScriptValue source =
            enforce::Unknown{"the prefab", &m_run.types.named(isEntity ? "IEntitySource" : "IEntityComponentSource")};
        m_interpreter.runConstructors(Ref(&object), {source, isEntity ? nullptr : entity, {}}, onlyUsers);
    });
    forEachItem([&](Object& object, Object* entity, bool onlyUsers) {
        if (object.type->isA("WorldSystem")) {
            call(object, "OnInit", {});
            call(object, "OnStarted", {});
        } else if (!m_run.types.methodsOf(*object.type, "PerformAction").empty()) {
            call(object, "Init",
                 {entity, enforce::Unknown{"ActionsManagerComponent", &m_run.types.named("ActionsManagerComponent")}});
        } else {
            call(object, object.type->isA("PlayerController") ? "OnInit" : "OnPostInit", {entity}, onlyUsers);
        }
    });
    forEachItem([&](Object& object, Object* entity, bool onlyUsers) {
        if ((itemOf(&object)->eventMask & entityEvents::init) != 0)
            call(object, "EOnInit", {entity}, onlyUsers);
    });
}

void Machine::remove(Copy& copy, const EventId& cause)
{
    if (!std::exchange(copy.isDoomed, true))
        m_doomed.emplace_back(copy.id, cause);
    if (m_depth == 0)
        removeDoomed();
}

void Machine::removeDoomed()
{
    ++m_depth;
    while (!m_doomed.empty()) {
        const auto [entity, cause] = m_doomed.front();
        m_doomed.erase(m_doomed.begin());
        Copy& copy = *m_copies[entity - 1];
        const Activity activity{cause, m_run.now};
        const bool isBuiltIn = scenario().entity(entity).role != EntitySetup::Plain;
        for (std::size_t place = 1; place < copy.objects.size(); ++place)
            enter(activity, [&] { call(*copy.objects[place].get(), "OnDelete", {copy.objects[0]}); });
        // Nothing may find the entity through the machine while its objects go one by one.
        const std::unique_ptr<Copy> going = std::move(m_copies[entity - 1]);
        for (std::size_t place = copy.objects.size(); place-- > 0;) {
            if (copy.objects[place] && (!isBuiltIn || place != 0))
                enter(activity, [&] { m_interpreter.destroy(*copy.objects[place].get()); });
        }
        for (const auto& [name, object] : copy.standIns)
            copy.objects.push_back(object);
        for (const Ref& object : copy.objects) {
            if (object)
                object->heap->destroy(*object.get());
        }
        m_gone.push_back(entity);
        m_removals[entity] = cause;
    }
    --m_depth;
}

bool Machine::onDelete(Object& object)
{
    const Item* item = itemOf(&object);
    if (item && item->copy->objects[0].get() == &object && !item->copy->isDoomed)
        remove(*item->copy, note(m_isServer ? commonEvents.entityDeleted : commonEvents.streamOut, item->copy->id, {},
                                 m_interpreter.site()));
    return item != nullptr;
}

void Machine::setOwner(Copy& copy, std::string owner)
{
    const bool owned = owns(copy);
    copy.owner = std::move(owner);
    copy.hasChanged = true;
    if (copy.body && owned != owns(copy))
        copy.body->setOwner(!owned);
}

Object* Machine::standIn(Copy& copy, std::string_view className)
{
    Ref& object = copy.standIns[className];
    if (!object) {
        object = m_interpreter.allocate(m_run.types.named(className));
        object->label = scenario().entity(copy.id).name;
        auto item = std::make_unique<Item>();
        item->copy = &copy;
        item->object = object.get();
        item->rplId = static_cast<std::int32_t>(copy.id) * rplIdsOfEntity;
        object->attachment = std::move(item);
    }
    return object.get();
}

Object* Machine::componentOf(Copy& copy, const RunType& type)
{
    for (const Ref& object : std::span(copy.objects).subspan(copy.objects.empty() ? 0 : 1)) {
        if (object && object->type->isA(type))
            return object.get();
    }
    return type.isA("BaseRplComponent") ? standIn(copy, "RplComponent") : nullptr;
}

void Machine::runFrameEvents()
{
    for (const auto& [bit, method] : entityEvents::ofEachTick) {
        for (EntityId entity = 1; entity <= m_copies.size(); ++entity) {
            for (std::size_t place = 0; copy(entity) && place < copy(entity)->objects.size(); ++place) {
                const Copy& own = *copy(entity);
                if ((own.item(place).eventMask & bit) != 0 && own.item(place).isActive)
                    enter({{}, m_run.now, true},
                          [&, name = method] { call(*own.objects[place].get(), name, {own.objects[0], tickSeconds}); });
            }
        }
    }
}

void Machine::stepBodies()
{
    for (Event& event : m_bodies ? m_bodies->step(m_run.now) : std::vector<Event>())
        noteAfter({}, EventKind::named(event.kind), event.entity(), std::move(event.values));
}

} // namespace walkerscope::sim::scripted
