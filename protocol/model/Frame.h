#pragma once

#include "protocol/model/State.h"
#include "protocol/model/Tick.h"

namespace walkerscope {

/// From 1, and the same on every machine.
using WalkerId = std::uint32_t;
inline constexpr WalkerId noWalker = 0;

struct EventId {
    std::string machine;
    std::uint64_t counter = 0; ///< 0 for no event.

    explicit operator bool() const { return counter != 0; }
    /// "c2:812"
    std::string text() const { return machine + ':' + std::to_string(counter); }
    bool operator==(const EventId&) const = default;
};

struct Event {
    EventId id;
    Tick tick = 0;
    std::string kind;
    WalkerId walker = noWalker;
    EventId cause;
    Values values;

    bool operator==(const Event&) const = default;
};

struct Walker {
    WalkerId id = noWalker;
    std::string name;
    std::string team;
    State state;

    bool operator==(const Walker&) const = default;
};

struct Projectile {
    std::uint32_t id = 0;
    WalkerId shooter = noWalker;
    bool rocket = false;
    Vec3 position;
    Vec3 velocity;

    bool operator==(const Projectile&) const = default;
};

enum class BeamStop : std::uint16_t { Nothing, Terrain, Body, Bubble };
inline constexpr std::array beamStopNames{"nothing", "terrain", "body", "bubble"};

struct Beam {
    WalkerId shooter = noWalker;
    WalkerId target = noWalker;
    BeamStop stop = BeamStop::Nothing;
    Vec3 origin;
    Vec3 end;
    float distance = 0;
    Tick firedTick = 0;

    bool operator==(const Beam&) const = default;
};

enum class Role : std::uint16_t { Client, Server };

/// One machine at one tick.
struct Frame {
    std::string machine;
    Tick tick = 0;
    Role role = Role::Client;
    State state; ///< The machine's own fields: display, link and player.
    std::vector<Walker> walkers;
    std::vector<Event> events;
    std::vector<Projectile> projectiles;
    std::vector<Beam> beams;

    /// Null if the machine has no copy.
    const Walker* walker(WalkerId id) const
    {
        const auto found = std::ranges::find(walkers, id, &Walker::id);
        return found == walkers.end() ? nullptr : &*found;
    }
    bool operator==(const Frame&) const = default;
};

} // namespace walkerscope
