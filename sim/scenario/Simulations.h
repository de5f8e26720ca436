#pragma once

// The interface between the simulations and the rest of the program. Only Simulations.cpp names the concrete ones.

#include "sim/scenario/Scenario.h"

namespace walkerscope::sim {

/// The entries of a scenario's [script] table, as written.
struct ScriptPaths {
    std::vector<std::string> mods;
    std::vector<std::string> game;
    std::vector<std::string> stubs;
    std::vector<std::string> defines;

    bool operator==(const ScriptPaths&) const = default;
};
/// Loads a scenario's scripts, because the simulation itself reads no files. Throws Error.
using ScriptLoader = std::function<std::shared_ptr<const Scripts>(const ScriptPaths&)>;

/// `source` names the text in messages. Each override is KEY=VALUE, as for --set. Throws Error, with the line.
std::unique_ptr<Scenario> parseScenario(std::string_view utf8, const std::string& source,
                                        const std::vector<std::string>& overrides = {},
                                        const ScriptLoader& scripts = {});

/// An action's name and its keys, other than `at` and `do`.
struct VerbInfo {
    std::string name;
    std::vector<std::string> required;
    std::vector<std::string> optional;
};
std::span<const VerbInfo> verbs(bool withScripts = false);

struct TuningInfo {
    TuningValue usual;
    float least = 0;
    float most = 0;
    std::string meaning;
};
/// Returns every key that `[tuning]` accepts.
std::vector<TuningInfo> tuningTable();

/// Returns the keys of an entity's table that name a client as one of its players.
std::span<const char* const> playerKeys();

} // namespace walkerscope::sim
