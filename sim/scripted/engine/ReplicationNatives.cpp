#include "sim/scripted/engine/Natives.h"
#include "sim/scripted/network/Network.h"

namespace walkerscope::sim::scripted {

using enforce::NativeCall;
using enforce::NativeClass;
using enforce::Natives;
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
    const std::int32_t index = call[0].toInt() % rplIdsOfEntity;
    if (!copy)
        return {};
    return index == 0 ? machineOf(call).lifecycle().standIn(*copy, "RplComponent") : copy->objects[index - 1].get();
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

/// Makes a native from a test of the machine's role and ownership.
template <typename Test>
auto askingRole(Test test)
{
    return onItem([test](NativeCall& call, Item& item) {
        return test(machineOf(call).isServer(), machineOf(call).owns(*item.copy));
    });
}

void addNodes(Natives& natives)
{
    const auto role = askingRole([](bool isAuthority, bool) { return isAuthority ? 0 : 1; });
    const auto isOwner = askingRole([](bool, bool owns) { return owns; });
    const auto id = onItem([](NativeCall&, Item& item) { return item.rplId; });
    NativeClass(natives, "BaseRplComponent")
        .add("Id", id)
        .add("Role", role)
        .add("IsOwner", isOwner)
        .add("IsProxy", askingRole([](bool isAuthority, bool) { return !isAuthority; }))
        .add("IsMaster", askingRole([](bool isAuthority, bool owns) { return isAuthority && owns; }))
        .add("IsOwnerProxy", askingRole([](bool isAuthority, bool owns) { return !isAuthority && owns; }))
        .add("IsRemoteProxy", askingRole([](bool isAuthority, bool owns) { return !isAuthority && !owns; }))
        .add("GetEntity", onItem([](NativeCall&, Item& item) { return objectOf(item.copy); }))
        .add("GetNode", onItem([](NativeCall& call, Item& item) {
                 return machineOf(call).lifecycle().standIn(*item.copy, "RplNode");
             }))
        .addForUnknowns("Give", onItem(giveAway));
    NativeClass(natives, "RplComponent")
        .addForUnknowns("GiveExt", onItem(giveAway))
        .addForUnknowns("DeleteRplEntity", deleteEntity);
    NativeClass(natives, "RplNode")
        .add("GetRole", role)
        .add("IsOwner", isOwner)
        .add("GetId", id)
        .add("GetMainItemId", id);
}

} // namespace

void sendRpc(NativeCall& call)
{
    if (const auto* function = call[0].function())
        machineOf(call).run().network->callRemotely(machineOf(call), call.object(), *function,
                                                    {call.rest(1).begin(), call.rest(1).end()});
    else
        call.interpreter.host().onEngineCall(call.callable.name, call.rest(0));
}

void addReplication(Natives& natives)
{
    const auto idOfItem = [](NativeCall& call) {
        return itemOf(call[0].object()) ? itemOf(call[0].object())->rplId : -1;
    };
    NativeClass(natives, "RplId")
        .add("Invalid", [](NativeCall&) { return -1; })
        .add("IsValid", [](NativeCall& call) { return call.self.toInt() > 0; })
        .add("AsString", [](NativeCall& call) { return printed(call.self); });
    NativeClass(natives, "RplIdentity")
        .add("Invalid", [](NativeCall&) { return -1; })
        .add("Local",
             [](NativeCall& call) { return machineOf(call).isServer() ? serverIdentity : machineOf(call).playerId(); });
    NativeClass(natives, "RplSession").add("Mode", [](NativeCall& call) {
        enum RplMode : std::int32_t { Client = 1, Listen, Dedicated };
        const RplMode ofServer = machineOf(call).scenario().listenServer ? Listen : Dedicated;
        return std::int32_t{machineOf(call).isServer() ? ofServer : Client};
    });
    NativeClass(natives, "Replication")
        .add("IsServer", [](NativeCall& call) { return machineOf(call).isServer(); })
        .add("IsClient", [](NativeCall& call) { return !machineOf(call).isServer(); })
        .add("IsRunning", [](NativeCall&) { return true; })
        .add("FindId", idOfItem)
        .add("FindItemId", idOfItem)
        .add("FindItem", findItem)
        .add("FindOwner",
             [](NativeCall& call) {
                 const Copy* copy = copyWithId(call, call[0].toInt());
                 return copy ? identityOf(machineOf(call), copy->owner) : -1;
             })
        .add("BumpMe", [](NativeCall& call) {
            const auto& frames = call.interpreter.stack().frames();
            machineOf(call).run().network->bump(machineOf(call),
                                                frames.empty() ? nullptr : itemOf(frames.back().self()));
        });
    addNodes(natives);
}

} // namespace walkerscope::sim::scripted
