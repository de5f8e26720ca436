#include "inspector/walker/checks/WalkerAnalysis.h"

#include "inspector/walker/checks/WalkerChecks.h"

namespace walkerscope::analysis {

KindAnalysis walkerAnalysis()
{
    using namespace checks;
    return {.checks = {jumpReplayed(), jumpSkipped(), jumpKind(), swapReplayed(), collapseLate(), collapseSide(),
                       loadoutSpill(), beamDirection(), mountsStale(), weaponScanEarly(), overspeed(), soundSwallowed(),
                       hardLanding(), explosionUnseen(), wreckSkipped(), crewSurvived(), shieldLedger()}};
}

} // namespace walkerscope::analysis
