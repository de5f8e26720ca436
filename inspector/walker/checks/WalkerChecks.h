#pragma once

#include "inspector/analysis/Check.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::analysis::checks {

// One file each.
CheckInfo jumpReplayed();
CheckInfo jumpSkipped();
CheckInfo jumpKind();
CheckInfo swapReplayed();
CheckInfo collapseLate();
CheckInfo collapseSide();
CheckInfo loadoutSpill();
CheckInfo beamDirection();
CheckInfo mountsStale();
CheckInfo weaponScanEarly();
CheckInfo overspeed();
CheckInfo soundSwallowed();
CheckInfo hardLanding();
CheckInfo explosionUnseen();
CheckInfo wreckSkipped();
CheckInfo crewSurvived();
CheckInfo shieldLedger();

} // namespace walkerscope::analysis::checks
