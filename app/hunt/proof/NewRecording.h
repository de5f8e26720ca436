#pragma once

#include "inspector/analysis/checks/Finding.h"
#include "recordings/store/Recording.h"

// Decides whether a new recording of a real game can show that a bundle's finding is gone.
namespace walkerscope::proof {

/// Gives the recording the allowed lag, drift, tolerances and replicated names of the bundle's run, since the same logs
/// would pass under wider limits.
void applyLimitsOf(const Header& bundled, Recording& recording);

/// Returns why the recording cannot show that the finding is gone; empty if it can. `run` is the tick range of the
/// whole run that the clip came from.
std::string whyUnfit(const analysis::Finding& finding, const Recording& clip, TickRange run, const Recording& recording,
                     const analysis::Verdict& verdict);

} // namespace walkerscope::proof
