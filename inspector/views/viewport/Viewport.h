#pragma once

#include "inspector/model/Session.h"
#include "inspector/views/viewport/Renderer.h"

#include <QTimer>
#include <QWidget>

namespace walkerscope::ui {

/// The 3D picture: one pane, or one for each machine shown side by side. It draws when it is painted, so of many
/// changes only the last is drawn.
class Viewport : public QWidget {
    Q_OBJECT

public:
    Viewport(Session& session, QWidget* parent);

    /// Widgets lie over these parts, so labels keep out.
    void setCovered(const QRegion& region, const QRect& paneArea);
    /// For pictures that are saved: always smooth, and at once.
    void setAlwaysSmooth(bool smooth);
    /// While set, a click aims and does not select.
    void setAiming(bool aiming);

    /// While set, two clicks show the distance between their points.
    void setMeasuring(bool measuring);
    bool isMeasuring() const { return m_measuring; }
    /// Empty until there are two points.
    QString measurement() const;

    /// Follows the selected entity from close by.
    void frameSelection();
    void frameEverything();
    void lookFromTop();
    void setFollowing(bool follows);

    /// Where a point of the world is in the pane of the selected machine.
    std::optional<QPointF> pixelOf(Vec3 point);
    /// What its panes show.
    std::vector<Scene> scenes();
    /// What to say over a pane that has nothing to show.
    QString noticeFor(MachineId machine) const;
    /// How many pictures it has drawn.
    int pictureCount() const { return m_pictureCount; }

signals:
    /// `entity` is the one at the point, or the selected one.
    void aimed(walkerscope::Vec3 from, walkerscope::Vec3 point, walkerscope::EntityId entity);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    struct Pane {
        MachineId machine;
        QRect rect;
        Scene scene;
        QImage image;
    };

    void invalidate();
    const std::vector<Pane>& panes();
    const Pane* paneAt(QPointF point);
    void paintPane(QPainter& painter, const Pane& pane);
    void paintMeasurement(QPainter& painter, const Projection& projection) const;
    void changeCamera(const std::function<void(Camera&)>& change);

    Session& m_session;
    Renderer m_renderer;
    std::vector<Pane> m_panes; ///< Empty when out of date.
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
