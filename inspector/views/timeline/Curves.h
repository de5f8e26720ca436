#pragma once

#include "inspector/views/timeline/Lanes.h"
#include "inspector/views/timeline/TimeScale.h"
#include "recordings/store/Queries.h"

#include <QPainter>

namespace walkerscope::ui {

/// What a plot of numbers shows in one view: a curve for each machine, and for each in the other run.
class Curves {
public:
    Curves(const Session& session, const Lane& lane, const TimeScale& scale);

    /// The finite values in view; low > high if there are none.
    double low() const { return m_low; }
    double high() const { return m_high; }
    void paint(QPainter& painter, const QRectF& area) const;

private:
    struct Curve {
        std::vector<Stretch> stretches;
        QColor colour;
        bool ofOtherRun;
    };

    void paintCurve(QPainter& painter, const QRectF& area, const Curve& curve) const;
    void paintScale(QPainter& painter, const QRectF& area) const;
    qreal yOf(double value, const QRectF& area) const;

    const Session& m_session;
    const FieldInfo& m_field;
    const TimeScale& m_scale;
    const KindViews& m_kind;
    std::vector<Curve> m_curves;
    double m_low = INFINITY;
    double m_high = -INFINITY;
};

} // namespace walkerscope::ui
