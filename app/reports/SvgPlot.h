#pragma once

#include "recordings/store/Recording.h"

namespace walkerscope {

struct PlotSubject {
    EntityId entity = noEntity;
    FieldId field = 0;
    TickRange ticks;
    Tick playhead = 0;
};

/// One field with a curve for each machine, for a page that gives the classes their looks. Empty if the field is
/// text, or no machine knows it.
std::string svgPlot(const Recording& recording, const PlotSubject& subject);

/// The class that colours a machine, by its place in Recording::machineOrder().
inline std::string machineClass(std::size_t place)
{
    return "m" + std::to_string(place == 0 ? 0 : 1 + (place - 1) % 7);
}

} // namespace walkerscope
