#pragma once

#include "inspector/views/cards/Canvas.h"

namespace walkerscope::ui {

/// A cross-section of a beam and a shield bubble, relative to the bubble's centre in the walker's frame.
struct BeamSection {
    Vec3 radii;
    Vec3 origin;
    Vec3 direction; ///< The direction as it was tested. It need not have length 1.
    float reach;    ///< The distance to the hit or the end of the range, in lengths of `direction`.
    bool hits;

    /// Returns whether the view is from the top, not the side. The view that shows a miss better is chosen.
    bool isFromTop() const;
    /// Draws the section, with the beam running from left to right.
    void paint(Canvas& canvas, const QRectF& area) const;
};

} // namespace walkerscope::ui
