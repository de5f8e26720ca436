#pragma once

#include "protocol/base/Tick.h"
#include "protocol/model/Declarations.h"
#include "protocol/model/ScriptNotes.h"
#include "protocol/model/Terrain.h"
#include "protocol/walker/Module.h"

#include <optional>

namespace walkerscope {

/// A constant of the game's rules, such as `jump.cooldown`.
struct TuningValue {
    std::string key;
    std::vector<float> numbers; ///< One number, or three for a vector.
    std::string unit;
    bool given = false; ///< False for an assumed value.

    bool operator==(const TuningValue&) const = default;
};

/// A user's own check, from `[[expect]]`.
struct Expectation {
    /// When the condition must hold; docs/checks.md explains each.
    enum class Mode : std::uint16_t { Eventually, Always, Never, When };

    std::string name;
    Mode mode = Mode::Eventually;
    std::string condition; ///< An expression; see docs/expressions.md.
    std::string entity;    ///< The entity's name. An empty name, here or in `machine`, matches all.
    std::string machine;
    TickRange ticks = allTicks; ///< The ticks to judge.
    std::string kind{};         ///< The kind of entity to check; empty for all.
    std::string then{};         ///< For Mode::When: the condition that must follow.
    Tick within = 0;            ///< For Mode::When: how many ticks `then` may take.

    bool operator==(const Expectation&) const = default;
};

/// The data that is constant for a whole run. GamePublisher sets `runId`, `firstTick`, `startedAt` and
/// `takesControl` itself.
struct Header {
    std::string runId; ///< Tells one run from the next.
    int tickRate = 60; ///< Ticks per second.
    Tick firstTick = 0;
    std::int64_t startedAt = 0; ///< Wall clock at firstTick, in milliseconds since 1970 UTC; 0 for unknown.
    std::string title;          ///< Shown in the window.
    std::string producer;       ///< The name of the program that made the frames.
    std::string build;          ///< That program's version.
    bool takesControl = false;  ///< True if the publisher accepts pause, step and actions.
    Terrain terrain;
    std::vector<Vec3> depots;    ///< Where walkers can swap modules.
    std::vector<Module> modules; ///< What walkers can mount.
    std::vector<TuningValue> tuning;
    std::vector<std::string> replicated; ///< The fields and watches that clients get from the server.
    std::vector<Expectation> expectations;
    std::string scenario; ///< The scenario's TOML; empty if there is none.
    Declarations declarations{};
    ScriptNotes scripts{}; ///< Filled in only by a simulated run of scripts.

    /// Returns the module with this index in the hardpoint's class, or null.
    const Module* module(int hardpoint, std::int64_t index) const;
    // These look up `tuning` by key, and return null or nullopt if it has no such value.
    const TuningValue* tuningValue(std::string_view key) const;
    std::optional<float> tuningNumber(std::string_view key) const;
    std::optional<Vec3> tuningVector(std::string_view key) const;

    /// Copies what this header lacks from another machine's header of the same run: replicated names, declarations,
    /// tuning, checks, modules and terrain.
    void completeFrom(const Header& other);
    /// Sets a random run id, and the current time as the start time.
    void stampAsNewRun();
    bool operator==(const Header&) const = default;
};

} // namespace walkerscope
