#pragma once

#include "inspector/views/cards/Canvas.h"
#include "inspector/views/cards/InstrumentData.h"

namespace walkerscope::ui {

/// The last change of the loadout word on the selected machine, up to the playhead.
struct WordChange {
    Tick tick = 0; ///< The first tick with the new word.
    std::uint32_t before = 0;
    std::uint32_t changed = 0; ///< The bits that differ from the word before.
    std::uint32_t spilled = 0; ///< The changed bits outside the hardpoint that the server meant to set.

    static std::optional<WordChange> last(const InstrumentData& data);
};

/// Returns a module's label, or what else is known of that index.
QString moduleName(const Header& header, int hardpoint, int index);
/// Returns whether a copy's mounted module differs from the one that its own loadout word requests.
bool isStale(const Header& header, const State& copy, int hardpoint);
/// Returns the hardpoint that an event is about, or none.
std::optional<int> hardpointOf(const Event& event);
/// Draws one hardpoint's five bits across the area, the highest first. With a change, its bits get an outline.
void drawSlotBits(Canvas& canvas, const QRectF& area, std::uint32_t word, int hardpoint, const QColor& setColour,
                  const std::optional<WordChange>& change);

} // namespace walkerscope::ui
