#pragma once

#include "recordings/store/Progress.h"
#include "recordings/store/Recording.h"

namespace walkerscope {

/// Writes every machine's frames in the range as a recording that is whole by itself. It keeps the earlier events
/// that its causes lead back to, and each entity's latest of each kind, which the instruments show, and the
/// shapes that are still shown at its start.
/// Over all ticks, this repairs a recording: what is damaged becomes a stated gap.
void writeClip(const Recording& recording, TickRange range, std::unique_ptr<Sink> sink, const Progress& progress = {});

} // namespace walkerscope
