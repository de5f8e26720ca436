#include "sim/scripted/engine/Natives.h"

namespace walkerscope::sim::scripted {

using enforce::Library;
using enforce::NativeCall;
using enforce::ScriptValue;

namespace {

/// One that the scenario does not list may still be in the real prefab.
ScriptValue findComponent(NativeCall& call, Item& item)
{
    const enforce::RunType* type = call[0].as<enforce::TypeRef>() ? call[0].as<enforce::TypeRef>()->type : nullptr;
    if (enforce::Object* component = type ? machineOf(call).componentOf(*item.copy, *type) : nullptr;
        component || !type)
        return component;
    return call.interpreter.answerOrUnknown(type->name, nullptr, type);
}

/// The mask is the last argument, since a component's methods take the entity first.
template <typename Change>
auto changingMask(std::size_t place, Change change)
{
    return onItem([=](NativeCall& call, Item& item) {
        item.eventMask = change(item.eventMask, static_cast<std::uint32_t>(call[place].toInt()));
        return static_cast<std::int32_t>(item.eventMask);
    });
}

void addEventMask(Library::ClassBuilder& type, const std::string& owner)
{
    const std::size_t place = owner.empty() ? 0 : 1;
    type.add("int SetEventMask(" + owner + "int mask)", changingMask(place, std::bit_or<>()))
        .add("int ClearEventMask(" + owner + "int mask)",
             changingMask(place, [](std::uint32_t all, std::uint32_t some) { return all & ~some; }))
        .add("int GetEventMask()",
             onItem([](NativeCall&, Item& item) { return static_cast<std::int32_t>(item.eventMask); }));
}

Quat rotationOf(Vec3 up, Vec3 forward)
{
    const Quat aimed = Quat::between(axisZ, forward.normalised());
    const Vec3 turned = aimed * axisY;
    return Quat::about(forward.normalised(),
                       degrees(std::atan2(turned.cross(up).dot(forward.normalised()), turned.dot(up)))) *
           aimed;
}

void addTransforms(Library::ClassBuilder& entity)
{
    const auto matrix = onItem([](NativeCall& call, Item& item) {
        const auto [position, rotation] = item.copy->transform();
        call.fill(0, {rotation * axisX, rotation * axisY, rotation * axisZ, position});
    });
    const auto move = onItem([](NativeCall& call, Item& item) {
        const enforce::Arguments& rows = call.objectOf(call[0]).items;
        if (rows.size() >= 4)
            item.copy->place = {rows[3].toVector(), rotationOf(rows[1].toVector(), rows[2].toVector())};
        item.copy->hasChanged = true;
        return true;
    });
    const auto turning = [](auto change) {
        return onItem([=](NativeCall& call, Item& item) { return change(item.copy->transform(), call[0].toVector()); });
    };
    entity.add("vector GetOrigin()", onItem([](NativeCall&, Item& item) { return item.copy->transform().position; }))
        .add("void SetOrigin(vector orig)", onItem([](NativeCall& call, Item& item) {
                 item.copy->place.position = call[0].toVector();
                 item.copy->hasChanged = true;
             }))
        .add("void GetTransform(out vector mat[])", matrix)
        .add("void GetWorldTransform(out vector mat[])", matrix)
        .add("bool SetTransform(vector mat[4])", move)
        .add("bool SetWorldTransform(vector mat[4])", move)
        .add("vector GetYawPitchRoll()", turning([](const Transform& place, Vec3) {
                 const Vec3 forward = place.rotation * axisZ;
                 return Vec3{place.rotation.yaw(), degrees(std::atan2(forward.y, forward.horizontal().length())),
                             degrees(std::atan2(-(place.rotation * axisX).y, (place.rotation * axisY).y))};
             }))
        .add("vector CoordToParent(vector coord)",
             turning([](const Transform& place, Vec3 point) { return place * point; }))
        .add("vector CoordToLocal(vector coord)",
             turning([](const Transform& place, Vec3 point) { return place.toLocal(point); }))
        .add("vector VectorToParent(vector vec)",
             turning([](const Transform& place, Vec3 way) { return place.rotation * way; }))
        .add("vector VectorToLocal(vector vec)",
             turning([](const Transform& place, Vec3 way) { return place.rotation.inverse() * way; }));
}

void addEntity(Library& library)
{
    library.declare(R"(
        enum EntityEvent { TOUCH = 1, INIT = 2, VISIBLE = 4, FRAME = 8, POSTFRAME = 16, ANIMEVENT = 32, SIMULATE = 64,
            POSTSIMULATE = 128, JOINTBREAK = 256, PHYSICSMOVE = 512, CONTACT = 1024, PHYSICSACTIVE = 2048,
            FIXEDFRAME = 4096, POSTFIXEDFRAME = 8192, ALL = 16383 }
        class EntityID : handle64 { static const EntityID INVALID = 0; }
        class ChimeraCharacter : GenericEntity {} class SCR_ChimeraCharacter : ChimeraCharacter {})");
    Library::ClassBuilder entity = library.addClass(
        "IEntity : Managed", "void EOnInit(IEntity owner); void EOnFrame(IEntity owner, float timeSlice);");
    addEventMask(entity, "");
    addTransforms(entity);
    entity.add("Managed FindComponent(typename typeName)", onItem(findComponent))
        .add("EntityID GetID()",
             onItem([](NativeCall&, Item& item) { return static_cast<std::int32_t>(item.copy->id); }))
        .add("string GetName()", [](NativeCall& call) { return call.object().label; })
        .add("bool IsDeleted()", onItem([](NativeCall&, Item& item) { return item.copy->isDoomed; }))
        .add("BaseWorld GetWorld()", [](NativeCall& call) { return machineOf(call).singleton("ChimeraWorld"); })
        .add("Physics GetPhysics()", onItem([](NativeCall& call, Item& item) {
                 return item.copy->body ? machineOf(call).standIn(*item.copy, "Physics") : call.unknown();
             }));
    const auto succeeds = [](NativeCall&) { return true; };
    for (const char* heading : {"GenericEntity : IEntity", "ScriptComponent : GenericComponent"})
        library.addClass(heading)
            .add("bool RplSave(ScriptBitWriter writer)", succeeds)
            .add("bool RplLoad(ScriptBitReader reader)", succeeds);
    library.addClass("GenericEntity : IEntity").addForUnknowns("void Rpc(func method)", sendRpc);
    library.addClass("SCR_EntityHelper")
        .addForUnknowns("static void DeleteEntityAndChildren(IEntity entity)", deleteEntity);

    library.addClass("Physics : pointer")
        .add("vector GetVelocity()", onItem([](NativeCall&, Item& item) { return item.copy->body->motion().velocity; }))
        .addForUnknowns("void SetVelocity(vector velocity)", onItem([](NativeCall& call, Item& item) {
                            if (call[0].unknown())
                                call.interpreter.needAnswer(call[0].unknown()->source);
                            if (!call[0].toVector().isFinite() || call[0].toVector().length() > 10'000)
                                call.interpreter.fail(enforce::Fault::ScriptError,
                                                      "the velocity " + printed(call[0]) +
                                                          " is past all that a body can have");
                            item.copy->body->setVelocity(call[0].toVector());
                        }));
}

} // namespace

void deleteEntity(NativeCall& call)
{
    if (!call[0].object() || !machineOf(call).isServer() || !machineOf(call).onDelete(*call[0].object()))
        call.interpreter.host().onEngineCall(call.callable.name, call.arguments);
}

void addEntities(Library& library)
{
    addEntity(library);
    const auto owner = onItem([](NativeCall&, Item& item) { return objectOf(item.copy); });
    const auto activating = [](bool isActive) {
        return onItem([isActive](NativeCall&, Item& item) { item.isActive = isActive; });
    };
    Library::ClassBuilder component = library.addClass("GenericComponent : Managed");
    addEventMask(component, "IEntity owner, ");
    component.add("GenericComponent FindComponent(typename typeName)", onItem(findComponent))
        .add("void Activate(IEntity owner)", activating(true))
        .add("void Deactivate(IEntity owner)", activating(false))
        .add("bool IsActive()", onItem([](NativeCall&, Item& item) { return item.isActive; }))
        .addForUnknowns("void Rpc(func method)", sendRpc);
    library
        .addClass("ScriptComponent : GenericComponent", R"(
        void OnPostInit(IEntity owner); void EOnInit(IEntity owner); void EOnFrame(IEntity owner, float timeSlice);
        void OnDelete(IEntity owner);)")
        .add("GenericEntity GetOwner()", owner);
    library.addClass("BaseUserAction : Managed").add("IEntity GetOwner()", owner);
    library.declare(R"(
        class ScriptGameComponent : ScriptComponent {}
        class SCR_BaseGameMode : BaseGameMode {} class SCR_BaseGameModeComponent : ScriptComponent {}
        class ScriptedUserAction : BaseUserAction
        {
            void Init(IEntity pOwnerEntity, GenericComponent pManagerComponent);
            void PerformAction(IEntity pOwnerEntity, IEntity pUserEntity);
            bool CanBeShownScript(IEntity user) { return true; }
            bool CanBePerformedScript(IEntity user) { return true; }
        })");
}

} // namespace walkerscope::sim::scripted
