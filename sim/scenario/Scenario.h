#pragma once

#include "sim/engine/Simulation.h"
#include "sim/engine/Time.h"
#include "sim/engine/UpdateApplier.h"
#include "sim/net/Channels.h"

#include <memory>

namespace walkerscope::sim {

namespace limits {
inline constexpr std::size_t clients = 16;
inline constexpr std::size_t actionsInTick = 65536; ///< Each action is an event, and this is a frame's event limit.
inline constexpr double seconds = 24 * 3600;
inline constexpr std::size_t fileBytes = std::size_t{16} << 20;
inline constexpr float metres = 100'000; ///< Largest distance from the origin, on each axis.
} // namespace limits

class Scripts;
struct KeptRun;

struct ClientSetup {
    std::string name;
    Tick join = 0;
    Vec3 position;
    bool gameMaster = false;
    LinkQuality link;
};

/// A known mistake in a game's rules, which a scenario can switch on by its name.
struct Pitfall {
    std::string name;
    bool on = false;
    bool published = false; ///< True if the published rules always have this mistake.
};

/// The settings that all scenarios have, whatever they simulate.
struct Scenario {
    std::string name;
    Tick lastTick = 0;
    std::uint64_t seed = 1;
    bool hills = false;
    bool listenServer = false;
    LinkQuality defaultLink;
    float snapshotRate = 20;
    CallbackOrder callbackOrder = CallbackOrder::AfterAll;
    std::vector<ClientSetup> clients;
    std::vector<Expectation> expectations;
    std::string text; ///< TOML that gives this same scenario, overrides included.
    std::vector<std::string> warnings;
    std::shared_ptr<const Scripts> scripts; ///< Null unless the scenario runs a mod's scripts.
    ScriptNotes scriptNotes;                ///< Goes into the header if the run is recorded.
    std::shared_ptr<const KeptRun> keptRun; ///< If set, recording the whole run replays this. start() ignores it.

    Scenario() = default;
    Scenario(const Scenario&) = default;
    Scenario(Scenario&&) = default;
    Scenario& operator=(const Scenario&) = default;
    Scenario& operator=(Scenario&&) = default;
    virtual ~Scenario() = default;

    /// Creates a simulation of this scenario at tick 0.
    virtual std::unique_ptr<Simulation> start() const = 0;
    /// Returns the tick of each action, in ascending order.
    virtual std::vector<Tick> actionTicks() const = 0;
    virtual std::vector<TuningValue> tuning() const = 0;
    virtual std::vector<Pitfall> pitfalls() const = 0;
};
using ScenarioPtr = std::shared_ptr<const Scenario>;

} // namespace walkerscope::sim
