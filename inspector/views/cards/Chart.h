#pragma once

#include "inspector/model/style/Legend.h"
#include "inspector/views/cards/Canvas.h"
#include "recordings/store/Queries.h"

namespace walkerscope::ui {

/// The range of finite numbers along an axis.
struct Extent {
    double low = INFINITY;
    double high = -INFINITY;

    bool isEmpty() const { return low > high; }
    bool contains(double number) const { return low <= number && number <= high; }
    /// Widens the range to a number, unless that is not finite.
    void include(double number);
    void include(const std::vector<Stretch>& stretches, FieldType type);
};

/// Maps ticks to the pixels of a row. Ticks outside the range lie at its ends.
struct TimeAxis {
    TickRange ticks;
    qreal left = 0;
    qreal right = 0;

    /// Returns where the tick begins.
    qreal xOf(Tick tick) const;
    Tick tickAt(qreal x) const;
    /// Returns how many ticks a stretch may sum up without a visible loss.
    Tick resolution() const;
    /// Returns the part of the row that some ticks cover.
    QRectF bandOf(TickRange covered, const QRectF& row) const;

    /// Labels the axis with seconds, counted from the tick `origin`.
    void drawScale(Canvas& canvas, const QRectF& row, Tick origin, int tickRate) const;
    /// Draws a line from the area's top to its bottom at the tick, if that is in the range.
    void drawCursor(Canvas& canvas, const QRectF& area, Tick tick, const QColor& colour) const;
    /// Draws a coloured band with its name, if that fits. A click on it goes to its start.
    void drawBand(Canvas& canvas, const QRectF& row, TickRange covered, const QColor& colour,
                  const QStringList& wordings, Highlight highlight = {}) const;
    /// Returns a hotspot in which the mouse scrubs.
    Hotspot scrubber(const QRectF& area, std::function<QStringList(Tick)> readout, Highlight highlight = {}) const;
};

/// Maps numbers to the pixels of a plot. Numbers outside the extents, and NaN, lie on its edge.
class Chart {
public:
    Chart(Canvas& canvas, const QRectF& plot, Extent up, Extent along = {0, 1})
        : m_canvas(canvas), m_plot(plot), m_up(up), m_along(along)
    {
    }

    const QRectF& plot() const { return m_plot; }
    qreal xOf(double number) const;
    qreal yOf(double number) const;
    QPointF pointOf(double along, double up) const { return {xOf(along), yOf(up)}; }

    /// Draws the grid, and its numbers in this many pixels to the left of the plot.
    void drawGrid(qreal gutter) const;
    /// Labels the horizontal axis, in a row under the plot.
    void drawScale(const QRectF& row, const std::string& unit) const;
    /// Draws a line through points that are given as numbers.
    void drawCurve(QPolygonF numbers, const QColor& colour, qreal width, Qt::PenStyle style = Qt::SolidLine) const;
    /// Draws a field's values over time, and marks where they are not finite.
    void drawStretches(const TimeAxis& time, const std::vector<Stretch>& stretches, FieldType type,
                       const QPen& pen) const;

private:
    Canvas& m_canvas;
    QRectF m_plot;
    Extent m_up;
    Extent m_along;
};

void drawLegend(Canvas& canvas, const QRectF& row, const std::vector<LegendEntry>& entries);
std::vector<LegendEntry> legendOf(const Session& session, const std::vector<MachineId>& machines);

} // namespace walkerscope::ui
