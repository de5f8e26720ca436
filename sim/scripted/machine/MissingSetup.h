#pragma once

#include "sim/scripted/world/Run.h"

namespace walkerscope::sim::scripted {

/// For a script's error on a null member: what the scenario must add, if only a method that nothing in it calls would
/// have set that member. The error is then the scenario's fault and not the mod's. Otherwise the result is empty.
std::string missingSetup(Run& run, const enforce::Fault& fault, bool isServer);

} // namespace walkerscope::sim::scripted
