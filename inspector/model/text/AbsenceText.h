#pragma once

// Why a machine shows nothing, or is compared with no other, in words.

#include "inspector/model/Session.h"
#include "recordings/store/Knowledge.h"

namespace walkerscope::ui {

/// "stopped"
QString labelOf(Unknown::Reason reason);
/// "c2 has stopped: ..."
QString describeAbsence(const Session& session, MachineId machine, Unknown::Reason reason);
/// At the playhead. None where the machine has a frame.
std::optional<Unknown::Reason> absenceOf(const Session& session, MachineId machine);

/// Null where the machine's clock is not known to be wrong.
const analysis::WrongClock* wrongClockAt(const Session& session, MachineId machine, Tick tick);
/// "clock wrong; try --offset c2=2440"
QString labelOf(const analysis::WrongClock& clock);

} // namespace walkerscope::ui
