#pragma once

#include "app/hunt/ScenarioToml.h"

namespace walkerscope::hunting {

/// Draws latency (to 400 ms), jitter (to 100 ms) and loss (to 30 %) into a table that takes those keys, except for
/// those that one of the `overrides` sets for the whole network.
void drawLink(toml::table& table, sim::Random& random, const std::vector<std::string>& overrides);

/// Draws the links and the callback order.
void drawNetwork(ScenarioToml& draft, sim::Random& random, const std::vector<std::string>& overrides);

/// The same scenario under another seed, network, join times and input timing. One with scripts also gets another kind
/// of server, other answers, and onlookers who leave for a while. Every list keeps its order and length.
ScenarioToml varied(ScenarioToml draft, std::uint64_t seed, const std::vector<std::string>& overrides);

} // namespace walkerscope::hunting
