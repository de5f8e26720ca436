#pragma once

#include "protocol/model/ServerName.h"
#include "sim/engine/UpdateApplier.h"
#include "sim/net/Channels.h"
#include "sim/scenario/Simulations.h"
#include "sim/walker/Context.h"
#include "sim/walker/shield/ShieldRules.h"

namespace walkerscope::sim {

namespace limits {
inline constexpr std::size_t walkers = 1024;
inline constexpr std::size_t depots = 1024;
} // namespace limits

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

struct WalkerScenario : Scenario {
    Rules rules;
    std::vector<WalkerSetup> walkers; ///< A walker's id is its place here, from 1.
    std::vector<Vec3> depots;
    std::vector<Action> actions; ///< By tick, and within a tick as written.

    std::unique_ptr<Simulation> start() const override;
    std::vector<Tick> actionTicks() const override;
    std::vector<TuningValue> tuning() const override { return describe(rules.tuning); }
    std::vector<Pitfall> pitfalls() const override;
};

/// `source` names the text in messages. Each override is KEY=VALUE, as for --set. Throws Error, like the next.
WalkerScenario parseWalkerScenario(std::string_view bytes, const std::string& source,
                                   const std::vector<std::string>& overrides = {});

/// An action for `tick`, from the keys of a control message. Its key `live` numbers it among the scenario's live ones.
Action parseLiveAction(const Values& keys, Tick tick, const WalkerScenario& scenario);

/// In the order of Action::Verb.
std::span<const VerbInfo> walkerVerbs();

/// From sim/walker/loadout/catalogue.toml.
const Catalogue& builtInCatalogue();

} // namespace walkerscope::sim
