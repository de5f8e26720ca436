#pragma once

// The engine's calls that need a machine. The classes have the game's names and bases, so that the natives are found
// under its own declarations too.

#include "sim/scripted/machine/Machine.h"

namespace walkerscope::sim::scripted {

/// As our EntityEvent numbers them.
namespace entityEvents {
inline constexpr std::uint32_t init = 1U << 1;
inline constexpr std::pair<std::uint32_t, const char*> ofEachTick[] = {
    {1U << 3, "EOnFrame"},        {1U << 12, "EOnFixedFrame"},     {1U << 6, "EOnSimulate"},
    {1U << 7, "EOnPostSimulate"}, {1U << 13, "EOnPostFixedFrame"}, {1U << 4, "EOnPostFrame"}};
} // namespace entityEvents

/// The RplIdentity of the server. A client has its player's id.
inline constexpr std::int32_t serverIdentity = 1000;

/// The game, its world and clock, the call queue and the players.
void addWorld(enforce::Library& library);
/// Entities, components, user actions, transforms and physics.
void addEntities(enforce::Library& library);
void addReplication(enforce::Library& library);

inline Machine& machineOf(const enforce::NativeCall& call)
{
    return static_cast<Machine&>(call.interpreter.host());
}

/// The entity's own object; null if there is no copy.
inline enforce::Object* objectOf(const Copy* copy)
{
    return copy && !copy->objects.empty() ? copy->objects[0].get() : nullptr;
}

/// Wraps a native of an entity or of one of its parts. For an object that a script has made itself, we lack it.
template <typename Run>
auto onItem(Run run)
{
    return [run](enforce::NativeCall& call) -> enforce::ScriptValue {
        Item* item = itemOf(call.self.object());
        if (!item)
            return call.unknown();
        if constexpr (std::is_void_v<decltype(run(call, *item))>) {
            run(call, *item);
            return {};
        } else {
            return run(call, *item);
        }
    };
}

/// The native of every class's Rpc().
void sendRpc(enforce::NativeCall& call);
/// That of the calls which delete the entity in their first argument. Only the server's have that effect.
void deleteEntity(enforce::NativeCall& call);

} // namespace walkerscope::sim::scripted
