#pragma once

#include <QRegion>

#include <optional>
#include <vector>

namespace walkerscope::ui {

// Finds room in a pane between things that must stay uncovered.

using Obstacles = std::vector<QRectF>;

Obstacles obstaclesOf(const QRegion& region);
/// Moves the box as little as possible so that it lies in `area` and touches no obstacle. Returns nullopt if that takes
/// more than `reach` pixels.
std::optional<QRectF> nearestFreeSpot(const QRectF& box, const QRectF& area, const Obstacles& obstacles, qreal reach);
/// Returns the free rectangle of the area in which a subject can be shown largest; empty if there is none.
QRectF largestRoom(const QRectF& area, const Obstacles& obstacles);

} // namespace walkerscope::ui
