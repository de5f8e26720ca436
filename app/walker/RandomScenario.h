#pragma once

#include "app/hunt/ScenarioToml.h"

namespace walkerscope::hunting {

/// Generates a scenario of a few seconds, with a few walkers and clients and actions of every kind. Some actions have
/// arguments that the rules should refuse. It knows the scenario format and the catalogue, and nothing of the checks or
/// the weak spots.
ScenarioToml randomScenario(std::uint64_t seed, const std::vector<std::string>& overrides);

} // namespace walkerscope::hunting
