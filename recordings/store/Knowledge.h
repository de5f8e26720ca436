#pragma once

// Decides at which ticks a recording's values are known. This is the only place that does: the reader, the checks,
// search, diff and the window all use it.
//
// A frame's values hold until the machine's next frame. They end at a gap, where the machine stopped, and with its last
// frame. Within a frame, a field is known if the frame has it, so the code that makes frames must leave out what a lost
// record may have changed.

#include "protocol/model/Tolerances.h"
#include "recordings/store/Recording.h"

namespace walkerscope {

/// Returns the last tick, up to `limit`, at which the values of a chunk's row hold.
Tick holdsUntil(const Recording& recording, MachineId machine, const Node& chunk, int row, Tick limit = maxTick);

/// Returns the range from the machine's first frame to the last tick at which its last frame holds.
TickRange knownSpan(const Recording& recording, MachineId machine);

/// Whether the machine's own frames cover every tick of the range: one is at or before its start, one at or after its
/// end, and no gap lies between. What did not happen there in the recording did not happen in the game.
bool covers(const Recording& recording, MachineId machine, TickRange range);

/// Whether some of the machine's ticks in the range are lost. A stop loses nothing.
bool hasLoss(const Recording& recording, MachineId machine, TickRange range);

/// Ticks in which nothing is known of a machine.
struct Unknown {
    enum class Reason {
        NotStarted,
        Stopped, ///< It quit or crashed, its log ends, or it has sent nothing for a while.
        Lost,
        Damaged,
    };
    TickRange ticks;
    Reason reason = Reason::Lost;

    bool operator==(const Unknown&) const = default;
};

/// Returns the unknown stretches that overlap the range, sorted by tick, within the recording's ticks and gaps.
std::vector<Unknown> unknownStretches(const Recording& recording, MachineId machine, TickRange range = allTicks);
/// Returns why nothing is known of the machine at the tick, or none if a frame holds there.
std::optional<Unknown::Reason> whyUnknown(const Recording& recording, MachineId machine, Tick tick);

} // namespace walkerscope
