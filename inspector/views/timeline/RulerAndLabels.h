#pragma once

#include "inspector/views/timeline/Lanes.h"
#include "inspector/views/timeline/TimeScale.h"

#include <QPainter>

namespace walkerscope::ui {

// The parts of the timeline around its lanes.

inline constexpr int labelWidth = 240;
inline constexpr int overviewHeight = 13;
inline constexpr int headHeight = 36; ///< The overview and the ruler.

void paintOverview(QPainter& painter, const Session& session, const TimeScale& scale, const TimeScale& whole);
/// With grid lines down to `bottom`, and the range.
void paintRuler(QPainter& painter, const Session& session, const TimeScale& scale, int bottom);
void paintLaneLabel(QPainter& painter, const Session& session, const Lane& lane, const QRect& row);
/// The lane's value at the playhead.
void paintReadout(QPainter& painter, const Session& session, const Lane& lane, const QRect& row);
void paintPlayhead(QPainter& painter, const Session& session, const TimeScale& scale, int bottom);

/// What a lane has at a tick, a line for each machine or mark. `near` are the ticks under the pointer.
QStringList describeLane(const Session& session, const Lane& lane, Tick tick, TickRange near);

} // namespace walkerscope::ui
