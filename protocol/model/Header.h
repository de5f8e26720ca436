#pragma once

#include "protocol/base/Tick.h"
#include "protocol/model/Declarations.h"
#include "protocol/model/ScriptNotes.h"
#include "protocol/model/Terrain.h"
#include "protocol/walker/Module.h"

#include <optional>

namespace walkerscope {

inline constexpr std::uint32_t protocolVersion = 1;

struct TuningValue {
    std::string key;
    std::vector<float> numbers; ///< One number, or three for a vector.
    std::string unit;
    bool given = false; ///< False for an assumed value.

    bool operator==(const TuningValue&) const = default;
};

/// A user's own check, from `[[expect]]`.
struct Expectation {
    enum class Mode : std::uint16_t { Eventually, Always, Never, When };

    std::string name;
    Mode mode = Mode::Eventually;
    std::string condition;
    std::string entity; ///< The entity's name. An empty name, here or in `machine`, matches all.
    std::string machine;
    TickRange ticks = allTicks;
    std::string kind{}; ///< The kind of entity to check; empty for all.
    std::string then{}; ///< For Mode::When: the condition that must follow.
    Tick within = 0;

    bool operator==(const Expectation&) const = default;
};

/// The data that is constant for a whole run.
struct Header {
    std::string runId;
    int tickRate = 60;
    Tick firstTick = 0;
    std::int64_t startedAt = 0; ///< Wall clock at firstTick, in milliseconds since 1970 UTC; 0 for unknown.
    std::string title;
    std::string producer;
    std::string build;
    bool takesControl = false;
    Terrain terrain;
    std::vector<Vec3> depots;
    std::vector<Module> modules;
    std::vector<TuningValue> tuning;
    std::vector<std::string> replicated;
    std::vector<Expectation> expectations;
    std::string scenario; ///< The scenario's TOML; empty if there is none.
    Declarations declarations{};
    ScriptNotes scripts{};

    /// Returns the module with this index in the hardpoint's class, or null.
    const Module* module(int hardpoint, std::int64_t index) const;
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
