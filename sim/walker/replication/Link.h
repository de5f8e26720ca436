#pragma once

// The messages and channels between the server and one client.

#include "sim/net/LinkFields.h"
#include "sim/physics/Motion.h"
#include "sim/walker/replication/Replicated.h"
#include "sim/walker/shield/ShieldRules.h"

#include <memory>

namespace walkerscope::sim {

/// The body state that the physics owner sends to the other machines.
struct BodySample {
    Tick tick = 0; ///< When the owner took the sample. The server forwards it unchanged.
    Motion motion;
    bool grounded = true;
    bool braking = false;
    bool damping = false;

    /// Size on the wire: an id, a tick, thirteen floats and the flags. docs/rules.md lists all modelled sizes.
    static constexpr std::int64_t bytes = 2 + 4 + 13 * 4 + 1;
};

struct BodyUpdate {
    std::vector<std::pair<EntityId, BodySample>> bodies;

    std::int64_t bytes() const { return std::ssize(bodies) * BodySample::bytes; }
};

struct WalkerSnapshot {
    EntityId walker;
    Replicated values;
    std::shared_ptr<const Writes> writes;
    BodySample body;
};

/// Every walker that the client should have, sorted by id.
struct Snapshot {
    Tick tick = 0;
    std::vector<WalkerSnapshot> walkers;

    std::int64_t bytes() const { return 4 + std::ssize(walkers) * (BodySample::bytes + 64); }
};

struct Request {
    enum class Kind { Jump, Park, Unpark, Swap, Fire, Board, Leave, Move, Disconnect };
    static constexpr std::array kindNames{"jump",  "park",  "unpark", "swap",      "fire",
                                          "board", "leave", "move",   "disconnect"};

    Kind kind = Kind::Jump;
    EntityId walker = noEntity;
    EventId cause;
    JumpKind jumpKind = JumpKind::Hop;
    int hardpoint = 0;
    std::size_t module = 0; ///< The module's index in the catalogue.
    EntityId target = noEntity;
    Zone zone = Zone::Hull;
    int seat = 0;
    Vec3 position;
    Tick sentAt = 0;

    static std::int64_t bytes() { return 16; }
};

/// A projectile with the extra state needed to simulate it.
struct Shot {
    Projectile projectile;
    float rangeLeft = 0;
};

struct Explosion {
    Vec3 position;
};

struct Message {
    static constexpr std::array bodyNames{"explosion", "shot", "beam"};

    std::variant<Explosion, Shot, Beam> body;
    EntityId walker = noEntity;
    EventId cause;
    Tick sentAt = 0;

    static std::int64_t bytes() { return 40; }
};

struct Link {
    /// `client` is the client's index in the scenario.
    Link(const LinkQuality& initial, std::uint64_t seed, std::size_t client)
        : quality(initial), snapshots(quality, {seed, "snapshots", client}),
          messages(quality, {seed, "messages", client}), bodies(quality, {seed, "bodies", client}),
          requests(quality, {seed, "requests", client})
    {
    }
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    void record(State& state) const
    {
        recordLink(state, quality, {snapshots.traffic(), messages.traffic(), bodies.traffic(), requests.traffic()});
    }

    LinkQuality quality;
    LossyChannel<Snapshot> snapshots;
    ReliableChannel<Message> messages;
    LossyChannel<BodyUpdate> bodies;
    ReliableChannel<Request> requests;
};

} // namespace walkerscope::sim
