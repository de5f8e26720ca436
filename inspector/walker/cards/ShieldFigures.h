#pragma once

#include "inspector/walker/cards/ShieldHits.h"

namespace walkerscope::ui {

/// Draws the figures of the last beam's test up to the playhead, and the branch that the test took.
void drawRayFigures(Canvas& canvas, QRectF area, std::span<const ShieldHit> hits, const InstrumentData& data);
/// Draws the shield's points over time, with the times in which it waits to regenerate or is down.
void drawShieldPoints(Canvas& canvas, QRectF area, const InstrumentData& data);
/// Returns the length of a beam's direction if that is not 1, which makes the test wrong.
std::optional<float> wrongDirectionLength(const Event& beam);

} // namespace walkerscope::ui
