#pragma once

#include "app/reports/ReportContent.h"

namespace walkerscope {

/// Adds what is needed to repeat the run: the network set-up, the commands and the scenario.
void gatherReproduction(ReportContent& content, const Recording& recording, const BugReport& report);

} // namespace walkerscope
