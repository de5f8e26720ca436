#pragma once

#include "sim/scripted/Machine.h"
#include "sim/scripted/network/Messages.h"

namespace walkerscope::sim::scripted {

/// At the end of a tick, compares a client's properties and `same` members with the server's. It notes copy.agrees for
/// one that has changed and arrived, and copy.differs for one that nothing under way could still mend.
void compareCopies(const Machine& server, const Link& link);

} // namespace walkerscope::sim::scripted
