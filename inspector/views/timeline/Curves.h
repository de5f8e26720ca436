#pragma once

#include "inspector/model/Expressions.h"
#include "inspector/views/timeline/Lanes.h"
#include "inspector/views/timeline/TimeScale.h"

#include <QFontMetricsF>

class QPainter;

namespace walkerscope::ui {

/// The curves of one numeric plot in the visible ticks. A single number has a curve for each machine. Several numbers
/// on one axis each have one curve, for the selected machine. The other run's curves are dashed.
class Curves {
public:
    Curves(const Session& session, const Lane& lane, const TimeScale& scale);

    /// The lowest and highest finite values in view; low() > high() if there are none.
    double low() const { return m_low; }
    double high() const { return m_high; }
    void paint(QPainter& painter, const QRectF& area) const;

    /// Returns the tick and value of the minimum or maximum in view, for the first number on the selected machine.
    std::optional<std::pair<Tick, Value>> extreme(bool greatest) const;
    /// Returns a line of statistics over the range for each number on the selected machine. Without a range, returns
    /// the maximum in view.
    QStringList figures() const;

    /// A maximum in view, with its label.
    struct Peak {
        Tick tick; ///< The displayed tick, also for the other run.
        double value;
        QString text;
        bool ofOtherRun;
    };
    /// Returns the selected machine's peaks, in this run and then in the other. Empty while a range is selected.
    std::vector<Peak> peaks() const;
    /// Returns the rectangle of the peak's label, in a plot that fills `area`.
    QRectF labelOf(const Peak& peak, const QRectF& area, const QFontMetricsF& font) const;

private:
    struct Curve {
        std::vector<Stretch> stretches;
        FieldType type;
        QColor colour;
        bool ofOtherRun;
    };

    void addCurve(const PlottedNumber& number, MachineId machine, const QColor& colour, bool ofOtherRun);
    void paintCurve(QPainter& painter, const QRectF& area, const Curve& curve) const;
    void paintAxis(QPainter& painter, const QRectF& area, bool labels) const;
    void paintThresholds(QPainter& painter, const QRectF& area) const;
    void paintFigures(QPainter& painter, const QRectF& area) const;
    void paintPeaks(QPainter& painter, const QRectF& area) const;
    std::optional<std::pair<Tick, Value>> extremeOf(const Curve& curve, bool greatest) const;
    qreal yOf(double value, const QRectF& area) const;

    const Session& m_session;
    const Lane& m_lane;
    const TimeScale& m_scale;
    std::vector<Curve> m_curves; ///< The last curve is the first number on the selected machine.
    double m_low = INFINITY;
    double m_high = -INFINITY;
};

/// Returns the colour of the number at `index`, among several that share an axis.
QColor colourOfNumber(const Theme& theme, std::size_t index);
/// Formats the number's value at the tick with its unit; "–" if it is unknown.
QString textOfNumber(const Session& session, const PlottedNumber& number, MachineId machine, Tick tick,
                     bool ofOtherRun = false);

} // namespace walkerscope::ui
