#pragma once

#include "inspector/walker/cards/ShieldHits.h"

namespace walkerscope::ui {

/// Draws a table of hits with what the shield absorbed of each. A narrow table leaves out its last columns.
void drawShieldLedger(Canvas& canvas, QRectF area, std::span<const ShieldHit> hits, const InstrumentData& data);
/// Draws a bar that is split into the absorbed and the passed damage of a `shield.hit`.
void drawDamageBar(Canvas& canvas, const QRectF& bar, const Event& hit);
/// Formats the share of a `shield.hit` that the shield may absorb, such as "80 %*".
QString holdOf(const Event& hit, const InstrumentData& data);

} // namespace walkerscope::ui
