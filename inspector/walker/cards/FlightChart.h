#pragma once

#include "inspector/views/cards/Canvas.h"
#include "inspector/views/cards/InstrumentData.h"
#include "inspector/walker/cards/Flight.h"

namespace walkerscope::ui {

/// A flight with the events around it, from the key presses to the landing.
struct FlightStory {
    Flight flight;
    TickRange ticks; ///< The flight, with the time before and after it that is shown.
    std::vector<Event> presses;
    std::vector<Event> answers; ///< The server's.
    std::vector<Event> played;

    static FlightStory read(const InstrumentData& data, TickRange flight);
};

/// Draws the presses, the answers, the phases, the height, the vertical speed and the fuel on one time axis, as far as
/// there is room. The flights in `overlaid` are drawn dashed, from this flight's start.
void drawFlightChart(Canvas& canvas, QRectF area, const FlightStory& story, const std::vector<TickRange>& overlaid,
                     const InstrumentData& data);

} // namespace walkerscope::ui
