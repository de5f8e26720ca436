#pragma once

#include "sim/enforce/lint/Linter.h"

#include <algorithm>

namespace walkerscope::enforce::rules {

Rule rpcArguments();
Rule rpcTarget();
Rule callbackMissing();
Rule saveTruncates();
Rule saveLoad();
Rule rpcArgumentType();
Rule rpcNeverOwned();
Rule missingBump();
Rule lateJoiner();
Rule bumpWithoutProps();
Rule unknownName();
Rule codecIncomplete();
Rule broadcastFromClient();
Rule broadcastNeverRuns();
Rule rpcDuringInit();
Rule propNotReplicated();
Rule clientWritesProp();
Rule savedNeverSent();
Rule serverOnlyMember();

} // namespace walkerscope::enforce::rules
