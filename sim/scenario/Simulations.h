#pragma once

// What the rest of the program knows of the simulations that there are. Simulations.cpp alone names them.

#include "sim/scenario/Scenario.h"

namespace walkerscope::sim {

/// `source` names the text in messages. Each override is KEY=VALUE, as for --set. Throws Error, with the line.
std::unique_ptr<Scenario> parseScenario(std::string_view bytes, const std::string& source,
                                        const std::vector<std::string>& overrides = {});

/// An action's name and keys, beside `at` and `do`.
struct VerbInfo {
    std::string name;
    std::vector<std::string> required;
    std::vector<std::string> optional;
};
std::span<const VerbInfo> verbs();

struct TuningInfo {
    TuningValue usual;
    float least = 0;
    float most = 0;
    std::string meaning;
};
/// Every key that `[tuning]` takes.
std::vector<TuningInfo> tuningTable();

/// The keys of an entity's table that name a client as one of its players.
std::span<const char* const> playerKeys();

} // namespace walkerscope::sim
