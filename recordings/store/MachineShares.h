#pragma once

#include "recordings/store/Recording.h"

namespace walkerscope {

/// Some machines, and a reader for the one thread that works on them.
struct MachineShare {
    std::unique_ptr<Recording> reader;
    std::vector<MachineId> machines;
};

/// Distributes the machines among at most `threads` threads. Each share keeps their order.
std::vector<MachineShare> shareMachines(const Recording& recording, const std::vector<MachineId>& machines,
                                        int threads);

/// Whether the twin reader has found damage that `recording` does not know about. The results then depend on the order
/// of reading, so the work must be done again on one thread.
bool hasMetDamage(const Recording& twin, const Recording& recording);

} // namespace walkerscope
