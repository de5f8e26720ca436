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
        component || !type)
        return component;
    return call.interpreter.answerOrUnknown(type->name, nullptr, type);
}

template <typename Change>
auto changingMask(std::size_t index, Change change)
{
    return onItem([=](NativeCall& call, Item& item) {
        machineOf(call).lifecycle().setEventMask(
            item, change(item.eventMask, static_cast<std::uint32_t>(call[index].toInt())));
        return static_cast<std::int32_t>(item.eventMask);
    });
}

/// `index` is the position of the mask among the arguments.
void addEventMask(NativeClass& type, std::size_t index)
{
    type.add("SetEventMask", changingMask(index, std::bit_or<>()))
        .add("ClearEventMask", changingMask(index, [](std::uint32_t all, std::uint32_t some) { return all & ~some; }))
        .add("GetEventMask", onItem([](NativeCall&, Item& item) { return static_cast<std::int32_t>(item.eventMask); }));
}

Quat rotationOf(Vec3 up, Vec3 forward)
{
    const Quat aimed = Quat::between(axisZ, forward.normalised());
    const Vec3 turned = aimed * axisY;
    return Quat::about(forward.normalised(),
                       degrees(std::atan2(turned.cross(up).dot(forward.normalised()), turned.dot(up)))) *
           aimed;
}

void addTransforms(NativeClass& entity)
{
    const auto matrix = onItem([](NativeCall& call, Item& item) {
        const auto [position, rotation] = item.copy->transform();
        call.fill(0, {rotation * axisX, rotation * axisY, rotation * axisZ, position});
    });
    const auto move = onItem([](NativeCall& call, Item& item) {
        const enforce::Arguments& rows = call.objectOf(call[0]).items;
        if (rows.size() >= 4)
            item.copy->placement = {rows[3].toVector(), rotationOf(rows[1].toVector(), rows[2].toVector())};
        machineOf(call).copies().noteChanged(*item.copy);
        return true;
    });
    const auto turning = [](auto change) {
        return onItem([=](NativeCall& call, Item& item) { return change(item.copy->transform(), call[0].toVector()); });
    };
    entity.add("GetOrigin", onItem([](NativeCall&, Item& item) { return item.copy->transform().position; }))
        .add("SetOrigin", onItem([](NativeCall& call, Item& item) {
                 item.copy->placement.position = call[0].toVector();
                 machineOf(call).copies().noteChanged(*item.copy);
             }))
        .add("GetTransform", matrix)
        .add("GetWorldTransform", matrix)
        .add("SetTransform", move)
        .add("SetWorldTransform", move)
        .add("GetYawPitchRoll", turning([](const Transform& transform, Vec3) {
                 const Vec3 forward = transform.rotation * axisZ;
                 return Vec3{transform.rotation.yaw(), degrees(std::atan2(forward.y, forward.horizontal().length())),
                             degrees(std::atan2(-(transform.rotation * axisX).y, (transform.rotation * axisY).y))};
             }))
        .add("CoordToParent", turning([](const Transform& transform, Vec3 point) { return transform * point; }))
        .add("CoordToLocal", turning([](const Transform& transform, Vec3 point) { return transform.toLocal(point); }))
        .add("VectorToParent", turning([](const Transform& transform, Vec3 way) { return transform.rotation * way; }))
        .add("VectorToLocal",
             turning([](const Transform& transform, Vec3 way) { return transform.rotation.inverse() * way; }));
}

void addEntity(Natives& natives)
{
    NativeClass entity(natives, "IEntity");
    addEventMask(entity, 0);
    addTransforms(entity);
    entity.add("FindComponent", onItem(findComponent))
        .add("GetID", onItem([](NativeCall&, Item& item) { return static_cast<std::int32_t>(item.copy->id); }))
        .add("GetName", [](NativeCall& call) { return std::string(call.object().label); })
        .add("IsDeleted", onItem([](NativeCall&, Item& item) { return item.copy->isBeingRemoved; }))
        .add("GetWorld", [](NativeCall& call) { return machineOf(call).singleton("ChimeraWorld"); })
        .add("GetPhysics", onItem([](NativeCall& call, Item& item) {
                 return item.copy->body ? machineOf(call).lifecycle().standIn(*item.copy, "Physics") : call.unknown();
             }));
    const auto succeeds = [](NativeCall&) { return true; };
    for (const char* heading : {"GenericEntity", "ScriptComponent"})
        NativeClass(natives, heading).add("RplSave", succeeds).add("RplLoad", succeeds);
    NativeClass(natives, "GenericEntity").addForUnknowns("Rpc", sendRpc);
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

void deleteEntity(NativeCall& call)
{
    if (!call[0].object() || !machineOf(call).isServer() || !machineOf(call).onDelete(*call[0].object()))
        call.interpreter.host().onEngineCall(call.callable.name, call.arguments);
}

void addEntities(Natives& natives)
{
    addEntity(natives);
    const auto owner = onItem([](NativeCall&, Item& item) { return objectOf(item.copy); });
    const auto activating = [](bool isActive) {
        return onItem([isActive](NativeCall&, Item& item) { item.isActive = isActive; });
    };
    NativeClass component(natives, "GenericComponent");
    addEventMask(component, 1);
    component.add("FindComponent", onItem(findComponent))
        .add("Activate", activating(true))
        .add("Deactivate", activating(false))
        .add("IsActive", onItem([](NativeCall&, Item& item) { return item.isActive; }))
        .addForUnknowns("Rpc", sendRpc);
    NativeClass(natives, "ScriptComponent").add("GetOwner", owner);
    NativeClass(natives, "BaseUserAction").add("GetOwner", owner);
}

} // namespace walkerscope::sim::scripted
