#pragma once

#include "app/hunt/ScenarioToml.h"

namespace walkerscope::hunting {

/// Sets a random latency (up to 400 ms), jitter (up to 100 ms) and loss (up to 30 %) in a table that takes those keys.
/// Skips a key that one of the `overrides` sets for the whole network.
void drawLink(toml::table& table, sim::Random& random, const std::vector<std::string>& overrides);

/// Randomises the links and the callback order.
void drawNetwork(ScenarioToml& draft, sim::Random& random, const std::vector<std::string>& overrides);

/// Returns the scenario with another seed, network, join times and input timing. A scenario with scripts also gets
/// another kind of server, other answers, and spectators who leave for a while. Every list keeps its order and length.
ScenarioToml varied(ScenarioToml draft, std::uint64_t seed, const std::vector<std::string>& overrides);

} // namespace walkerscope::hunting
