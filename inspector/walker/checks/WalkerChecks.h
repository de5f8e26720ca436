#pragma once

#include "inspector/analysis/checks/KindAnalysis.h"
#include "protocol/walker/WalkerEvents.h"

namespace walkerscope::analysis {

KindAnalysis walkerAnalysis();

namespace checks {

/// Ends the message of a finding that the simulation produces only with `callback_order = "per-value"`.
inline constexpr const char* perValueHint =
    " It happens only if callbacks run before all values have arrived (callback_order = \"per-value\").";

/// Returns the jump number of a `jump.accepted` or `jump.played` event.
inline std::optional<std::int64_t> jumpNumberOf(const Event& event)
{
    return event.values.integer(walkerEvents.jumpAccepted["number"]);
}

// Each of these checks has its own source file.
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

} // namespace checks
} // namespace walkerscope::analysis
