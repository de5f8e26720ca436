#pragma once

#include "sim/survey/ModSurvey.h"

namespace walkerscope::hunting {

/// Sorts the starts so that a hunt which runs out of time has done the most useful ones. Each next start is the one
/// nearest to the most replication code that no earlier one is near. Code with a finding of lint's counts most.
void sortByPromise(const sim::survey::ModSurvey& survey, std::vector<const sim::survey::Start*>& starts);

} // namespace walkerscope::hunting
