#pragma once

// A scenario that runs a mod's scripts; docs/scripts.md has its keys.

#include "protocol/model/FieldTable.h"
#include "sim/scripted/scenario/Scripts.h"
#include "sim/scripted/world/Bodies.h"

namespace walkerscope::sim::scripted {

namespace limits {
inline constexpr std::size_t entities = 1024;
inline constexpr std::size_t components = 60;
} // namespace limits

/// What the engine's documentation leaves open.
struct EngineSettings {
    bool rpcOvertakesState = true;
    bool joinSeesPresent = true; ///< Or else the values that were last bumped.
    bool defaultCallback = false;
    bool loadsReversed = false;
    bool timerRunsAfterDelete = false;
    bool selfRpcRuns = true;
    std::vector<std::string> absent; ///< Sources of unknown objects that a script finds to be null.
};

/// A key of [engine] with two answers.
struct EngineSwitch {
    const char* key;
    bool EngineSettings::* setting;
    const char* ifFalse; ///< As TOML.
    const char* ifTrue;
    bool isDocumented = false;
};
std::span<const EngineSwitch> engineSwitches();

/// A member of one of an entity's classes.
struct MemberName {
    std::size_t item = 0; ///< 0 for the entity's own class, and then its components.
    std::string name;
};

/// An entry of `show`.
struct ShownMember {
    std::span<const BuiltinField> fields; ///< One, or the parts of a vector.
    MemberName member;
};

struct EntitySetup {
    enum Role { Plain, Controller, Character };

    std::string name;
    std::string kind = "entity";
    std::string team{};
    std::vector<std::string> classes{}; ///< Its own, and then those of its components and user actions.
    bool isClassGiven = false;
    Role role = Plain;
    std::string owner{}; ///< Empty for the server.
    bool isLoadtime = false;
    bool isSpawnedLater = false;
    bool hasBody = false;
    Transform place{};
    std::vector<std::pair<MemberName, const toml::node*>> set{};
    std::vector<MemberName> same{};
    std::vector<ShownMember> show{};
};

struct Answer {
    std::string call;
    const toml::node* returns = nullptr; ///< Null for a call that is only to be left out.
};

/// Only the members that its verb has keys for are set.
struct Action {
    enum class Verb { Call, Use, Spawn, Delete, Give, StreamOut, StreamIn, Drive, Join, Disconnect, Link };

    Tick tick = 0;
    Verb verb = Verb::Call;
    std::string machine{}; ///< On which it happens; empty for the entity's owner.
    std::string client{};  ///< Whom it is about.
    EntityId entity = noEntity;
    std::size_t item = 0;
    std::string method{};
    std::shared_ptr<const toml::array> arguments{};
    float throttle = 0;
    float steer = 0;
    std::optional<float> latencyMs{};
    std::optional<float> jitterMs{};
    std::optional<float> loss{};

    Values keys{}; ///< As they were read, for the input event.
};

struct ScriptedScenario : Scenario {
    std::shared_ptr<const toml::table> tables; ///< What the nodes above lie in.
    KindWithBody kindWithBody;
    Header described; ///< Has the tuning, declarations and the like.
    EngineSettings engine;
    std::vector<EntitySetup> entities;        ///< An entity's id is its place here, from 1.
    std::vector<std::string> players;         ///< A player's id is its place here, from 1.
    std::map<std::string, EntityId> controls; ///< Each player's entity.
    std::vector<Answer> answers;
    std::vector<Action> actions; ///< By tick, and within a tick as written.

    const EntitySetup& entity(EntityId id) const { return entities[id - 1]; }
    /// noEntity if there is none. A player's controller has the player's name.
    EntityId findEntity(std::string_view name) const;
    /// 0 for one who is none.
    std::int32_t playerId(std::string_view name) const;

    std::unique_ptr<Simulation> start() const override;
    std::vector<Tick> actionTicks() const override;
    std::vector<TuningValue> tuning() const override { return described.tuning; }
    std::vector<Pitfall> pitfalls() const override { return {}; }
};

/// Throws Error, like the next.
ScriptedScenario readScriptedScenario(toml::table tables, const ScriptLoader& loader, KindWithBody kind);
/// An action for `tick`, from the keys of a control message. A player who joins is added to the scenario.
Action readLiveAction(const Values& keys, Tick tick, ScriptedScenario& scenario);

/// In the order of Action::Verb.
std::span<const VerbInfo> scriptedVerbs();

} // namespace walkerscope::sim::scripted
