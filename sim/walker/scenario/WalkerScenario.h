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

/// One scenario action. Only the members that its verb has keys for are set.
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
    std::size_t module = 0; ///< The module's index in the catalogue.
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

    Values keys; ///< The keys as they were read, for the input event.
};

struct WalkerScenario : Scenario {
    Rules rules;
    std::vector<WalkerSetup> walkers; ///< A walker's id is its index here plus 1.
    std::vector<Vec3> depots;
    std::vector<Action> actions; ///< Sorted by tick, then in file order.

    std::unique_ptr<Simulation> start() const override;
    std::vector<Tick> actionTicks() const override;
    std::vector<TuningValue> tuning() const override { return describe(rules.tuning); }
    std::vector<Pitfall> pitfalls() const override;
};

/// Parses a scenario. `source` names the text in messages. Each override is KEY=VALUE, as for --set. Throws Error.
WalkerScenario parseWalkerScenario(std::string_view utf8, const std::string& source,
                                   const std::vector<std::string>& overrides = {});

/// Parses an action for `tick` from the keys of a control message. Its key `live` is its number among the scenario's
/// live actions. Throws Error.
Action parseLiveAction(const Values& keys, Tick tick, const WalkerScenario& scenario);

/// Returns the verbs in the order of Action::Verb.
std::span<const VerbInfo> walkerVerbs();

/// Returns the catalogue embedded from sim/walker/loadout/catalogue.toml.
const Catalogue& builtInCatalogue();

} // namespace walkerscope::sim
