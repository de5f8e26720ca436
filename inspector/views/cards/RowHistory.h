#pragma once

#include "inspector/views/cards/Canvas.h"
#include "inspector/views/cards/RowReading.h"

namespace walkerscope::ui {

/// Draws a number's last seconds without axes, on the selected machine and on the server.
void drawSparkline(Canvas& canvas, const QRectF& area, const RowReading& reading);
/// Draws a row on every machine: a number as curves with axes, and any other value as bands over time.
void drawRowHistory(Canvas& canvas, QRectF area, const RowReading& reading);

} // namespace walkerscope::ui
