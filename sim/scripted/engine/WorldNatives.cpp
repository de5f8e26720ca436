#include "protocol/model/ServerName.h"
#include "sim/scripted/engine/Natives.h"
#include "sim/scripted/network/Network.h"

namespace walkerscope::sim::scripted {

using enforce::Library;
using enforce::NativeCall;
using enforce::ScriptValue;

namespace {

double millisecondsOf(Tick ticks)
{
    return static_cast<double>(ticks) * 1000 / tickRate;
}

auto giving(const char* className)
{
    return [className](NativeCall& call) { return machineOf(call).singleton(className); };
}

/// The scenario's entity of that class. If it has none, the real world may have.
ScriptValue findByClass(NativeCall& call, const enforce::RunType& type, std::string_view componentBase = {})
{
    Machine& machine = machineOf(call);
    enforce::Types& types = call.interpreter.types();
    for (EntityId entity = 1; entity <= machine.scenario().entities.size(); ++entity) {
        const Names& classes = machine.scenario().entity(entity).classes;
        if (types.named(classes[0]).isA(type) ||
            std::ranges::any_of(classes, [&](const std::string& name) { return types.named(name).isA(componentBase); }))
            return objectOf(machine.copy(entity));
    }
    return call.interpreter.answerOrUnknown(type.name, nullptr, &type);
}

ScriptValue findSystem(NativeCall& call)
{
    const enforce::RunType* type = call[0].as<enforce::TypeRef>() ? call[0].as<enforce::TypeRef>()->type : nullptr;
    return type ? findByClass(call, *type) : ScriptValue();
}

void addCallQueue(Library& library)
{
    const auto later = [](NativeCall& call, std::size_t firstArgument) {
        const auto* function = call[0].as<enforce::FunctionRef>();
        if (!function)
            return call.interpreter.host().onEngineCall(call.callable.name, call.arguments);
        if (firstArgument > 1 && call[1].unknown())
            call.interpreter.needAnswer(call[1].unknown()->source);
        machineOf(call).callLater(*function, firstArgument > 1 ? call[1].toInt() : 0,
                                  firstArgument > 1 && call.interpreter.decide(call[2]), call.rest(firstArgument));
    };
    library.addClass("ScriptCallQueue")
        .addForUnknowns("void Call(func fn)", [=](NativeCall& call) { later(call, 1); })
        .addForUnknowns("void CallLater(func fn, int delay = 0, bool repeat = false)",
                        [=](NativeCall& call) { later(call, 3); })
        .add("void Remove(func fn)", [](NativeCall& call) { machineOf(call).removeTimers(call[0]); })
        .add("int GetRemainingTime(func fn)", [](NativeCall& call) {
            for (const Machine::Timer& timer : machineOf(call).timers()) {
                if (call[0].isSameAs(timer.function))
                    return enforce::truncated(std::max(0.0, timer.due - millisecondsOf(machineOf(call).run().now)));
            }
            return -1;
        });
}

void addClock(Library& library)
{
    using enforce::Timestamp;
    const auto timeOf = [](const ScriptValue& value) {
        return value.as<Timestamp>() ? value.as<Timestamp>()->milliseconds : 0;
    };
    const auto since = [=](NativeCall& call) { return timeOf(call.self) - timeOf(call[0]); };
    library.addClass("WorldTimestamp : handle64")
        .add("WorldTimestamp PlusSeconds(float seconds)",
             [=](NativeCall& call) { return Timestamp{timeOf(call.self) + 1000.0 * call[0].toFloat()}; })
        .add("WorldTimestamp PlusMilliseconds(float milliseconds)",
             [=](NativeCall& call) { return Timestamp{timeOf(call.self) + call[0].toFloat()}; })
        .add("float DiffSeconds(WorldTimestamp other)",
             [=](NativeCall& call) { return static_cast<float>(since(call) / 1000); })
        .add("float DiffMilliseconds(WorldTimestamp other)",
             [=](NativeCall& call) { return static_cast<float>(since(call)); })
        .add("int Compare(WorldTimestamp other)",
             [=](NativeCall& call) { return since(call) < 0   ? -1
                                            : since(call) > 0 ? 1
                                                              : 0; })
        .add("bool Equals(WorldTimestamp other)", [=](NativeCall& call) { return since(call) == 0; })
        .add("bool Greater(WorldTimestamp other)", [=](NativeCall& call) { return since(call) > 0; })
        .add("bool GreaterEqual(WorldTimestamp other)", [=](NativeCall& call) { return since(call) >= 0; })
        .add("bool Less(WorldTimestamp other)", [=](NativeCall& call) { return since(call) < 0; })
        .add("bool LessEqual(WorldTimestamp other)", [=](NativeCall& call) { return since(call) <= 0; });

    const auto ownTime = [](NativeCall& call) {
        return millisecondsOf(machineOf(call).run().now - machineOf(call).startedAt());
    };
    library.addClass("BaseWorld : pointer")
        .add("float GetWorldTime()", [=](NativeCall& call) { return static_cast<float>(ownTime(call)); })
        .add("WorldTimestamp GetTimestamp()", [=](NativeCall& call) { return Timestamp{ownTime(call)}; })
        .add("float GetTimeSlice()", [](NativeCall&) { return tickSeconds; })
        .add("bool IsEditMode()", [](NativeCall&) { return false; })
        .add("IEntity FindEntityByID(EntityID ID)",
             [](NativeCall& call) { return objectOf(machineOf(call).copy(call[0].toInt())); })
        .add("IEntity FindEntityByName(string name)", [](NativeCall& call) {
            const EntityId entity = machineOf(call).scenario().findEntity(call[0].text());
            return entity == noEntity ? call.unknown() : objectOf(machineOf(call).copy(entity));
        });
    library.addClass("World : BaseWorld").add("WorldSystem FindSystem(typename interfaceType)", findSystem);
    library.addClass("ChimeraWorld : World")
        .add("WorldTimestamp GetServerTimestamp()",
             [](NativeCall& call) { return Timestamp{millisecondsOf(machineOf(call).run().now)}; })
        .add("WorldTimestamp GetLocalTimestamp()", [=](NativeCall& call) { return Timestamp{ownTime(call)}; })
        .add("static ChimeraWorld CastFrom(BaseWorld world)", [](NativeCall& call) { return call[0]; });
    library.addClass("System")
        .add("static int GetTickCount(int prev = 0)",
             [=](NativeCall& call) { return enforce::truncated(ownTime(call) - call[0].toInt()); })
        .add("static bool IsConsoleApp()", [](NativeCall& call) { return machineOf(call).playerId() == 0; });
}

/// Empty for an id that is no player's.
std::string playerNamed(NativeCall& call, std::int32_t id)
{
    const std::vector<std::string>& players = machineOf(call).scenario().players;
    return id >= 1 && id <= std::ssize(players) ? players[id - 1] : "";
}

enforce::Object* controllerOf(NativeCall& call, std::int32_t id)
{
    return objectOf(machineOf(call).copy(machineOf(call).scenario().findEntity(playerNamed(call, id))));
}

enforce::Object* controlledBy(NativeCall& call, std::int32_t id)
{
    const std::string name = playerNamed(call, id);
    return name.empty() ? nullptr : objectOf(machineOf(call).copy(machineOf(call).scenario().controls.at(name)));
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

void addPlayers(Library& library)
{
    const auto idOf = [](NativeCall& call, const Item& item) {
        return machineOf(call).scenario().playerId(machineOf(call).scenario().entity(item.copy->id).name);
    };
    const auto count = [](NativeCall& call) { return static_cast<std::int32_t>(connectedPlayers(call).size()); };
    const auto list = [](NativeCall& call) { return call.fill(0, connectedPlayers(call)); };
    library.addClass("PlayerManager")
        .add("int GetPlayerCount()", count)
        .add("int GetAllPlayerCount()", count)
        .add("int GetPlayers(out array<int> outPlayers)", list)
        .add("int GetAllPlayers(out array<int> outPlayers)", list)
        .add("bool IsPlayerConnected(int iPlayerId)",
             [](NativeCall& call) {
                 return std::ranges::count(connectedPlayers(call), call[0].toInt(), &ScriptValue::toInt) > 0;
             })
        .add("string GetPlayerName(int iPlayerId)", [](NativeCall& call) { return playerNamed(call, call[0].toInt()); })
        .add("PlayerController GetPlayerController(int iPlayerId)",
             [](NativeCall& call) { return controllerOf(call, call[0].toInt()); })
        .add("IEntity GetPlayerControlledEntity(int iPlayerId)",
             [](NativeCall& call) { return controlledBy(call, call[0].toInt()); })
        .add("int GetPlayerIdFromControlledEntity(IEntity controlled)", [](NativeCall& call) {
            const enforce::Arguments ids = connectedPlayers(call);
            const auto found = std::ranges::find_if(ids, [&call](const ScriptValue& id) {
                return call[0].object() && controlledBy(call, id.toInt()) == call[0].object();
            });
            return found == ids.end() ? 0 : found->toInt();
        });
    library.addClass("PlayerController : GenericEntity")
        .add("int GetPlayerId()", onItem(idOf))
        .add("int GetRplIdentity()", onItem([=](NativeCall& call, const Item& item) {
                 return item.copy->owner.empty() ? serverIdentity : idOf(call, item);
             }))
        .add("IEntity GetControlledEntity()",
             onItem([=](NativeCall& call, const Item& item) { return controlledBy(call, idOf(call, item)); }));
    library.addClass("SCR_PlayerController : PlayerController")
        .add("static int GetLocalPlayerId()",
             [](NativeCall& call) {
                 return controllerOf(call, machineOf(call).playerId()) ? machineOf(call).playerId() : 0;
             })
        .add("static IEntity GetLocalControlledEntity()",
             [](NativeCall& call) { return controlledBy(call, machineOf(call).playerId()); });
}

} // namespace

void addWorld(Library& library)
{
    addCallQueue(library);
    addClock(library);
    addPlayers(library);
    library.functions().add("ArmaReforgerScripted GetGame()", giving("ArmaReforgerScripted"));
    library.addClass("Game").add("World GetWorld()", giving("ChimeraWorld")).add("bool InPlayMode()", [](NativeCall&) {
        return true;
    });
    library.addClass("ChimeraGame : Game")
        .add("PlayerManager GetPlayerManager()", giving("PlayerManager"))
        .add("PlayerController GetPlayerController()",
             [](NativeCall& call) { return controllerOf(call, machineOf(call).playerId()); })
        .add("BaseGameMode GetGameMode()",
             [](NativeCall& call) { return findByClass(call, *call.callable.result, "SCR_BaseGameModeComponent"); });
    library.addClass("ArmaReforgerScripted : ChimeraGame")
        .add("ScriptCallQueue GetCallqueue()", giving("ScriptCallQueue"));
    library.addClass("SCR_Global").add("static bool IsEditMode()", [](NativeCall&) { return false; });
    for (const char* heading : {"WorldSystem : Managed", "WorldController : Managed"}) {
        library.addClass(heading)
            .add("World GetWorld()", giving("ChimeraWorld"))
            .add("WorldSystem FindSystem(typename interfaceType)", findSystem)
            .add("RplNode GetNode()",
                 onItem([](NativeCall& call, Item& item) { return machineOf(call).standIn(*item.copy, "RplNode"); }))
            .addForUnknowns("void Rpc(func method)", sendRpc);
    }
}

} // namespace walkerscope::sim::scripted
