#pragma once

#include "inspector/analysis/checks/Finding.h"
#include "recordings/store/Recording.h"

// Whether a new recording of a real game can show that a bundle's finding is gone.
namespace walkerscope::proof {

/// Gives it the allowed lag, drift, tolerances and replicated names of the bundle's run, since the same logs pass under
/// limits that are wide enough.
void applyLimitsOf(const Header& bundled, Recording& recording);

/// Why it cannot; empty if it can. `run` is the ticks of the whole run that the clip came from.
std::string whyUnfit(const analysis::Finding& finding, const Recording& clip, TickRange run, const Recording& recording,
                     const analysis::Verdict& verdict);

} // namespace walkerscope::proof
