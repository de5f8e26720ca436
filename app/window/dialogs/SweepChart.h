#pragma once

#include "app/runs/Sweep.h"
#include "inspector/model/Session.h"

#include <QWidget>

namespace walkerscope::ui {

/// Plots a sweep's first measure against its first key, with a line for each value of the second. A ring marks a run
/// with findings.
class SweepChart : public QWidget {
public:
    SweepChart(const Session& session, std::function<void(std::size_t)> open);

    void show(SweepPlan plan, std::vector<SweepRun> runs);
    const SweepPlan& plan() const { return m_plan; }
    const std::vector<SweepRun>& runs() const { return m_runs; }
    /// Returns a run's position in pixels; none if its measure is unknown.
    std::optional<QPointF> pointOf(std::size_t run) const;
    QStringList describe(std::size_t run) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QRectF frame() const { return QRectF(rect()).adjusted(70, 30, -34, -44); }
    QPointF toPixel(double x, double y) const;
    std::size_t lineCount() const { return m_runs.size() / m_xs.size(); }
    std::optional<std::size_t> runAt(QPointF point) const;
    void paintAxes(QPainter& painter) const;

    const Session& m_session;
    std::function<void(std::size_t)> m_open;
    SweepPlan m_plan;
    std::vector<SweepRun> m_runs;
    std::vector<double> m_xs; ///< The x of each value of the first key: the value, or its index if any is not a number.
    bool m_hasNumbers = true;
    QRectF m_bounds;
    std::optional<std::size_t> m_opened;
    std::optional<QPointF> m_pointer;
};

} // namespace walkerscope::ui
