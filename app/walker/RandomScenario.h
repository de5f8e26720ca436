#pragma once

#include "app/hunt/ScenarioToml.h"

namespace walkerscope::hunting {

/// A few seconds of a few walkers and clients, with actions of every kind. Some have arguments that the rules should
/// refuse. It knows the scenario format and the catalogue, and nothing of the checks or the weak spots.
ScenarioToml randomScenario(std::uint64_t seed, const std::vector<std::string>& overrides);

} // namespace walkerscope::hunting
