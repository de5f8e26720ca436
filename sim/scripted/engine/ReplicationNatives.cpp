#include "sim/scripted/engine/Natives.h"
#include "sim/scripted/network/Network.h"

namespace walkerscope::sim::scripted {

using enforce::Library;
using enforce::NativeCall;
using enforce::ScriptValue;

namespace {

/// The copy that has the item of that id; null if this machine has none.
Copy* copyWithId(NativeCall& call, std::int32_t id)
{
    Copy* copy = id > 0 ? machineOf(call).copy(id / rplIdsOfEntity) : nullptr;
    return copy && copy->isStreamedIn && static_cast<std::size_t>(id % rplIdsOfEntity) <= copy->objects.size()
               ? copy
               : nullptr;
}

ScriptValue findItem(NativeCall& call)
{
    Copy* copy = copyWithId(call, call[0].toInt());
    const std::int32_t place = call[0].toInt() % rplIdsOfEntity;
    return !copy        ? nullptr
           : place == 0 ? machineOf(call).standIn(*copy, "RplComponent")
                        : copy->objects[place - 1].get();
}

std::int32_t identityOf(const Machine& machine, const std::string& owner)
{
    return owner.empty() ? serverIdentity : machine.scenario().playerId(owner);
}

void giveAway(NativeCall& call, Item& item)
{
    Machine& machine = machineOf(call);
    if (call[0].unknown())
        call.interpreter.needAnswer(call[0].unknown()->source);
    const auto& links = machine.run().network->links();
    const auto link = std::ranges::find(links, call[0].toInt(), [](const Link& at) { return at.client.playerId(); });
    if (machine.isServer())
        machine.run().network->give(*item.copy, link == links.end() ? "" : link->client.name());
}

/// Wraps a question about the role and the ownership.
template <typename Test>
auto askingRole(Test test)
{
    return onItem([test](NativeCall& call, Item& item) {
        return test(machineOf(call).isServer(), machineOf(call).owns(*item.copy));
    });
}

void addNodes(Library& library)
{
    const auto role = askingRole([](bool isAuthority, bool) { return isAuthority ? 0 : 1; });
    const auto isOwner = askingRole([](bool, bool owns) { return owns; });
    const auto id = onItem([](NativeCall&, Item& item) { return item.rplId; });
    library.addClass("BaseRplComponent : GenericComponent")
        .add("RplId Id()", id)
        .add("RplRole Role()", role)
        .add("bool IsOwner()", isOwner)
        .add("bool IsProxy()", askingRole([](bool isAuthority, bool) { return !isAuthority; }))
        .add("bool IsMaster()", askingRole([](bool isAuthority, bool owns) { return isAuthority && owns; }))
        .add("bool IsOwnerProxy()", askingRole([](bool isAuthority, bool owns) { return !isAuthority && owns; }))
        .add("bool IsRemoteProxy()", askingRole([](bool isAuthority, bool owns) { return !isAuthority && !owns; }))
        .add("IEntity GetEntity()", onItem([](NativeCall&, Item& item) { return objectOf(item.copy); }))
        .add("RplNode GetNode()",
             onItem([](NativeCall& call, Item& item) { return machineOf(call).standIn(*item.copy, "RplNode"); }))
        .addForUnknowns("void Give(RplIdentity newOwner)", onItem(giveAway));
    library.addClass("RplComponent : BaseRplComponent")
        .addForUnknowns("void GiveExt(RplIdentity newOwner, bool alwaysNotify)", onItem(giveAway))
        .addForUnknowns("static void DeleteRplEntity(IEntity entity, bool releaseFromReplication)", deleteEntity);
    library.addClass("RplNode : pointer")
        .add("RplRole GetRole()", role)
        .add("bool IsOwner()", isOwner)
        .add("RplId GetId()", id)
        .add("RplId GetMainItemId()", id);
}

} // namespace

void sendRpc(NativeCall& call)
{
    if (const auto* function = call[0].as<enforce::FunctionRef>())
        machineOf(call).run().network->callRemotely(machineOf(call), call.object(), *function, call.rest(1));
    else
        call.interpreter.host().onEngineCall(call.callable.name, call.rest(0));
}

void addReplication(Library& library)
{
    library.declare(R"(
        typedef int RplId; typedef int RplIdentity;
        enum RplRole { Authority, Proxy } enum RplMode { None, Client, Listen, Dedicated })");
    const auto idOfItem = [](NativeCall& call) {
        return itemOf(call[0].object()) ? itemOf(call[0].object())->rplId : -1;
    };
    library.addClass("RplId")
        .add("static RplId Invalid()", [](NativeCall&) { return -1; })
        .add("bool IsValid()", [](NativeCall& call) { return call.self.toInt() > 0; })
        .add("string AsString()", [](NativeCall& call) { return printed(call.self); });
    library.addClass("RplIdentity")
        .add("static RplIdentity Invalid()", [](NativeCall&) { return -1; })
        .add("static RplIdentity Local()",
             [](NativeCall& call) { return machineOf(call).isServer() ? serverIdentity : machineOf(call).playerId(); });
    library.addClass("RplSession").add("static RplMode Mode()", [](NativeCall& call) {
        return !machineOf(call).isServer() ? 1 : machineOf(call).scenario().listenServer ? 2 : 3;
    });
    library.addClass("Replication", "const RplId INVALID_ID = -1;")
        .add("static bool IsServer()", [](NativeCall& call) { return machineOf(call).isServer(); })
        .add("static bool IsClient()", [](NativeCall& call) { return !machineOf(call).isServer(); })
        .add("static bool IsRunning()", [](NativeCall&) { return true; })
        .add("static RplId FindId(Managed item)", idOfItem)
        .add("static RplId FindItemId(Managed item)", idOfItem)
        .add("static Managed FindItem(RplId itemId)", findItem)
        .add("static RplIdentity FindOwner(RplId itemId)",
             [](NativeCall& call) {
                 const Copy* copy = copyWithId(call, call[0].toInt());
                 return copy ? identityOf(machineOf(call), copy->owner) : -1;
             })
        .add("static void BumpMe()", [](NativeCall& call) {
            const auto& frames = call.interpreter.frames();
            machineOf(call).run().network->bump(machineOf(call),
                                                frames.empty() ? nullptr : itemOf(frames.back().self.object()));
        });
    addNodes(library);
}

} // namespace walkerscope::sim::scripted
