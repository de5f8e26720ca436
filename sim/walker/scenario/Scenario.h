#pragma once

#include "protocol/model/ServerName.h"
#include "sim/engine/Channels.h"
#include "sim/engine/Landing.h"
#include "sim/walker/Context.h"
#include "sim/walker/shield/ShieldRules.h"

namespace walkerscope::sim {

namespace limits {
inline constexpr std::size_t walkers = 1024;
inline constexpr std::size_t clients = 16;
inline constexpr std::size_t depots = 1024;
inline constexpr std::size_t actionsInTick = 65536; ///< Each is an event, and a frame holds no more.
inline constexpr double seconds = 24 * 3600;
inline constexpr std::size_t fileBytes = std::size_t{16} << 20;
inline constexpr float metres = 100'000; ///< From the origin, on each axis.
} // namespace limits

struct ClientSetup {
    std::string name;
    Tick join = 0;
    Vec3 position;
    bool gameMaster = false;
    LinkQuality link;
};

struct WalkerSetup {
    std::string name;
    std::string team;
    Vec3 position; ///< Y is the height above the terrain.
    float yaw = 0;
    bool parked = false;
    std::int32_t word = 0;
    std::array<std::string, seatCount> seats;
};

/// Only the members that its verb has keys for are set.
struct Action {
    // clang-format off
    enum class Verb {
        Drive, Jump, Park, Unpark, Swap, Fire, Board, Leave, SetModule, Damage, Charge, Beam, Destroy, Push, Teleport,
        Move, Disconnect, Link, Join
    };
    // clang-format on

    Tick tick = 0;
    Verb verb = Verb::Jump;
    EntityId walker = noEntity;
    std::string client;
    float throttle = 0;
    float steer = 0;
    int hardpoint = 0;
    std::size_t module = 0; ///< Its place in the catalogue.
    std::int64_t index = 0;
    EntityId target = noEntity;
    Zone zone = Zone::Hull;
    int seat = 0;
    float amount = 0;
    DamageKind kind = DamageKind::Kinetic;
    std::string attacker;
    std::optional<Vec3> from;
    Vec3 vector; ///< The position, direction or velocity.
    float range = 0;
    std::optional<float> latencyMs;
    std::optional<float> jitterMs;
    std::optional<float> loss;
    bool gameMaster = false;

    Values keys; ///< As they were read, for the input event.
};

struct Scenario {
    std::string name;
    Tick lastTick = 0;
    std::uint64_t seed = 1;
    Rules rules;
    bool hills = false;
    bool listenServer = false;
    LinkQuality defaultLink;
    float snapshotRate = 20;
    CallbackOrder callbackOrder = CallbackOrder::AfterAll;
    std::vector<ClientSetup> clients;
    std::vector<WalkerSetup> walkers; ///< A walker's id is its place here, from 1.
    std::vector<Vec3> depots;
    std::vector<Action> actions; ///< By tick, and within a tick as written.
    std::vector<Expectation> expectations;
    std::string text; ///< TOML that gives this same scenario, overrides included.
    std::vector<std::string> warnings;
};

} // namespace walkerscope::sim
