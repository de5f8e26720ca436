#pragma once

#include "app/runs/Runs.h"

namespace walkerscope {

/// Like loadScenario(), for a run that is to be kept or shown. One with scripts also gets their hashes, and is run up
/// to `lastTick` under each other answer to what it assumed, to see which findings need which. Throws Error.
sim::ScenarioPtr loadScenarioToKeep(const ScenarioSource& source, const std::vector<std::string>& overrides,
                                    const Progress& progress = {}, Tick lastTick = maxTick);

} // namespace walkerscope
