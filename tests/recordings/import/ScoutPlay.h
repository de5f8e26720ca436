#pragma once

#include "tests/recordings/import/MadeUpSession.h"

namespace walkerscope::test {

/// Ticks of a run of 16 seconds. What a scout does in them is enough to find any of the faults.
inline constexpr TickRange scoutTicks{120, 900};

/// Adds a walker whose whole life is known, so that a fault can be planted in any run: it comes, walks a curve, uses up
/// its ammunition, jumps twice, and is deleted. The fault is on c1.
void addScout(std::vector<Frame>& frames, Fault fault, int firstAmmo);

} // namespace walkerscope::test
