#pragma once

#include "tests/support/Program.h"

namespace walkerscope::test {

/// Writes server.log, c1.log, profile.toml and island.asc of a mod with two walkers, missiles and a zone. Its bug: c1
/// never cools atlas, so that its heat stays high from 8 s on.
void writeMechMod(const TestFolder& folder);

/// Where the island's ground is.
float islandHeight(float x, float z);

} // namespace walkerscope::test
