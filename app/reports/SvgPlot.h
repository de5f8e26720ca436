#pragma once

#include "recordings/store/Recording.h"

namespace walkerscope {

struct PlotSubject {
    EntityId entity = noEntity;
    FieldId field = 0;
    TickRange ticks;
    Tick playhead = 0;
};

/// Returns an SVG plot of one field, with a curve for each machine. The page must style its CSS classes. Empty if the
/// field is text, or no machine knows it.
std::string svgPlot(const Recording& recording, const PlotSubject& subject);

/// Returns the CSS class that colours a machine, by its index in Recording::machineOrder().
inline std::string machineClass(std::size_t index)
{
    return "m" + std::to_string(index == 0 ? 0 : 1 + (index - 1) % 7);
}

} // namespace walkerscope
