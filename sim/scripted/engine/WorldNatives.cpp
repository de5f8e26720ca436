#include "protocol/model/ServerName.h"
#include "sim/scripted/engine/Natives.h"
#include "sim/scripted/network/Network.h"

namespace walkerscope::sim::scripted {

using enforce::NativeCall;
using enforce::NativeClass;
using enforce::Natives;
using enforce::ScriptValue;

namespace {

auto giving(const char* className)
{
    return [className](NativeCall& call) { return machineOf(call).singleton(className); };
}

/// Returns the scenario's entity of that class, or else an unknown, since the real world may have one.
ScriptValue findByClass(NativeCall& call, const enforce::Type& type, std::string_view componentBase = {})
{
    const EntityId entity = machineOf(call).run().entities.findByClass(type, componentBase);
    return entity == noEntity ? call.interpreter.answerOrUnknown(type.name, nullptr, &type)
                              : objectOf(machineOf(call).copy(entity));
}

ScriptValue findSystem(NativeCall& call)
{
    const enforce::Type* type = call[0].typeValue();
    return type ? findByClass(call, *type) : ScriptValue();
}

void addCallQueue(Natives& natives)
{
    const auto later = [](NativeCall& call, std::size_t firstArgument) {
        if (!call[0].function())
            return call.interpreter.host().onEngineCall(call.callable.name, call.arguments);
        if (firstArgument > 1 && call[1].unknown())
            call.interpreter.needAnswer(call[1].unknown()->source);
        const bool hasDelay = firstArgument > 1;
        const std::span arguments = call.rest(firstArgument);
        machineOf(call).callQueue().callLater(call[0], hasDelay ? call[1].toInt() : 0,
                                              hasDelay && decide(call.interpreter, call[2]),
                                              {arguments.begin(), arguments.end()});
    };
    NativeClass(natives, "ScriptCallQueue")
        .addForUnknowns("Call", [=](NativeCall& call) { later(call, 1); })
        .addForUnknowns("CallLater", [=](NativeCall& call) { later(call, 3); })
        .add("Remove", [](NativeCall& call) { machineOf(call).callQueue().remove(call[0]); })
        .add("GetRemainingTime", [](NativeCall& call) {
            for (const auto& [serial, timer] : machineOf(call).callQueue().timers()) {
                if (call[0].isSameAs(timer.function))
                    return enforce::truncated(std::max(0.0, timer.due - millisecondsOf(machineOf(call).run().now)));
            }
            return -1;
        });
}

void addClock(Natives& natives)
{
    using enforce::Timestamp;
    const auto timeOf = [](const ScriptValue& value) { return value.milliseconds(); };
    const auto since = [=](NativeCall& call) { return timeOf(call.self) - timeOf(call[0]); };
    NativeClass(natives, "WorldTimestamp")
        .add("PlusSeconds", [=](NativeCall& call) { return Timestamp{timeOf(call.self) + 1000.0 * call[0].toFloat()}; })
        .add("PlusMilliseconds", [=](NativeCall& call) { return Timestamp{timeOf(call.self) + call[0].toFloat()}; })
        .add("DiffSeconds", [=](NativeCall& call) { return static_cast<float>(since(call) / 1000); })
        .add("DiffMilliseconds", [=](NativeCall& call) { return static_cast<float>(since(call)); })
        .add("Compare",
             [=](NativeCall& call) { return static_cast<int>(since(call) > 0) - static_cast<int>(since(call) < 0); })
        .add("Equals", [=](NativeCall& call) { return since(call) == 0; })
        .add("Greater", [=](NativeCall& call) { return since(call) > 0; })
        .add("GreaterEqual", [=](NativeCall& call) { return since(call) >= 0; })
        .add("Less", [=](NativeCall& call) { return since(call) < 0; })
        .add("LessEqual", [=](NativeCall& call) { return since(call) <= 0; });

    const auto ownTime = [](NativeCall& call) {
        return millisecondsOf(machineOf(call).run().now - machineOf(call).startedAt());
    };
    NativeClass(natives, "BaseWorld")
        .add("GetWorldTime", [=](NativeCall& call) { return static_cast<float>(ownTime(call)); })
        .add("GetTimestamp", [=](NativeCall& call) { return Timestamp{ownTime(call)}; })
        .add("GetTimeSlice", [](NativeCall&) { return tickSeconds; })
        .add("IsEditMode", [](NativeCall&) { return false; })
        .add("FindEntityByID", [](NativeCall& call) { return objectOf(machineOf(call).copy(call[0].toInt())); })
        .add("FindEntityByName", [](NativeCall& call) {
            const EntityId entity = machineOf(call).run().entities.find(call[0].text());
            return entity == noEntity ? call.unknown() : objectOf(machineOf(call).copy(entity));
        });
    NativeClass(natives, "World").add("FindSystem", findSystem);
    NativeClass(natives, "ChimeraWorld")
        .add("GetServerTimestamp",
             [](NativeCall& call) { return Timestamp{millisecondsOf(machineOf(call).run().now)}; })
        .add("GetLocalTimestamp", [=](NativeCall& call) { return Timestamp{ownTime(call)}; })
        .add("CastFrom", [](NativeCall& call) { return call[0]; });
    NativeClass(natives, "System")
        .add("GetTickCount", [=](NativeCall& call) { return enforce::truncated(ownTime(call) - call[0].toInt()); })
        .add("IsConsoleApp", [](NativeCall& call) { return machineOf(call).playerId() == 0; });
}

/// Returns the player's name, or an empty string if no player has the id.
std::string playerNamed(NativeCall& call, std::int32_t id)
{
    const std::vector<std::string>& players = machineOf(call).scenario().players;
    return id >= 1 && id <= std::ssize(players) ? players[id - 1] : "";
}

enforce::Object* controllerOf(NativeCall& call, std::int32_t id)
{
    return objectOf(machineOf(call).copy(machineOf(call).run().entities.find(playerNamed(call, id))));
}

enforce::Object* controlledBy(NativeCall& call, std::int32_t id)
{
    const std::string name = playerNamed(call, id);
    return name.empty() ? nullptr : objectOf(machineOf(call).copy(machineOf(call).run().controlledBy(name)));
}

enforce::Arguments connectedPlayers(NativeCall& call)
{
    enforce::Arguments ids;
    if (machineOf(call).scenario().listenServer)
        ids.emplace_back(machineOf(call).scenario().playerId(serverName));
    for (const Link& link : machineOf(call).run().network->links())
        ids.emplace_back(link.client.playerId());
    return ids;
}

void addPlayers(Natives& natives)
{
    const auto idOf = [](NativeCall& call, const Item& item) {
        return machineOf(call).scenario().playerId(machineOf(call).run().entities.templateOf(item.copy->id).name);
    };
    const auto count = [](NativeCall& call) { return static_cast<std::int32_t>(connectedPlayers(call).size()); };
    const auto list = [](NativeCall& call) { return call.fill(0, connectedPlayers(call)); };
    NativeClass(natives, "PlayerManager")
        .add("GetPlayerCount", count)
        .add("GetAllPlayerCount", count)
        .add("GetPlayers", list)
        .add("GetAllPlayers", list)
        .add("IsPlayerConnected",
             [](NativeCall& call) {
                 return std::ranges::count(connectedPlayers(call), call[0].toInt(), &ScriptValue::toInt) > 0;
             })
        .add("GetPlayerName", [](NativeCall& call) { return playerNamed(call, call[0].toInt()); })
        .add("GetPlayerController", [](NativeCall& call) { return controllerOf(call, call[0].toInt()); })
        .add("GetPlayerControlledEntity", [](NativeCall& call) { return controlledBy(call, call[0].toInt()); })
        .add("GetPlayerIdFromControlledEntity", [](NativeCall& call) {
            const enforce::Arguments ids = connectedPlayers(call);
            const auto found = std::ranges::find_if(ids, [&call](const ScriptValue& id) {
                return call[0].object() && controlledBy(call, id.toInt()) == call[0].object();
            });
            return found == ids.end() ? 0 : found->toInt();
        });
    NativeClass(natives, "PlayerController")
        .add("GetPlayerId", onItem(idOf))
        .add("GetRplIdentity", onItem([=](NativeCall& call, const Item& item) {
                 return item.copy->owner.empty() ? serverIdentity : idOf(call, item);
             }))
        .add("GetControlledEntity",
             onItem([=](NativeCall& call, const Item& item) { return controlledBy(call, idOf(call, item)); }));
    NativeClass(natives, "SCR_PlayerController")
        .add("GetLocalPlayerId",
             [](NativeCall& call) {
                 return controllerOf(call, machineOf(call).playerId()) ? machineOf(call).playerId() : 0;
             })
        .add("GetLocalControlledEntity",
             [](NativeCall& call) { return controlledBy(call, machineOf(call).playerId()); });
}

} // namespace

void addWorld(Natives& natives)
{
    addCallQueue(natives);
    addClock(natives);
    addPlayers(natives);
    NativeClass(natives, "").add("GetGame", giving("ArmaReforgerScripted"));
    NativeClass(natives, "Game").add("GetWorld", giving("ChimeraWorld")).add("InPlayMode", [](NativeCall&) {
        return true;
    });
    NativeClass(natives, "ChimeraGame")
        .add("GetPlayerManager", giving("PlayerManager"))
        .add("GetPlayerController", [](NativeCall& call) { return controllerOf(call, machineOf(call).playerId()); })
        .add("GetGameMode",
             [](NativeCall& call) { return findByClass(call, *call.callable.result, "SCR_BaseGameModeComponent"); });
    NativeClass(natives, "ArmaReforgerScripted").add("GetCallqueue", giving("ScriptCallQueue"));
    NativeClass(natives, "SCR_Global").add("IsEditMode", [](NativeCall&) { return false; });
    for (const char* heading : {"WorldSystem", "WorldController"}) {
        NativeClass(natives, heading)
            .add("GetWorld", giving("ChimeraWorld"))
            .add("FindSystem", findSystem)
            .add("GetNode", onItem([](NativeCall& call, Item& item) {
                     return machineOf(call).lifecycle().standIn(*item.copy, "RplNode");
                 }))
            .addForUnknowns("Rpc", sendRpc);
    }
}

} // namespace walkerscope::sim::scripted
