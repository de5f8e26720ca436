// The commands and drags that move the viewport's camera.

#include "inspector/model/scene/Focus.h"
#include "inspector/views/viewport/Viewport.h"

#include <QMouseEvent>

namespace walkerscope::ui {

void Viewport::changeCamera(const std::function<void(Camera&)>& change)
{
    m_session.edit(Session::Picture, [&](ViewState& view) { change(view.camera); });
}

void Viewport::frameSelection()
{
    const float yaw = focusOf(m_session).camera.yaw;
    changeCamera([yaw](Camera& camera) { camera = {.yaw = yaw, .pitch = std::min(camera.pitch, 30.0F)}; });
}

void Viewport::frameEverything()
{
    const std::vector<Target> targets = panes().front().scene.targets;
    Vec3 centre;
    for (const Target& target : targets)
        centre += target.root.position / static_cast<float>(targets.size());
    float radius = 0;
    float margin = targets.empty() ? 14 : 3;
    for (const Target& target : targets) {
        radius = std::max(radius,
                          (target.root.position - centre).length() + (target.seeThrough ? target.radii.x * 0.7F : 0));
        margin = std::max(margin, target.seeThrough ? 0 : std::min(14.0F, 3 * target.radii.y));
    }
    changeCamera([&](Camera& camera) {
        camera = {false, centre + Camera().target * (margin / 14), camera.yaw, std::max(camera.pitch, 25.0F), 1};
        camera.fills = true;
        camera.zoom(3 * (radius + margin));
    });
}

void Viewport::lookFromTop()
{
    changeCamera([](Camera& camera) {
        const bool already = camera.pitch == 89;
        camera.chases = false;
        camera.yaw = already ? Camera().yaw : 0;
        camera.pitch = already ? Camera().pitch : 89;
        camera.distance = already ? Camera().distance : std::max(camera.distance, 120.0F);
    });
}

void Viewport::lookFrom(Viewpoint viewpoint)
{
    // Only an entity that is followed has a heading.
    setFollowing(true);
    const float heading = focusOf(m_session).heading;
    changeCamera([&](Camera& camera) {
        camera = {.distance = camera.fills || camera.pitch == 89 ? Camera().distance : camera.distance};
        camera.chases = viewpoint == Viewpoint::Chase;
        camera.pitch = camera.chases ? 14 : 2;
        camera.yaw =
            camera.chases ? 0 : std::remainder(heading + (viewpoint == Viewpoint::Front ? 180.0F : -90.0F), 360.0F);
    });
}

void Viewport::setFollowing(bool follows)
{
    const CameraFocus focus = focusOf(m_session);
    changeCamera([&](Camera& camera) {
        if (camera.follows == follows)
            return;
        camera = focus.camera;
        camera.follows = follows;
        camera.target = follows ? Camera().target : camera.target + focus.anchor;
    });
}

void Viewport::mousePressEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    m_dragged = false;
}

void Viewport::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF moved = event->position() - m_pointer;
    if (event->buttons() == Qt::NoButton || (!m_dragged && moved.manhattanLength() < 4))
        return;
    m_dragged = true;
    m_pointer = event->position();
    const auto x = static_cast<float>(moved.x());
    const auto y = static_cast<float>(moved.y());
    const float yaw = focusOf(m_session).camera.yaw;
    changeCamera([&](Camera& camera) {
        if (event->buttons() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier)) {
            camera.orbit(0.35F * x, 0.25F * y);
        } else {
            const Projection projection({.yaw = yaw, .pitch = camera.pitch, .distance = camera.distance}, {}, size());
            camera.target +=
                (projection.up() * y - projection.right() * x) * projection.metresPerPixel(projection.target());
        }
    });
}

void Viewport::wheelEvent(QWheelEvent* event)
{
    changeCamera(
        [&](Camera& camera) { camera.zoom(std::pow(0.87F, static_cast<float>(event->angleDelta().y()) / 120)); });
}

} // namespace walkerscope::ui
