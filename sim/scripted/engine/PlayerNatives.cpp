// The players, their rights and their factions. A script's change to any of these is seen on all machines at once.

#include "protocol/model/ServerName.h"
#include "sim/scripted/engine/Natives.h"
#include "sim/scripted/network/Network.h"

namespace walkerscope::sim::scripted {

using enforce::NativeCall;
using enforce::NativeClass;
using enforce::Natives;
using enforce::ScriptValue;

namespace {

enforce::Arguments connectedPlayers(NativeCall& call)
{
    enforce::Arguments ids;
    for (const Machine* machine : machineOf(call).run().network->machines()) {
        if (machine->playerId() != 0)
            ids.emplace_back(machine->playerId());
    }
    return ids;
}

enforce::Arguments disconnectedPlayers(NativeCall& call)
{
    const std::vector<std::int32_t>& ids = machineOf(call).run().network->formerPlayers();
    return {ids.begin(), ids.end()};
}

enforce::Arguments allPlayers(NativeCall& call)
{
    enforce::Arguments ids = connectedPlayers(call);
    std::ranges::copy(disconnectedPlayers(call), std::back_inserter(ids));
    return ids;
}

/// Returns the player's name, or an empty string if no player has had the id so far.
std::string playerNamed(NativeCall& call, std::int32_t id)
{
    return std::ranges::count(allPlayers(call), id, &ScriptValue::toInt) > 0
               ? machineOf(call).scenario().players[id - 1]
               : "";
}

Copy* controllerOf(NativeCall& call, std::int32_t id)
{
    return machineOf(call).copy(machineOf(call).run().entities.find(playerNamed(call, id)));
}

enforce::Object* controlledBy(NativeCall& call, std::int32_t id)
{
    const std::string name = playerNamed(call, id);
    return name.empty() ? nullptr : objectOf(machineOf(call).copy(machineOf(call).run().controlledBy(name)));
}

/// The player who controls the entity; 0 if none does.
std::int32_t controllingPlayer(NativeCall& call, const enforce::Object* entity)
{
    const enforce::Arguments ids = connectedPlayers(call);
    const auto found = std::ranges::find_if(
        ids, [&](const ScriptValue& id) { return entity && controlledBy(call, id.toInt()) == entity; });
    return found == ids.end() ? 0 : found->toInt();
}

/// The player whose controller or controlled entity has the item; 0 if there is none.
std::int32_t playerOf(NativeCall& call, const Item& item)
{
    const EntityTemplate& entity = machineOf(call).run().entities.templateOf(item.copy->id);
    return entity.role == EntityTemplate::Controller ? machineOf(call).scenario().playerId(entity.name)
                                                     : controllingPlayer(call, objectOf(item.copy));
}

bool setControlledEntity(NativeCall& call, Item& item)
{
    Machine& machine = machineOf(call);
    const Item* next = itemOf(call.interpreter.requireKnown(call[0]).object());
    const std::string name = playerNamed(call, playerOf(call, item));
    if (!machine.isServer() || name.empty())
        return false;
    machine.run().controlled[name] = next ? next->copy->id : noEntity;
    if (next)
        machine.run().network->give(*next->copy, item.copy->owner);
    return true;
}

void addPlayerLists(Natives& natives)
{
    NativeClass manager(natives, "PlayerManager");
    for (const auto& [group, list] :
         {std::pair("", &connectedPlayers), {"All", &allPlayers}, {"Disconnected", &disconnectedPlayers}}) {
        const std::string prefix = std::string("Get") + group;
        manager
            .add(prefix + "PlayerCount",
                 [list](NativeCall& call) { return static_cast<std::int32_t>(list(call).size()); })
            .add(prefix + "Players", [list](NativeCall& call) { return call.fill(0, list(call)); });
    }
    manager
        .add("IsPlayerConnected",
             [](NativeCall& call) {
                 return std::ranges::count(connectedPlayers(call), call[0].toInt(), &ScriptValue::toInt) > 0;
             })
        .add("GetPlayerName", [](NativeCall& call) { return playerNamed(call, call[0].toInt()); })
        .add("GetPlayerController", [](NativeCall& call) { return objectOf(controllerOf(call, call[0].toInt())); })
        .add("GetPlayerControlledEntity", [](NativeCall& call) { return controlledBy(call, call[0].toInt()); })
        .add("GetPlayerIdFromControlledEntity",
             [](NativeCall& call) { return controllingPlayer(call, call[0].object()); });
}

void addControllers(Natives& natives)
{
    const auto local = [](NativeCall& call) { return objectOf(controllerOf(call, machineOf(call).playerId())); };
    NativeClass(natives, "ChimeraGame").add("GetPlayerController", local);
    NativeClass(natives, "PlayerController")
        .add("GetPlayerId", onItem(playerOf))
        .add("GetRplIdentity", onItem([](NativeCall& call, const Item& item) {
                 return identityOf(machineOf(call).run(), item.copy->owner);
             }))
        .add("GetControlledEntity",
             onItem([](NativeCall& call, const Item& item) { return controlledBy(call, playerOf(call, item)); }))
        .addForUnknowns("SetControlledEntity", onItem(setControlledEntity));
    NativeClass(natives, "SCR_PlayerController")
        .add("GetLocalPlayerId", [=](NativeCall& call) { return local(call) ? machineOf(call).playerId() : 0; })
        .add("GetLocalControlledEntity",
             [](NativeCall& call) { return controlledBy(call, machineOf(call).playerId()); });
}

/// A client has no role unless the scenario gives one. The roles that the engine gives a host are not documented.
ScriptValue rolesOf(NativeCall& call, std::int32_t player)
{
    const std::string name = playerNamed(call, player);
    const std::optional<std::int32_t> roles = machineOf(call).run().scenario.playerSetups[name].roles;
    return !roles && name == serverName ? call.unknown() : roles.value_or(0);
}

ScriptValue hasRole(NativeCall& call, std::int32_t player, std::int32_t role)
{
    const ScriptValue roles = rolesOf(call, player);
    return roles.isInt() ? ScriptValue((roles.toInt() & role) != 0) : roles;
}

bool changeRole(NativeCall& call, bool isGiven)
{
    const std::string name = playerNamed(call, call[0].toInt());
    if (!machineOf(call).isServer() || name.empty())
        return false;
    std::optional<std::int32_t>& roles = machineOf(call).run().scenario.playerSetups[name].roles;
    roles = isGiven ? roles.value_or(0) | call[1].toInt() : roles.value_or(0) & ~call[1].toInt();
    return true;
}

enforce::Object* editorOf(NativeCall& call, std::int32_t player)
{
    Copy* controller = controllerOf(call, player);
    return controller ? machineOf(call).lifecycle().standIn(*controller, "SCR_EditorManagerEntity") : nullptr;
}

void addRights(Natives& natives)
{
    NativeClass(natives, "PlayerManager")
        .add("GetPlayerRoles", [](NativeCall& call) { return rolesOf(call, call[0].toInt()); })
        .add("HasPlayerRole", [](NativeCall& call) { return hasRole(call, call[0].toInt(), call[1].toInt()); })
        .add("GivePlayerRole", [](NativeCall& call) { return changeRole(call, true); })
        .add("ClearPlayerRole", [](NativeCall& call) { return changeRole(call, false); });
    NativeClass(natives, "PlayerController").add("HasRole", onItem([](NativeCall& call, const Item& item) {
                                                     return hasRole(call, playerOf(call, item), call[0].toInt());
                                                 }));

    const auto ownerOf = [](NativeCall& call, const Item& item) {
        return machineOf(call).scenario().playerId(item.copy->owner.empty() ? serverName : item.copy->owner);
    };
    NativeClass(natives, "SCR_EditorManagerEntity")
        .add("GetInstance", [](NativeCall& call) { return editorOf(call, machineOf(call).playerId()); })
        .add("GetPlayerID", onItem(ownerOf))
        .add("IsLimited", onItem([=](NativeCall& call, const Item& item) {
                 constexpr std::int32_t gameMaster = 4;
                 const ScriptValue roles = rolesOf(call, ownerOf(call, item));
                 return roles.isInt() ? ScriptValue((roles.toInt() & gameMaster) == 0) : roles;
             }));
    NativeClass(natives, "SCR_GameCoreBase").add("GetInstance", [](NativeCall& call) {
        const bool isEditors = call[0].typeValue() && call[0].typeValue()->name == "SCR_EditorManagerCore";
        return isEditors ? machineOf(call).singleton("SCR_EditorManagerCore") : call.unknown();
    });
    NativeClass(natives, "SCR_EditorManagerCore").add("GetEditorManager", [](NativeCall& call) {
        return editorOf(call, call.positionalCount == 0 ? machineOf(call).playerId() : call[0].toInt());
    });
}

/// Null if the scenario has no faction with that key.
enforce::Object* factionWithKey(NativeCall& call, const std::string& key)
{
    const bool exists = std::ranges::count(machineOf(call).scenario().factions, key) > 0;
    return exists ? machineOf(call).singleton("SCR_Faction", call.interpreter.types().keep(key)) : nullptr;
}

std::string& factionKeyOf(NativeCall& call, std::int32_t player)
{
    return machineOf(call).run().scenario.playerSetups[playerNamed(call, player)].faction;
}

/// Wraps a native whose result is unknown unless the scenario has factions.
template <typename Function>
auto withFactions(Function run)
{
    return [run](NativeCall& call) -> ScriptValue {
        if (!machineOf(call).scenario().factions.empty())
            return run(call);
        if (enforce::Object* list = call[0].object(); list && call.callable.isOut(0))
            list->unknownItems = call.interpreter.types().keep(call.callable.name);
        return call.unknown();
    };
}

/// Wraps a native of the faction component of a player's controller or character.
template <typename Function>
auto onPlayersFaction(Function run)
{
    return withFactions(onItem([run](NativeCall& call, const Item& item) -> ScriptValue {
        const std::int32_t player = playerOf(call, item);
        return player == 0 ? call.unknown() : run(call, factionKeyOf(call, player));
    }));
}

void addFactionManager(Natives& natives)
{
    const auto keys = [](NativeCall& call) -> const Names& { return machineOf(call).scenario().factions; };
    NativeClass(natives, "ChimeraGame").add("GetFactionManager", [=](NativeCall& call) {
        const bool isListed = machineOf(call).run().entities.hasClass(*call.callable.result);
        return isListed || keys(call).empty() ? findByClass(call, *call.callable.result)
                                              : machineOf(call).singleton("SCR_FactionManager");
    });
    NativeClass(natives, "FactionManager")
        .add("GetFactionByKey", withFactions([](NativeCall& call) { return factionWithKey(call, call[0].text()); }))
        .add("GetFactionsCount",
             withFactions([=](NativeCall& call) { return static_cast<std::int32_t>(keys(call).size()); }))
        .add("GetFactionByIndex", withFactions([=](NativeCall& call) {
                 const std::int32_t index = call[0].toInt();
                 return index >= 0 && index < std::ssize(keys(call)) ? factionWithKey(call, keys(call)[index])
                                                                     : nullptr;
             }))
        .add("GetFactionIndex", withFactions([=](NativeCall& call) {
                 const auto found = std::ranges::find(keys(call), call[0].object() ? call[0].object()->label : "");
                 return found == keys(call).end() ? -1 : static_cast<std::int32_t>(found - keys(call).begin());
             }))
        .add("GetFactionsList", withFactions([=](NativeCall& call) {
                 enforce::Arguments factions;
                 for (const std::string& key : keys(call))
                     factions.emplace_back(factionWithKey(call, key));
                 return call.fill(0, factions);
             }));
    NativeClass(natives, "Faction").add("GetFactionKey", [](NativeCall& call) {
        return call.object().label.empty() ? call.unknown() : std::string(call.object().label);
    });
}

void addAffiliations(Natives& natives)
{
    const auto ofPlayer =
        withFactions([](NativeCall& call) { return factionWithKey(call, factionKeyOf(call, call[0].toInt())); });
    const auto ofLocal = withFactions(
        [](NativeCall& call) { return factionWithKey(call, factionKeyOf(call, machineOf(call).playerId())); });
    NativeClass(natives, "SCR_FactionManager")
        .add("GetPlayerFaction", ofPlayer)
        .add("SGetPlayerFaction", ofPlayer)
        .add("GetLocalPlayerFaction", ofLocal)
        .add("SGetLocalPlayerFaction", ofLocal);

    const auto join = onPlayersFaction([](NativeCall& call, std::string& key) {
        const ScriptValue& faction = call.interpreter.requireKnown(call[0]);
        key = faction.object() ? std::string(faction.object()->label) : faction.text();
        return true;
    });
    const auto ownKey = onPlayersFaction([](NativeCall&, const std::string& key) { return key; });
    NativeClass(natives, "SCR_ChimeraCharacter")
        .add("GetFaction", onPlayersFaction(factionWithKey))
        .add("GetFactionKey", ownKey);
    NativeClass(natives, "FactionAffiliationComponent")
        .add("GetAffiliatedFaction", onPlayersFaction(factionWithKey))
        .add("GetAffiliatedFactionKey", ownKey)
        .addForUnknowns("SetAffiliatedFaction", join)
        .addForUnknowns("SetAffiliatedFactionByKey", join);
    NativeClass(natives, "SCR_PlayerFactionAffiliationComponent").addForUnknowns("RequestFaction", join);
}

} // namespace

void addPlayers(Natives& natives)
{
    addPlayerLists(natives);
    addControllers(natives);
    addRights(natives);
    addFactionManager(natives);
    addAffiliations(natives);
}

} // namespace walkerscope::sim::scripted
