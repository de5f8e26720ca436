#pragma once

#include "inspector/views/timeline/LanePainter.h"

namespace walkerscope::ui {

// The timeline lanes of the walker's four instruments.
void paintLoadoutLane(LanePainter& painter, const Lane& lane, const QRectF& area);
void paintShieldLane(LanePainter& painter, const Lane& lane, const QRectF& area);
void paintJumpLane(LanePainter& painter, const Lane& lane, const QRectF& area);
void paintWreckLane(LanePainter& painter, const Lane& lane, const QRectF& area);

/// Returns the colour of a jump phase or a wreck state; an invalid colour for any other field.
QColor walkerBandColour(const Theme& theme, FieldId field, Bits value);

} // namespace walkerscope::ui
