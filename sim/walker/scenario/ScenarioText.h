#pragma once

// Scenarios to and from TOML. All of these throw Error, with the file, line and cause.

#include "sim/walker/scenario/Scenario.h"

namespace walkerscope::sim {

/// `source` names the text in messages. Each override is KEY=VALUE, as for --set.
Scenario parseScenario(std::string_view bytes, const std::string& source,
                       const std::vector<std::string>& overrides = {});

/// A file of `[[expect]]` tables, or a scenario that has some.
std::vector<Expectation> parseExpectations(std::string_view bytes, const std::string& source);

/// An action for `tick`, from the keys of a control message. Its key `live` numbers it among the scenario's live ones.
Action parseLiveAction(const Values& keys, Tick tick, const Scenario& scenario);

/// The scenario with the live actions that it does not list yet, each given by its tick and its input event's values.
std::string withLiveActions(std::string_view text, const std::vector<std::pair<Tick, Values>>& actions);

} // namespace walkerscope::sim
