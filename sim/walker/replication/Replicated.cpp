#include "sim/walker/replication/Replicated.h"

namespace walkerscope::sim {

void Replicated::record(State& state) const
{
    for (int seat = 0; seat < seatCount; ++seat)
        state.set(seatFields[seat], seats[seat]);
    state.set(fields::body::parkWish, parkWish);
    state.set(fields::body::parked, parkLock());
    state.set(fields::loadout::word, word);
    for (int hardpoint = 0; hardpoint < hardpointCount; ++hardpoint) {
        state.set(fields::loadout::swapCounter[hardpoint], swapCounter[hardpoint]);
        state.set(fields::loadout::pending[hardpoint], pending[hardpoint]);
    }
    state.set(fields::jump::number, jumpNumber);
    state.set(fields::jump::kind, jumpKind);
    state.set(fields::jump::fuel, fuel);
    state.set(fields::shield::percent, shieldPercent);
    state.set(fields::shield::hits, shieldHits);
    state.set(fields::shield::hitDirection, hitDirection);
    state.set(fields::hull::percent, hullPercent);
    state.set(fields::wreck::state, wreckState);
    state.set(fields::wreck::seed, wreckSeed);
}

} // namespace walkerscope::sim
