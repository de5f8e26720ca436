#pragma once

#include "inspector/views/cards/Canvas.h"
#include "inspector/views/cards/InstrumentData.h"

namespace walkerscope::ui {

/// The blends of one machine's collapse against its collapse time, as they were recorded.
class CollapseCurves {
public:
    /// Reads the selected machine's curves, or the server's if that machine has none.
    explicit CollapseCurves(const InstrumentData& data);

    /// Draws the curves with a cursor for each machine. The legend is for when no table names the curves.
    void draw(Canvas& canvas, QRectF area, const InstrumentData& data, bool hasLegend) const;

private:
    /// Returns the collapse time at which a curve reaches 1; none if it never does.
    std::optional<double> endOf(std::size_t curve) const;

    std::vector<QPolygonF> m_curves;
    MachineId m_machine = 0;
    std::optional<Tick> m_zero; ///< The tick at which that machine's collapse time was, or would have been, 0.
};

/// Draws the collapse's values at the playhead, with a column for each machine that fits.
void drawCollapseValues(Canvas& canvas, QRectF area, const InstrumentData& data);
/// Returns the first tick at which the machine's wreck is in that state.
std::optional<Tick> firstTickAs(const InstrumentData& data, MachineId machine, WreckState state);
/// Returns how long the collapse lasts, from its start to the explosion.
Tick fuseTicksOf(const Header& header);

} // namespace walkerscope::ui
