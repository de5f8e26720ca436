#pragma once

#include "app/reports/page/Replay.h"

namespace walkerscope::replay {

/// Sets the replay's scripts, their hashes and their licences. `data` is from Pack::finish().
void addScripts(Replay& replay, const std::string& data);

} // namespace walkerscope::replay
