#pragma once

#include "inspector/views/timeline/Lanes.h"
#include "inspector/views/timeline/TimeScale.h"

#include <QPainter>

namespace walkerscope::ui {

// The parts of the timeline around its lanes.

inline constexpr int labelWidth = 240;
inline constexpr int overviewHeight = 13;
inline constexpr int headHeight = 36; ///< The height of the overview and the ruler together.
/// The label at the left of the ruler that names its unit. A click switches between time and ticks.
inline constexpr QRect rulerUnitRect(14, overviewHeight, 52, headHeight - overviewHeight);

void paintOverview(QPainter& painter, const Session& session, const TimeScale& scale, const TimeScale& whole);
/// Paints the ruler, its grid lines down to `bottom`, and the selected range.
void paintRuler(QPainter& painter, const Session& session, const TimeScale& scale, int bottom);
void paintLaneLabel(QPainter& painter, const Session& session, const Lane& lane, const QRect& row);
/// Paints the lane's value at the playhead.
void paintReadout(QPainter& painter, const Session& session, const Lane& lane, const QRect& row);
void paintPlayhead(QPainter& painter, const Session& session, const TimeScale& scale, int bottom);

/// Returns the lane's hover text at a tick, a line for each machine or mark. `near` is the ticks under the mouse.
QStringList describeLane(const Session& session, const Lane& lane, Tick tick, TickRange near);

} // namespace walkerscope::ui
