#pragma once

#include "inspector/views/cards/Canvas.h"

namespace walkerscope::ui {

/// A part of an instrument, with the room that it needs. Blocks are combined into rows and columns.
struct Block {
    QSizeF least;
    QSizeF stretch; ///< Its share of spare width in a row, and of spare height in a column.
    std::function<void(Canvas&, QRectF)> draw;
};

/// Puts blocks in a row.
Block beside(std::vector<Block> blocks);
/// Puts blocks in a column, with a line between them.
Block above(std::vector<Block> blocks);
/// Draws the first layout that fits the area, or else the last.
void drawFirstFitting(Canvas& canvas, const QRectF& area, std::initializer_list<Block> layouts);

/// Draws a block's heading at the top of the area, removes that row from the area, and returns the rest of the row.
QRectF drawHeading(Canvas& canvas, QRectF& area, const QString& heading);
/// Says which input would supply what cannot be shown, such as "the field body.height".
void drawMissing(Canvas& canvas, QRectF area, const QString& input);
/// Draws a machine's colour and name.
void drawMachine(Canvas& canvas, QRectF area, const Session& session, MachineId machine, const QColor& nameColour);
/// Returns the width that drawMachine() needs for any of these machines.
qreal widthOfMachines(Canvas& canvas, const Session& session, const std::vector<MachineId>& machines);

} // namespace walkerscope::ui
