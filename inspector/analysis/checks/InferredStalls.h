#pragma once

#include "inspector/analysis/checks/Suspicion.h"
#include "inspector/analysis/evidence/Evidence.h"

namespace walkerscope::analysis {

/// Returns the ticks after which the client can no longer be compared with the server.
std::vector<Tick> endsOf(const Recording& recording, MachineId client);
/// Returns whether the difference was still there when it could last be judged before that end.
bool isOpenAt(const Evidence& evidence, const Suspicion& suspicion, Tick end);

/// Returns a client's stalls that no late arrival shows, but only what it lacks in them. `suspicions` are its own.
std::vector<Stall> inferStalls(const Evidence& evidence, MachineId client,
                               const std::vector<const Suspicion*>& suspicions);

} // namespace walkerscope::analysis
