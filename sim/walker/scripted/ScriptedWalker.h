#pragma once

#include "sim/scripted/scenario/KindWithBody.h"

namespace walkerscope::sim {

/// Provides the simulated body and legs for a walker whose other rules are a mod's scripts.
scripted::KindWithBody scriptedWalker();

} // namespace walkerscope::sim
