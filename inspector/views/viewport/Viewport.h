#pragma once

#include "inspector/model/Session.h"
#include "inspector/views/viewport/Labels.h"
#include "inspector/views/viewport/PaneCaptions.h"
#include "inspector/views/viewport/Renderer.h"

#include <QTimer>
#include <QWidget>

namespace walkerscope::ui {

/// The 3D view: one pane, or one for each machine shown side by side. Several changes in a row cost one render, and
/// the rest of the window is painted while the render thread works.
class Viewport : public QWidget {
    Q_OBJECT

public:
    static constexpr int leastPaneWidth = 320;

    enum class Viewpoint { Front, Side, Chase };

    struct Pane {
        MachineId machine;
        QRect rect;
        PaneCaptions captions;
        Scene scene;
        QImage image;
    };

    /// Several viewports can share the renderer, which must outlive them.
    Viewport(Session& session, Renderer& renderer, QWidget* parent);

    /// Returns the size of each of `count` panes in the area. They are stacked rather than made too narrow.
    static QSize paneSize(QSize area, int count);

    /// Sets the region that other widgets cover, which labels and framing avoid, and the area available to the panes.
    void setCovered(const QRegion& region, const QRect& paneArea);
    /// Antialiases every image immediately. Used for screenshots.
    void setAlwaysSmooth(bool smooth);
    /// While set, a click aims and does not select.
    void setAiming(bool aiming);

    /// While set, two clicks show the distance between their points.
    void setMeasuring(bool measuring);
    bool isMeasuring() const { return m_measuring; }
    /// Returns the measured distance as text; empty until there are two points.
    QString measurement() const;

    /// Follows the selected entity from close by.
    void frameSelection();
    void frameEverything();
    void lookFromTop();
    /// Looks at the selected entity from its front or its right side, or from behind while turning with it.
    void lookFrom(Viewpoint viewpoint);
    void setFollowing(bool follows);

    /// Returns the pixel of a world point in the selected machine's pane.
    std::optional<QPointF> pixelOf(Vec3 point);
    const std::vector<Pane>& panes();
    /// Returns the labels of a pane, in its own pixels.
    std::vector<PlacedLabel> labelsOf(const Pane& pane) const;
    /// Returns the scene of each pane.
    std::vector<Scene> scenes();
    /// Returns the message for a pane that has nothing to show.
    QString noticeFor(MachineId machine) const;
    /// Returns how many images have been rendered.
    int pictureCount() const { return m_pictureCount; }

signals:
    /// Emitted while the render thread works, before the viewport and all that lies over it are painted.
    void rendering();
    /// Emitted for a click while aiming. `entity` is the entity at the point, or else the selected entity.
    void aimed(walkerscope::Vec3 from, walkerscope::Vec3 point, walkerscope::EntityId entity);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void invalidate();
    void showNewImages();
    /// Describes the panes, and calls `onPane` as soon as each is ready.
    void makePanes(const std::function<void(const Pane&)>& onPane);
    /// Starts to render the panes that have no image. Call collectImages() before the session or the panes change.
    void startImages();
    void placeAllLabels();
    void collectImages();
    /// Returns the part of every pane that the subject is framed in; empty for the whole pane.
    QRectF roomIn(QSize pane, const QRegion& covered) const;
    const Pane* paneAt(QPointF point);
    void paintPane(QPainter& painter, const Pane& pane, const std::vector<PlacedLabel>& labels);
    void paintMeasurement(QPainter& painter, const Projection& projection) const;
    void changeCamera(const std::function<void(Camera&)>& change);

    Session& m_session;
    Renderer& m_renderer;
    std::vector<Pane> m_panes;                       ///< Empty when out of date.
    std::vector<std::future<QImage>> m_comingImages; ///< One for each pane, or none.
    std::vector<std::vector<PlacedLabel>> m_labels;  ///< Likewise.
    QRegion m_painted;                               ///< What shows the present panes.
    bool m_isShowingQueued = false;
    QRegion m_covered;
    QRect m_paneArea;
    QTimer m_rest; ///< Runs while the picture keeps changing.
    bool m_alwaysSmooth = false;
    bool m_resting = false;
    bool m_aiming = false;
    bool m_measuring = false;
    std::vector<Vec3> m_measured;
    bool m_dragged = false;
    QPointF m_pointer;
    int m_pictureCount = 0;
};

} // namespace walkerscope::ui
