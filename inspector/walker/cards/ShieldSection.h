#pragma once

#include "inspector/walker/cards/ShieldHits.h"

namespace walkerscope::ui {

enum class SectionView { FromSide, FromAbove };

/// Returns the view that shows better how far a hit's ray passes from the bubble's centre.
SectionView clearerViewOf(const ShieldHit& hit, const Header& header);
/// Draws the walker in its bubble, with its front to the right, and the hits and rays up to the playhead.
void drawShieldSection(Canvas& canvas, const QRectF& area, SectionView view, std::span<const ShieldHit> hits,
                       const InstrumentData& data);

} // namespace walkerscope::ui
