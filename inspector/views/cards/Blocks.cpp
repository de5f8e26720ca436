#include "inspector/views/cards/Blocks.h"

namespace walkerscope::ui {
namespace {

constexpr qreal gapInRow = 22;
constexpr qreal gapInColumn = 11;
constexpr qreal machineDotWidth = 13;

Block joinBlocks(std::vector<Block> blocks, Qt::Orientation orientation)
{
    const bool isRow = orientation == Qt::Horizontal;
    const qreal gap = isRow ? gapInRow : gapInColumn;
    // Sizes are turned so that their width runs along the row or column.
    const auto turned = [isRow](QSizeF size) { return isRow ? size : size.transposed(); };
    const auto joined = [](QSizeF all, QSizeF one) {
        return QSizeF(all.width() + one.width(), std::max(all.height(), one.height()));
    };
    QSizeF least(gap * static_cast<qreal>(blocks.size() - 1), 0);
    QSizeF stretch(0, 0);
    for (const Block& block : blocks) {
        least = joined(least, turned(block.least));
        stretch = joined(stretch, turned(block.stretch));
    }
    return {turned(least), turned(stretch), [=, blocks = std::move(blocks)](Canvas& canvas, QRectF area) {
                const qreal spare = std::max(0.0, turned(area.size()).width() - least.width());
                for (const Block& block : blocks) {
                    const qreal share = stretch.width() > 0 ? turned(block.stretch).width() / stretch.width() : 0;
                    const qreal extent = std::floor(turned(block.least).width() + spare * share);
                    block.draw(canvas, isRow ? takeLeft(area, extent) : takeTop(area, extent));
                    if (isRow)
                        takeLeft(area, gap);
                    else if (&block != &blocks.back())
                        canvas.rule(area.left(), area.right(), takeTop(area, gap).center().y(), canvas.theme().line);
                }
            }};
}

} // namespace

Block beside(std::vector<Block> blocks)
{
    return joinBlocks(std::move(blocks), Qt::Horizontal);
}

Block above(std::vector<Block> blocks)
{
    return joinBlocks(std::move(blocks), Qt::Vertical);
}

void drawFirstFitting(Canvas& canvas, const QRectF& area, std::initializer_list<Block> layouts)
{
    const auto fits = [&area](const Block& layout) {
        return layout.least.width() <= area.width() && layout.least.height() <= area.height();
    };
    std::find_if(layouts.begin(), layouts.end() - 1, fits)->draw(canvas, area);
}

QRectF drawHeading(Canvas& canvas, QRectF& area, const QString& heading)
{
    QRectF row = takeTop(area, area.height() > 140 ? 20 : 16);
    takeLeft(row, canvas.text(row, heading, {canvas.theme().muted}) + 12);
    return row;
}

void drawMissing(Canvas& canvas, QRectF area, const QString& input)
{
    canvas.hotspot({area, "Unknown: needs " + input});
    if (!canvas.paragraph(area, "Unknown: needs " + input, {canvas.theme().faint}))
        canvas.label(takeTop(area), "unknown", {canvas.theme().faint});
}

void drawMachine(Canvas& canvas, QRectF area, const Session& session, MachineId machine, const QColor& nameColour)
{
    const QRectF mark = takeLeft(area, machineDotWidth);
    canvas.dot({mark.left() + 4, mark.center().y()}, 3.5, session.colours().ofMachine(machine));
    canvas.text(area, session.nameOf(machine), {nameColour});
}

qreal widthOfMachines(Canvas& canvas, const Session& session, const std::vector<MachineId>& machines)
{
    constexpr qreal widestName = 80;
    qreal width = 0;
    for (const MachineId machine : machines)
        width = std::max(width, canvas.widthOf(session.nameOf(machine)));
    return machineDotWidth + std::ceil(std::min(width, widestName)) + 6;
}

} // namespace walkerscope::ui
