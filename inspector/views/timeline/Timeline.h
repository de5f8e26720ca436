#pragma once

#include "inspector/views/timeline/Lanes.h"
#include "inspector/views/timeline/TimeScale.h"

#include <QPixmap>
#include <QTimer>
#include <QWidget>

class QScrollBar;

namespace walkerscope::ui {

/// An overview, a ruler and the lanes. The lanes are painted once for each view, and only the playhead and the
/// readouts again for each tick.
class Timeline : public QWidget {
    Q_OBJECT

public:
    Timeline(Session& session, QWidget* parent = nullptr);

    QSize sizeHint() const override { return {900, 250}; }
    const TimeScale& scale() const { return m_scale; }
    const std::vector<Lane>& lanes() const { return m_lanes; }
    /// Of the whole row, label included, where it is scrolled to now.
    QRect rectOf(const Lane& lane) const;
    /// About the playhead.
    void zoom(double factor);
    void showTicks(TickRange ticks);
    void showAll();
    /// From now on it has only the plot at that place, as high as it can be; with -1 only the ruler.
    void showOnlyPlot(int place);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    enum class Drag { None, Scrub, Range, Pan, Overview, PlotEdge, PlotLabel };

    static constexpr qreal reach = 8; ///< How far from a mark a click still means it.

    void react(int aspects);
    void layOut();
    void scrollTo(const Lane& lane);
    void setScale(TimeScale scale);
    /// The ticks that the overview stands for; a live run gets room to grow into.
    TickRange wholeRun() const;
    const Lane* laneAt(QPointF point) const;
    /// The plot of numbers whose lower edge is there.
    const Lane* plotEdgeAt(QPointF point) const;
    void pressLabel(const Lane& lane, QPointF point);
    /// Whether there was a finding or a bookmark to go to.
    bool pressMark(QPointF point);
    void dragTo(QPointF point);

    Session& m_session;
    QScrollBar* m_scrollBar;
    std::vector<Lane> m_lanes;
    std::set<QString> m_toggled;
    std::size_t m_plotCount = 0;
    TimeScale m_scale;
    bool m_showsAll = true;
    QPixmap m_painted; ///< Null when out of date.
    QTimer m_growthDelay;
    Drag m_drag = Drag::None;
    QPointF m_pressedAt;
    Lane m_pressedLane;
    std::optional<int> m_onlyPlot;
    std::optional<QPointF> m_pointer;
};

} // namespace walkerscope::ui
