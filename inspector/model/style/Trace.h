#pragma once

#include "recordings/store/Queries.h"

#include <QPolygonF>

namespace walkerscope::ui {

/// Turns stretches into lines, which break wherever the value is unknown or not finite. `xOf` maps the start of a tick
/// and `yOf` a value to pixels. A stretch that is at least `leastStep` pixels wide is drawn as a step.
template <typename XOf, typename YOf>
std::vector<QPolygonF> traceOf(const std::vector<Stretch>& stretches, FieldType type, const XOf& xOf, const YOf& yOf,
                               qreal leastStep)
{
    std::vector<QPolygonF> lines(1);
    Tick next = 0;
    for (const auto& [ticks, summary] : stretches) {
        const bool breaks = std::exchange(next, ticks.last + 1) != ticks.first || summary.flags != Summary::hasValues;
        if (breaks && !lines.back().isEmpty())
            lines.emplace_back();
        if (!summary.has(Summary::hasValues))
            continue;
        QPolygonF& points = lines.back();
        QPointF from(xOf(ticks.first), yOf(toAxis(summary.min, type)));
        QPointF to(xOf(ticks.last + 1), yOf(toAxis(summary.max, type)));
        if (!points.isEmpty() && std::abs(points.back().y() - from.y()) > std::abs(points.back().y() - to.y()))
            std::swap(from.ry(), to.ry());
        if (to.x() - from.x() < leastStep && std::abs(to.y() - from.y()) < leastStep / 2)
            points.append((from + to) / 2);
        else
            points << from << to;
    }
    return lines;
}

} // namespace walkerscope::ui
