#pragma once

#include "inspector/model/items/Clicked.h"
#include "inspector/views/timeline/Lanes.h"
#include "inspector/views/timeline/TimeScale.h"

#include <QPixmap>
#include <QTimer>
#include <QWidget>

class QScrollBar;

namespace walkerscope::ui {

/// The timeline widget: an overview, a ruler and the lanes. The lanes are cached in a pixmap until the view changes;
/// only the playhead and the readouts are repainted for each tick.
class Timeline : public QWidget {
    Q_OBJECT

public:
    enum class Content { LanesAndPlots, Lanes, Plots };

    Timeline(Session& session, QWidget* parent = nullptr);

    Content content() const { return m_content; }
    /// With Content::Plots, the plots share the height below the ruler.
    void setContent(Content content);
    /// Returns the area in which the lanes scroll: all that is below the ruler and the Findings lane.
    QRect scrollArea() const;
    /// Returns the text that is shown in place of the lanes; empty if there are any.
    QString hint() const;

    QSize sizeHint() const override { return {900, 250}; }
    const TimeScale& scale() const { return m_scale; }
    const std::vector<Lane>& lanes() const { return m_lanes; }
    /// Returns the rectangle of the lane's whole row, including its label, at the current scroll position.
    QRect rectOf(const Lane& lane) const;
    /// Zooms around the playhead.
    void zoom(double factor);
    void showTicks(TickRange ticks);
    void showAll();
    /// From now on, shows only the plot at `index`, at full height. With -1, shows only the ruler.
    void showOnlyPlot(int index);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    enum class Drag { None, Scrub, Range, Pan, Overview, PlotEdge, PlotLabel };

    static constexpr qreal reach = 8; ///< The maximum distance in pixels at which a click still hits a mark.

    void react(int aspects);
    void layOut();
    void openInstrument(const std::string& instrument);
    /// Scrolls to the selected entity's open lanes, and to the faulty machine's.
    void revealOpenLanes();
    void followFocus();
    void paintLanes(const TimeScale& overview);
    void paintOverLanes(QPainter& painter);
    /// Returns the part of the lane's row that is not scrolled out of view.
    QRect visibleRectOf(const Lane& lane) const;
    void scrollTo(const Lane& lane);
    void setScale(TimeScale scale);
    /// Returns the ticks that the overview covers. A live run gets extra room to grow into.
    TickRange wholeRun() const;
    const Lane* laneAt(QPointF point) const;
    /// Returns the numeric plot whose lower edge is at the point, or null.
    const Lane* plotEdgeAt(QPointF point) const;
    void pressLabel(const Lane& lane, QPointF point);
    void toggleLane(const Lane& lane);
    /// Returns the lane that the keyboard is on, or null.
    const Lane* currentLane() const;
    /// Returns the finding, the bookmark or the first difference near the x coordinate, if there is one.
    Clicked markAt(qreal x) const;
    /// Goes to the finding or bookmark at the point. Returns whether there was one.
    bool pressMark(QPointF point);
    void dragTo(QPointF point);

    Session& m_session;
    QScrollBar* m_scrollBar;
    std::vector<Lane> m_lanes;
    std::set<QString> m_toggled;
    std::size_t m_plotCount = 0;
    TimeScale m_scale;
    bool m_showsAll = true;
    QPixmap m_painted; ///< The cached image of the lanes; null when it is out of date.
    QTimer m_growthDelay;
    Drag m_drag = Drag::None;
    QPointF m_pressedAt;
    Lane m_pressedLane;
    Content m_content = Content::LanesAndPlots;
    int m_currentLane = 0;
    TickRange m_faultTicks; ///< The ticks in which the focused finding shows; empty if none is focused.
    Tick m_revealedTick = -1;
    std::optional<int> m_onlyPlot;
    std::optional<QPointF> m_pointer;
};

} // namespace walkerscope::ui
