#pragma once

#include "recordings/store/Recording.h"

namespace walkerscope {

struct PlotSubject {
    EntityId entity = noEntity;
    FieldId field = 0;
    TickRange ticks;
};

/// Returns an SVG plot of one field, with a curve for each machine. It fills its element, and its labels lie
/// outside that. The page must style its CSS classes. Empty if the field is text, or no machine knows it.
std::string svgPlot(const Recording& recording, const PlotSubject& subject);

} // namespace walkerscope
