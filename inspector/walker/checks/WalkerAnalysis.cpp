#include "inspector/walker/checks/WalkerChecks.h"

namespace walkerscope::analysis {

KindAnalysis walkerAnalysis()
{
    using namespace checks;
    return {.checks = {jumpReplayed(), jumpSkipped(), jumpKind(), swapReplayed(), collapseLate(), collapseSide(),
                       loadoutSpill(), beamDirection(), mountsStale(), weaponScanEarly(), overspeed(), soundSwallowed(),
                       hardLanding(), explosionUnseen(), wreckSkipped(), crewSurvived(), shieldLedger()},
            .firstReleasedChecks = {"jump-replayed", "jump-skipped", "jump-kind", "swap-replayed", "collapse-late",
                                    "collapse-side", "loadout-spill", "beam-direction", "mounts-stale",
                                    "weapon-scan-early", "overspeed", "sound-swallowed", "hard-landing",
                                    "explosion-unseen", "wreck-skipped", "crew-survived", "desync", "shield-ledger",
                                    "non-finite"},
            .floatSetters = {walkerEvents.shieldHit}};
}

} // namespace walkerscope::analysis
