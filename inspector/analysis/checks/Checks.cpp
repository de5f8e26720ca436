#include "inspector/analysis/checks/Checks.h"

namespace walkerscope::analysis {

const std::vector<CheckInfo>& allChecks()
{
    using namespace checks;
    static const std::vector<CheckInfo> table{
        jumpReplayed(), jumpSkipped(),    jumpKind(),      swapReplayed(),    collapseLate(),
        collapseSide(), loadoutSpill(),   beamDirection(), mountsStale(),     weaponScanEarly(),
        overspeed(),    soundSwallowed(), hardLanding(),   explosionUnseen(), wreckSkipped(),
        crewSurvived(), desync(),         shieldLedger(),  nonFinite(),       copyLingers(),
        copyDoubled(),  ownerConflict(),  bodyDrift(),     scriptError(),     crash(),
    };
    return table;
}

} // namespace walkerscope::analysis
