#pragma once

#include "inspector/views/cards/Blocks.h"
#include "inspector/views/cards/InstrumentData.h"

namespace walkerscope::ui {

/// The curve of top speed against payload, with the overload step, and the walker's place on it.
Block speedByPayload(const InstrumentData& data);
/// Draws the payload as a bar, if there is room, and the sum that gives the top speed.
void drawPayloadSum(Canvas& canvas, QRectF area, const InstrumentData& data);

} // namespace walkerscope::ui
