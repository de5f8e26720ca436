#pragma once

// Functions that read or edit a scenario's text without simulating it. They throw Error.

#include "sim/scenario/Scenario.h"

namespace walkerscope::sim {

/// Parses a file of `[[expect]]` tables, or those tables in a scenario.
std::vector<Expectation> parseExpectations(std::string_view utf8, const std::string& source, int ticksInSecond = 60);

/// Returns the file's text with one `[[expect]]` table appended and nothing else changed. Throws Error if the result is
/// invalid.
std::string withExpectation(std::string_view utf8, const std::string& source, const Expectation& added,
                            int ticksInSecond);

/// Returns the scenario with any live actions that it does not list yet. Each is a tick and its input event's values.
std::string withLiveActions(std::string_view text, const std::vector<std::pair<Tick, Values>>& actions);

/// Returns the scenario with each path under [script] reduced to its last component, for a copy that will be shared.
std::string withoutScriptFolders(const std::string& text);

} // namespace walkerscope::sim
