#pragma once

#include "inspector/views/cards/Canvas.h"

namespace walkerscope::ui {

/// A beam and a bubble, both counted from the bubble's centre in the walker's frame.
struct BeamSection {
    Vec3 radii;
    Vec3 origin;
    Vec3 direction; ///< Of any length, like the one that was tested.
    float reach;    ///< In lengths of `direction`: to the hit, or to the end of its range.
    bool hits;

    /// It is seen from the side or from the top, whichever shows more of a miss.
    bool isFromTop() const;
    /// The beam runs from left to right.
    void paint(Canvas& canvas, const QRectF& area) const;
};

} // namespace walkerscope::ui
