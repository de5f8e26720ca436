#pragma once

#include "protocol/base/EntityId.h"
#include "protocol/base/EventId.h"
#include "protocol/base/KindName.h"
#include "protocol/base/Tick.h"
#include "protocol/model/DebugShape.h"
#include "protocol/model/State.h"
#include "protocol/walker/Shots.h"

namespace walkerscope {

struct Event {
    EventId id;
    Tick tick = 0;
    std::string kind;
    EntityId entity = noEntity; ///< The entity that the event happened to, or noEntity for the machine itself.
    EventId cause;
    Values values;

    bool operator==(const Event&) const = default;
};

/// One machine's copy of one thing in the game.
struct Entity {
    EntityId id = noEntity;
    std::string name;
    std::string team;
    State state;
    std::string kind{}; ///< Empty for the default kind.
    EntityId parent = noEntity;

    bool operator==(const Entity&) const = default;
};

enum class Role : std::uint16_t { Client, Server };

/// One machine at one tick.
struct Frame {
    std::string machine;
    Tick tick = 0;
    Role role = Role::Client;
    State state; ///< The machine's own fields: display, link and player.
    std::vector<Entity> entities;
    std::vector<Event> events;
    std::vector<Projectile> projectiles;
    std::vector<Beam> beams;
    /// Shapes drawn since the previous frame. Older shapes that are resent for subscribers that missed them come first.
    std::vector<DebugShape> shapes{};
    /// The tick of the previous frame, if this is a delta frame that omits unchanged entities. Frames from a recording
    /// are always complete.
    std::optional<Tick> since{};
    std::vector<EntityId> gone{}; ///< In a delta frame: the entities that the machine no longer has.

    /// Returns the machine's copy of an entity, or null if it has none.
    const Entity* entity(EntityId id) const
    {
        const auto found = std::ranges::find(entities, id, &Entity::id);
        return found == entities.end() ? nullptr : &*found;
    }
    bool operator==(const Frame&) const = default;
};

} // namespace walkerscope
