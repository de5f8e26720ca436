#include "sim/scripted/engine/Natives.h"

namespace walkerscope::sim::scripted {

using enforce::NativeCall;
using enforce::NativeClass;
using enforce::Natives;
using enforce::ScriptValue;

namespace {

/// A component that the scenario does not list may still be in the real prefab.
ScriptValue findComponent(NativeCall& call, Item& item)
{
    const enforce::Type* type = call[0].typeValue();
    if (enforce::Object* component = type ? machineOf(call).lifecycle().componentOf(*item.copy, *type) : nullptr;
        component || !type || type->isA("BaseRplComponent"))
        return component;
    return call.interpreter.answerOrUnknown(type->name, nullptr, type);
}

/// A component searches only the components that are nested in it.
bool isFoundFrom(Machine& machine, const Item& searcher, const enforce::Object* found)
{
    const Copy& copy = *searcher.copy;
    const auto isIt = [&](const std::pair<std::size_t, std::size_t>& nested) {
        return copy.objects[nested.first].get() == searcher.object && copy.objects[nested.second].get() == found;
    };
    return searcher.object == objectOf(&copy) ||
           std::ranges::any_of(machine.run().entities.templateOf(copy.id).nesting, isIt) ||
           machine.run().assumes(&EngineSettings::findsSiblings);
}

ScriptValue findNestedComponent(NativeCall& call, Item& item)
{
    const ScriptValue found = findComponent(call, item);
    const bool isOwn = itemOf(found.object()) && itemOf(found.object())->copy == item.copy;
    return !isOwn || isFoundFrom(machineOf(call), item, found.object()) ? found : ScriptValue();
}

/// Where the scenario lists none, the real prefab may have some. The game's mode is told of the listed ones only.
ScriptValue findComponents(NativeCall& call, Item& item)
{
    Machine& machine = machineOf(call);
    const enforce::Type* type = call[0].typeValue();
    enforce::Arguments listed = type ? Lifecycle::componentsOf(*item.copy, *type) : enforce::Arguments();
    const bool isForMode = call.interpreter.stack().isInGame() && item.copy->id == machine.run().entities.gameMode();
    if (listed.empty() && type && !isForMode && machine.assumeExists(call.interpreter.types().keep(type->name))) {
        if (enforce::Object* list = call[1].object())
            list->unknownItems = call.interpreter.types().keep(call.callable.name);
        return call.unknown();
    }
    std::erase_if(listed, [&](const ScriptValue& found) { return !isFoundFrom(machine, item, found.object()); });
    return call.fill(1, listed);
}

/// `index` is the position of the mask among the arguments.
void addEventMask(NativeClass& type, std::size_t index)
{
    const auto maskIn = [index](NativeCall& call) {
        return static_cast<std::uint32_t>(call.interpreter.requireKnown(call[index]).toInt());
    };
    type.addForUnknowns("SetEventMask", onItem([=](NativeCall& call, Item& item) {
                            machineOf(call).lifecycle().setEventMask(item, item.eventMask | maskIn(call));
                            return static_cast<std::int32_t>(item.eventMask);
                        }))
        .addForUnknowns("ClearEventMask", onItem([=](NativeCall& call, Item& item) {
                            const std::uint32_t cleared = item.eventMask & maskIn(call);
                            machineOf(call).lifecycle().setEventMask(item, item.eventMask & ~cleared);
                            return static_cast<std::int32_t>(cleared);
                        }))
        .add("GetEventMask", onItem([](NativeCall&, Item& item) { return static_cast<std::int32_t>(item.eventMask); }));
}

auto activatingEntity(bool isActive)
{
    return onItem([isActive](NativeCall& call, Item& item) {
        for (std::size_t index = 0; index < item.copy->objects.size(); ++index)
            machineOf(call).lifecycle().setActive(item.copy->item(index), isActive);
    });
}

void addEntity(Natives& natives)
{
    NativeClass entity(natives, "IEntity");
    addEventMask(entity, 0);
    entity.add("FindComponent", onItem(findComponent))
        .add("FindComponents", onItem(findComponents))
        .add("GetID", onItem([](NativeCall& call, Item& item) { return entityIdOn(machineOf(call), item.copy->id); }))
        .add("GetName",
             onItem([](NativeCall&, Item& item) { return item.copy->name.value_or(std::string(item.object->label)); }))
        .addForUnknowns("SetName",
                        onItem([](NativeCall& call, Item& item) { item.copy->name = call[0].holding(false); }))
        .add("IsLoaded", onItem([](NativeCall& call, Item& item) {
                 return machineOf(call).run().entities.templateOf(item.copy->id).isLoadtime;
             }))
        .add("IsDeleted", onItem([](NativeCall&, Item& item) { return item.copy->isBeingRemoved; }))
        .add("GetWorld", [](NativeCall& call) { return machineOf(call).singleton("ChimeraWorld"); })
        .add("GetPhysics", onItem([](NativeCall& call, Item& item) {
                 return item.copy->body ? machineOf(call).lifecycle().standIn(*item.copy, "Physics") : call.unknown();
             }));
    const auto componentOfResult = onItem([](NativeCall& call, Item& item) {
        enforce::Object* component = machineOf(call).lifecycle().componentOf(*item.copy, *call.callable.result);
        return component ? ScriptValue(component) : call.unknown();
    });
    NativeClass(natives, "BaseGameEntity").add("GetRplComponent", componentOfResult);
    for (const char* getter : {"GetCharacterController", "GetCompartmentAccessComponent", "GetDamageManager"})
        NativeClass(natives, "ChimeraCharacter").add(getter, componentOfResult);

    const auto succeeds = [](NativeCall&) { return true; };
    for (const char* heading : {"GenericEntity", "ScriptComponent"})
        NativeClass(natives, heading).add("RplSave", succeeds).add("RplLoad", succeeds);
    NativeClass(natives, "GenericEntity")
        .addForUnknowns("Rpc", sendRpc)
        .add("Activate", activatingEntity(true))
        .add("Deactivate", activatingEntity(false));
    // advanceGameMode() does its work, also where an override does not call it.
    NativeClass(natives, "SCR_BaseGameMode").add("EOnFrame", [](NativeCall&) {});
    NativeClass(natives, "SCR_EntityHelper").addForUnknowns("DeleteEntityAndChildren", deleteEntity);

    NativeClass(natives, "Physics")
        .add("GetVelocity", onItem([](NativeCall&, Item& item) { return item.copy->body->motion().velocity; }))
        .addForUnknowns("SetVelocity", onItem([](NativeCall& call, Item& item) {
                            if (call[0].unknown())
                                call.interpreter.needAnswer(call[0].unknown()->source);
                            if (!call[0].toVector().isFinite() || call[0].toVector().length() > 10'000)
                                call.interpreter.fail(enforce::Fault::ScriptError,
                                                      "the velocity " + printed(call[0]) +
                                                          " is not finite, or is above the limit of 10,000 m/s");
                            item.copy->body->setVelocity(call[0].toVector());
                        }));
}

} // namespace

std::int32_t entityIdOn(Machine& machine, EntityId entity)
{
    // Each machine numbers the entities that it creates at runtime by itself.
    constexpr std::int32_t idsOfMachine = 1 << 20;
    Run& run = machine.run();
    const bool isShared = machine.isServer() || run.entities.templateOf(entity).isLoadtime ||
                          run.assumes(&EngineSettings::sharesEntityIds);
    return static_cast<std::int32_t>(entity) + (isShared ? 0 : machine.playerId() * idsOfMachine);
}

void deleteEntity(NativeCall& call)
{
    Machine& machine = machineOf(call);
    const Item* item = itemOf(call[0].object());
    if (item && (machine.isServer() || machine.run().entities.templateOf(item->copy->id).isLocal))
        machine.onDelete(*item->object);
    else
        call.interpreter.host().onEngineCall(call.callable.name, call.arguments);
}

void addEntities(Natives& natives)
{
    addEntity(natives);
    const auto owner = onItem([](NativeCall&, Item& item) { return objectOf(item.copy); });
    const auto activating = [](bool isActive) {
        return onItem(
            [isActive](NativeCall& call, Item& item) { machineOf(call).lifecycle().setActive(item, isActive); });
    };
    NativeClass component(natives, "GenericComponent");
    addEventMask(component, 1);
    component.add("FindComponent", onItem(findNestedComponent))
        .add("FindComponents", onItem(findComponents))
        .add("Activate", activating(true))
        .add("Deactivate", activating(false))
        .add("IsActive", onItem([](NativeCall&, Item& item) { return item.isActive; }))
        .addForUnknowns("Rpc", sendRpc);
    NativeClass(natives, "ScriptComponent").add("GetOwner", owner);
    NativeClass(natives, "BaseUserAction").add("GetOwner", owner);
}

} // namespace walkerscope::sim::scripted
