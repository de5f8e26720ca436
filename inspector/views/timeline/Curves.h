#pragma once

#include "inspector/model/Expressions.h"
#include "inspector/views/timeline/Lanes.h"
#include "inspector/views/timeline/TimeScale.h"

#include <QFontMetricsF>

class QPainter;

namespace walkerscope::ui {

/// What a plot of numbers shows in one view. One number has a curve for each machine, and several on one axis each have
/// one for the selected machine. The other run's are dashed.
class Curves {
public:
    Curves(const Session& session, const Lane& lane, const TimeScale& scale);

    /// The finite values in view; low > high if there are none.
    double low() const { return m_low; }
    double high() const { return m_high; }
    void paint(QPainter& painter, const QRectF& area) const;

    /// Of the first number on the selected machine: the tick of the least or the greatest value in view, and that
    /// value.
    std::optional<std::pair<Tick, Value>> extreme(bool greatest) const;
    /// For each number on the selected machine, what it does in the range; without one, how high it gets in view.
    QStringList figures() const;

    /// A greatest value in view, with its text.
    struct Peak {
        Tick tick; ///< As it is shown, also for the other run.
        double value;
        QString text;
        bool ofOtherRun;
    };
    /// The selected machine's, in this run and then in the other. None while there is a range.
    std::vector<Peak> peaks() const;
    /// Where the peak's label is written, in a plot that fills the area.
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
    std::vector<Curve> m_curves; ///< The first number's on the selected machine is the last.
    double m_low = INFINITY;
    double m_high = -INFINITY;
};

/// Among several that share an axis.
QColor colourOfNumber(const Theme& theme, std::size_t place);
/// With its unit; "–" if it is unknown.
QString textOfNumber(const Session& session, const PlottedNumber& number, MachineId machine, Tick tick,
                     bool ofOtherRun = false);

} // namespace walkerscope::ui
