#pragma once

// The user's edits to the plots in the timeline.

#include "inspector/views/timeline/Lanes.h"
#include "inspector/views/timeline/TimeScale.h"

class QMenu;

namespace walkerscope::ui {

void removePlots(Session& session, const Lane& lane);
void resizePlot(Session& session, const Lane& lane, int height);
/// Moves the plots onto the axis of the lane `onto`.
void shareAxis(Session& session, std::vector<Plot> plots, const Lane& onto);
std::vector<Plot> plotsOf(const Session& session, const Lane& lane);
void fillPlotMenu(QMenu& menu, Session& session, const Lane& lane, const TimeScale& scale);

} // namespace walkerscope::ui
