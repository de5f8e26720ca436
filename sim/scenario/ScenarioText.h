#pragma once

// What is read from a scenario's text, or added to it, without simulating it. Both throw Error.

#include "sim/scenario/Scenario.h"

namespace walkerscope::sim {

/// A file of `[[expect]]` tables, or a scenario that has some.
std::vector<Expectation> parseExpectations(std::string_view bytes, const std::string& source);

/// The scenario with the live actions that it does not list yet, each given by its tick and its input event's values.
std::string withLiveActions(std::string_view text, const std::vector<std::pair<Tick, Values>>& actions);

} // namespace walkerscope::sim
