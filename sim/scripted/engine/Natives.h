#pragma once

// The natives that need a machine. The files in sim/enforce/engine/ declare them.

#include "sim/enforce/library/Library.h"
#include "sim/scripted/machine/Machine.h"

namespace walkerscope::sim::scripted {

/// The bits of EntityEvent in engine/Entities.c.
namespace entityEvents {
inline constexpr std::uint32_t init = 1U << 1;
inline constexpr std::pair<std::uint32_t, const char*> ofEachTick[] = {
    {1U << 3, "EOnFrame"},        {1U << 12, "EOnFixedFrame"},     {1U << 6, "EOnSimulate"},
    {1U << 7, "EOnPostSimulate"}, {1U << 13, "EOnPostFixedFrame"}, {1U << 4, "EOnPostFrame"}};
inline constexpr std::uint32_t anyOfEachTick = [] {
    std::uint32_t mask = 0;
    for (const auto& event : ofEachTick)
        mask |= event.first;
    return mask;
}();
} // namespace entityEvents

/// The RplIdentity of the server. A client has its player's id.
inline constexpr std::int32_t serverIdentity = 1000;

/// The language's natives and those of the simulated engine.
const enforce::Natives& allNatives();

/// The game, its world and clock, the call queue and the players.
void addWorld(enforce::Natives& natives);
/// Entities, components, user actions, transforms and physics.
void addEntities(enforce::Natives& natives);
void addReplication(enforce::Natives& natives);
/// The streams of RplSave, RplLoad and codecs.
void addBitStreams(enforce::Natives& natives);

inline Machine& machineOf(const enforce::NativeCall& call)
{
    return static_cast<Machine&>(call.interpreter.host());
}

/// The entity's own object; null if there is no copy.
inline enforce::Object* objectOf(const Copy* copy)
{
    return copy && !copy->objects.empty() ? copy->objects[0].get() : nullptr;
}

/// Wraps a native of an entity or of one of its parts. On an object that a script has made itself, the result is
/// unknown.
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
/// The native of the calls that delete the entity in their first argument. They have that effect only on the server.
void deleteEntity(enforce::NativeCall& call);

} // namespace walkerscope::sim::scripted
