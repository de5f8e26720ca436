#pragma once

// What is read from a scenario's text, or added to it, without simulating it. Both throw Error.

#include "sim/scenario/Scenario.h"

namespace walkerscope::sim {

/// A file of `[[expect]]` tables, or a scenario that has some.
std::vector<Expectation> parseExpectations(std::string_view bytes, const std::string& source, int ticksInSecond = 60);

/// Such a file with one more table at its end, and all else as it was. Throws Error if that does not make a valid one.
std::string withExpectation(std::string_view bytes, const std::string& source, const Expectation& added,
                            int ticksInSecond);

/// The scenario with the live actions that it does not list yet, each given by its tick and its input event's values.
std::string withLiveActions(std::string_view text, const std::vector<std::pair<Tick, Values>>& actions);

/// The scenario with each path under [script] cut down to its last name, for a copy that is handed on.
std::string withoutScriptFolders(const std::string& text);

} // namespace walkerscope::sim
